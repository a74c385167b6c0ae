"""Finds a few edits that take a level to a goal.

Each pass measures the likeliest edits one by one, and then the most promising sets of them. If the
goal is still missed, the next pass starts from the best level so far. Passes have a fixed size, so
a seed always gives the same result.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from heapq import nsmallest
from random import Random
from statistics import fmean

from solver_core.analysis.character_analysis import NoPlaysError
from solver_core.design.evaluator import LevelEvaluator, evaluators
from solver_core.design.target import SCREEN_CELLS, Risks, difficulties_of, risks_of
from solver_core.design.tune.candidates import easing_edits, hardening_edits
from solver_core.design.tune.edit import Edit, edited
from solver_core.design.tune.goals import Goal
from solver_core.design.tune.level_features import LevelFeatures
from solver_core.errors import InvalidValueError, TooLargeError
from solver_core.model import Character, Level
from solver_core.runtime.job import Job

_PASSES, _ROUNDS = 3, 4
_SINGLES, _SETS_A_ROUND, _ANCHORS = 100, 20, 3
Choice = frozenset[int]
"""Indices of edits."""
_BEAM = 5
_WORST_RISK = 30.0


@dataclass(frozen=True, slots=True)
class Tuning:
    """A level with edits made. Whoever could win still can, with no new trap or failed leg."""

    level: Level
    edits: tuple[Edit, ...]
    difficulties: tuple[float, ...]
    """Measured, for the characters that the level is meant for."""

    @property
    def size(self) -> float:
        return sum(edit.size for edit in self.edits)

    @property
    def risks(self) -> Risks:
        return risks_of(self.difficulties, _WORST_RISK)


_Tried = dict[Choice, Tuning | None]
_Measure = Callable[[Iterable[Sequence[Edit]]], Iterable[Tuning | None]]


class Tuner:
    def __init__(
        self, level: Level, characters: Sequence[Character], slip: float, job: Job
    ) -> None:
        self._characters, self._slip = characters, slip
        evaluator = LevelEvaluator(level, characters, job)
        self.ids = evaluator.ids
        if not self.ids:
            raise InvalidValueError(f"{level.label} is meant for no character")
        for id_ in self.ids:
            try:
                evaluator.analysis(id_)
            except NoPlaysError as error:
                raise InvalidValueError(
                    f"{level.label} cannot be tuned for {id_}. {error}"
                ) from None
        self._old_traps = {
            id_: evaluator.traps(id_) for id_ in self.ids if evaluator.analysis(id_).can_win
        }
        self._failed_legs = {id_: evaluator.analysis(id_).result.failed_leg for id_ in self.ids}
        self.original = Tuning(level, (), tuple(1 - each for each in evaluator.chances(slip)))

    def search(
        self, goal: Goal, job: Job, seed: int = 0, workers: int | None = None
    ) -> list[Tuning]:
        """Every tuning found that is no worse than the level as it is, the best first."""

        def rank(tuning: Tuning) -> tuple[bool, float]:
            return not goal.is_met(tuning.difficulties), goal.cost(tuning.difficulties, tuning.size)

        level, random, found = self.original.level, Random(seed), [self.original]
        cells = level.width * level.height
        most_edits = round(goal.most_edits * max(cells / SCREEN_CELLS, 1) ** 0.5)
        with evaluators(workers, cells, job) as (executor, evaluation_job):
            for number in range(_PASSES):
                if goal.is_met(found[0].difficulties):
                    break
                # Early passes leave room for later ones, which can build on their edits.
                allowed = math.ceil(most_edits * (number + 2) / (_PASSES + 1))
                base = next(each for each in found if len(each.edits) < allowed)
                part = job.part(number / _PASSES, (number + 1) / _PASSES, "trying changes")
                edits = self._likely_edits(base, goal, random, evaluation_job)
                measure = partial(executor.map, partial(self._measure, base, evaluation_job))
                found += _pass(base, edits, goal, allowed - len(base.edits), measure, part)
                found.sort(key=rank)
        return [each for each in found if rank(each) <= rank(self.original)]

    def _likely_edits(self, base: Tuning, goal: Goal, random: Random, job: Job) -> list[Edit]:
        features = LevelFeatures(LevelEvaluator(base.level, self._characters, job), self._slip, job)
        errors = goal.target.errors(base.difficulties)
        if goal.harder is not None:
            directions = [goal.harder]
        elif goal.target.own or goal.widest_gap < 1:
            directions = [False, True]
        else:
            directions = [fmean(errors) < 0]
        size_bias = 6 * abs(fmean(errors))  # A distant target favours large edits.
        chosen: list[Edit] = []
        for harder in directions:
            # No edit may undo an earlier one.
            settled = {c for edit in base.edits if edit.harder != harder for c in edit.cells}
            offered = hardening_edits(features, random) if harder else easing_edits(features)
            usable = [e for e in offered if features.allows(e) and settled.isdisjoint(e.cells)]
            # A weighted draw without replacement.
            usable.sort(
                key=lambda e: random.expovariate(features.relevance(e) * e.size**size_bias + 1e-4)
            )
            chosen += usable[: _SINGLES - len(chosen) if harder else _SINGLES // len(directions)]
        return sorted(chosen, key=lambda edit: min(edit.cells))

    def _measure(self, base: Tuning, job: Job, edits: Sequence[Edit]) -> Tuning | None:
        """None if the edits stop someone from winning the level or a leg, or make a trap."""
        level = edited(base.level, edits)
        evaluator = LevelEvaluator(level, self._characters, job)
        try:
            for id_, old_traps in self._old_traps.items():
                if not (evaluator.can_win(id_) and evaluator.analysis(id_).can_win):
                    return None
                if evaluator.analysis(id_).result.failed_leg not in (None, self._failed_legs[id_]):
                    return None
                if not evaluator.traps(id_) <= old_traps:
                    return None
            chances = evaluator.chances(self._slip)
        except (TooLargeError, NoPlaysError):
            return None
        return Tuning(level, (*base.edits, *edits), tuple(1 - each for each in chances))


def _pass(
    base: Tuning, edits: Sequence[Edit], goal: Goal, most_edits: int, measure: _Measure, job: Job
) -> list[Tuning]:
    tried: _Tried = {Choice(): base}

    def attempt(choices: Sequence[Choice]) -> None:
        results = measure([edits[index] for index in sorted(choice)] for choice in choices)
        for choice, tuning in zip(choices, results, strict=True):
            tried[choice] = tuning
            job.report(len(tried) / (len(edits) + _ROUNDS * _SETS_A_ROUND + 1))

    attempt([Choice([index]) for index in range(len(edits))])
    planner = Planner(goal, edits, base, tried)
    for _ in range(_ROUNDS):
        attempt(planner.suggest(most_edits))
    return [each for choice, each in tried.items() if choice and each]


class Planner:
    """Predicts which sets of edits are worth measuring, by adding up the risks of single edits.

    Predictions start from measured sets, so each round corrects the errors of the last.
    """

    def __init__(self, goal: Goal, edits: Sequence[Edit], base: Tuning, tried: _Tried) -> None:
        """`tried` has each edit alone so far, and gains the sets as they are measured."""
        self._goal, self._tried = goal, tried
        self._sizes = [edit.size for edit in edits]
        alone = {min(choice): each for choice, each in tried.items() if choice and each}
        self._effects = {index: each.risks - base.risks for index, each in alone.items()}
        # Neighbouring edits would look cluttered, and their effects would not add up.
        cells = {index: set(edits[index].cells) for index in alone}
        around = {index: edits[index].surroundings for index in alone}
        self._clashes = {
            index: {other for other in alone if not around[index].isdisjoint(cells[other])}
            for index in alone
        }

    def suggest(self, most_edits: int) -> list[Choice]:
        """The most promising untried sets near the best of those measured."""
        valid = [(choice, each) for choice, each in self._tried.items() if each]
        valid.sort(key=lambda pair: self._goal.cost(pair[1].difficulties, pair[1].size))
        beam = {choice: each.risks for choice, each in valid[:_ANCHORS]}
        for choice, risks in list(beam.items()):
            beam.update({choice - {each}: risks - self._effects[each] for each in sorted(choice)})
        costs = {choice: self._cost(choice, risks) for choice, risks in beam.items()}
        best = min(costs.values())
        for depth in range(most_edits):
            grown = {
                choice | {index}: risks + effect
                for choice, risks in beam.items()
                if len(choice) < most_edits
                for index, effect in self._effects.items()
                if choice.isdisjoint(self._clashes[index])
            }
            costs.update({choice: self._cost(choice, risks) for choice, risks in grown.items()})
            beam = {each: grown[each] for each in nsmallest(_BEAM, grown, costs.__getitem__)}
            before, best = best, min([best, *(costs[each] for each in beam)])
            if depth and best == before:
                break
        untried = (each for each in costs if each not in self._tried)
        return nsmallest(_SETS_A_ROUND, untried, costs.__getitem__)

    def _cost(self, choice: Choice, risks: Risks) -> float:
        return self._goal.cost(difficulties_of(risks), sum(self._sizes[each] for each in choice))
