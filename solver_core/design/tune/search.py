"""Finds a few edits that take a level to a goal.

A pass measures the likeliest edits one by one, and then the sets of them that promise most. If
the goal is still missed, the next pass starts from the best level so far. Passes are of a fixed
size, so a seed always gives the same result.
"""

import math
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from random import Random
from statistics import fmean

from solver_core.analysis.character_analysis import NoPlaysError
from solver_core.design.evaluator import LevelEvaluator, evaluators
from solver_core.design.tune.easing import easing_edits
from solver_core.design.tune.edit import Edit, edited
from solver_core.design.tune.goals import Goal
from solver_core.design.tune.hardening import hardening_edits
from solver_core.design.tune.level_features import LevelFeatures
from solver_core.design.tune.planning import Choice, Planner
from solver_core.errors import InvalidValueError, TooLargeError
from solver_core.model import Character, Level
from solver_core.runtime.job import Job

_PASSES, _ROUNDS = 3, 4
_SINGLES, _SETS_A_ROUND, _ANCHORS = 100, 20, 3
_SCREEN_CELLS = 60 * 14


@dataclass(frozen=True, slots=True)
class Tuning:
    """A level with edits made. Whoever could win still can, and has no new trap to fall into."""

    level: Level
    edits: tuple[Edit, ...]
    difficulties: tuple[float, ...]
    """Measured, for the characters that the level is meant for."""

    @property
    def size(self) -> float:
        return sum(edit.size for edit in self.edits)


class Tuner:
    def __init__(
        self, level: Level, characters: Sequence[Character], slip: float, job: Job
    ) -> None:
        self._characters, self._slip = characters, slip
        trial = LevelEvaluator(level, characters, job)
        self.ids = trial.ids
        if not self.ids:
            raise InvalidValueError(f"{level.label} is meant for no character")
        for id_ in self.ids:
            try:
                trial.study(id_)
            except NoPlaysError as error:
                raise InvalidValueError(
                    f"{level.label} cannot be tuned for {id_}. {error}"
                ) from None
        self._old_traps = {id_: trial.traps(id_) for id_ in self.ids if trial.study(id_).can_win}
        self.untouched = Tuning(level, (), tuple(1 - each for each in trial.chances(slip)))

    def search(
        self, goal: Goal, job: Job, seed: int = 0, workers: int | None = None
    ) -> list[Tuning]:
        """Every tuning found that is no worse than the level as it is, the best first."""

        def rank(tuning: Tuning) -> tuple[bool, float]:
            return not goal.is_met(tuning.difficulties), goal.cost(tuning.difficulties, tuning.size)

        level, random, found = self.untouched.level, Random(seed), [self.untouched]
        most_edits = round(
            goal.most_edits * max(level.width * level.height / _SCREEN_CELLS, 1) ** 0.5
        )
        with evaluators(workers, level.width * level.height, job) as (executor, trials):
            for number in range(_PASSES):
                if goal.is_met(found[0].difficulties):
                    break
                # Early passes leave room for later ones, which can build on their edits.
                allowed = math.ceil(most_edits * (number + 2) / (_PASSES + 1))
                base = next(each for each in found if len(each.edits) < allowed)
                part = job.part(number / _PASSES, (number + 1) / _PASSES, "trying changes")
                edits = self._likely_edits(base, goal, random, trials)
                room = allowed - len(base.edits)
                found += self._pass(base, edits, goal, room, executor, trials, part)
                found.sort(key=rank)
        return [each for each in found if rank(each) <= rank(self.untouched)]

    def _likely_edits(self, base: Tuning, goal: Goal, random: Random, job: Job) -> list[Edit]:
        site = LevelFeatures(LevelEvaluator(base.level, self._characters, job), self._slip, job)
        errors = goal.aim.errors(base.difficulties)
        if goal.harder is not None:
            ways = [goal.harder]
        elif goal.aim.own or goal.widest_gap < 1:
            ways = [False, True]
        else:
            ways = [fmean(errors) < 0]
        boldness = 6 * abs(fmean(errors))  # The further to go, the likelier a large edit.
        chosen: list[Edit] = []
        for harder in ways:
            # No edit may undo an earlier one.
            settled = {c for edit in base.edits if edit.harder != harder for c in edit.cells}
            offered = hardening_edits(site, random) if harder else easing_edits(site)
            usable = [e for e in offered if site.allows(e) and settled.isdisjoint(e.cells)]
            # A weighted draw without replacement.
            usable.sort(
                key=lambda e: random.expovariate(site.relevance(e) * e.size**boldness + 1e-4)
            )
            chosen += usable[: _SINGLES - len(chosen) if harder else _SINGLES // len(ways)]
        return sorted(chosen, key=lambda edit: min(edit.cells))

    def _pass(
        self,
        base: Tuning,
        edits: Sequence[Edit],
        goal: Goal,
        most_edits: int,
        executor: Executor,
        trials: Job,
        job: Job,
    ) -> list[Tuning]:
        tried: dict[Choice, Tuning | None] = {Choice(): base}

        def measure(choices: Sequence[Choice]) -> None:
            sets = ([edits[index] for index in sorted(choice)] for choice in choices)
            results = executor.map(partial(self._measure, base, trials), sets)
            for choice, tuning in zip(choices, results, strict=True):
                tried[choice] = tuning
                job.report(len(tried) / (len(edits) + _ROUNDS * _SETS_A_ROUND + 1))

        measure([Choice([index]) for index in range(len(edits))])
        alone = {min(c): each.difficulties for c, each in tried.items() if c and each}
        planner = Planner(goal, edits, base.difficulties, alone)
        for _ in range(_ROUNDS):
            sound = [(choice, each) for choice, each in tried.items() if each]
            sound.sort(key=lambda pair: goal.cost(pair[1].difficulties, pair[1].size))
            anchors = {choice: each.difficulties for choice, each in sound[:_ANCHORS]}
            measure(planner.suggest(anchors, tried, most_edits, _SETS_A_ROUND))
        return [each for choice, each in tried.items() if choice and each]

    def _measure(self, base: Tuning, job: Job, edits: Sequence[Edit]) -> Tuning | None:
        """None if the edits stop someone from winning, or make a trap."""
        level = edited(base.level, edits)
        trial = LevelEvaluator(level, self._characters, job)
        try:
            for id_, old_traps in self._old_traps.items():
                if not (trial.can_win(id_) and trial.study(id_).can_win):
                    return None
                if not trial.traps(id_) <= old_traps:
                    return None
            chances = trial.chances(self._slip)
        except TooLargeError:
            return None
        return Tuning(level, (*base.edits, *edits), tuple(1 - each for each in chances))
