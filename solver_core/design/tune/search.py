"""Finds a few different sets of edits that take a level to a goal.

Each pass measures the likeliest edits one by one, and then the most promising sets of them. If the
goal is still missed, the next pass starts from the best level so far. Each step may take a share of
the effort that is left, so a level that is slow to analyse gets fewer trials.
"""

import math
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from functools import partial
from random import Random
from statistics import fmean
from typing import NamedTuple

from solver_core.design.evaluator import LevelEvaluator, evaluators
from solver_core.design.target import SCREEN_CELLS
from solver_core.design.tune.candidates import easing_edits, hardening_edits
from solver_core.design.tune.edit import Edit
from solver_core.design.tune.goals import Goal
from solver_core.design.tune.level_features import LevelFeatures, RiskPeak
from solver_core.design.tune.planner import Choice, Planner, Tried
from solver_core.design.tune.pruning import Option, pruned
from solver_core.design.tune.screening import Screening
from solver_core.design.tune.trials import Trials, Tuning
from solver_core.runtime.job import Job

_PASSES, _ROUNDS, _ROUNDS_FOR_OTHERS = 3, 4, 2
_SINGLES, _SINGLES_FOR_THE_PEAK = 100, 40
_SETS_A_ROUND, _MOST_PRUNED = 20, 6
_FEWEST_SINGLES, _FEWEST_SETS = 6, 2
# Shares of the effort that is left.
_FOR_FEATURES, _FOR_SINGLES, _FOR_A_ROUND, _FOR_PRUNING = 0.25, 0.35, 0.12, 0.15
# As so many trials.
_WORK_OF_FEATURES, _WORK_OF_A_PROPOSAL = 6, 2


class Findings(NamedTuple):
    options: list[Option]
    """The best first. There are none if the level needs no change, or if no change helped."""
    wanted: int
    """How many options were sought."""
    peak: RiskPeak | None = None
    """Only if the goal goes for it."""
    most_edits: int = 0
    locked: int = 0
    """How many edits were not tried because of locks."""
    followed: tuple[str, ...] = ()
    """The characters whose losses the peak is of."""
    screening: Trials | None = None
    """Of single edits, if those were measured for only some of the characters."""


def search(
    trials: Trials, goal: Goal, count: int, job: Job, seed: int = 0, workers: int | None = None
) -> Findings:
    """Up to `count` options that share no idea and differ in effect."""
    if goal.is_met(trials.original.difficulties):
        return Findings([], count)
    level = trials.original.level
    with evaluators(workers, level.width * level.height, job) as (executor, evaluation_job):
        tuner = _Tuner(trials, goal, Random(seed), executor, evaluation_job)
        options = [best] if (best := tuner.best(job.part(0, 0.9))).tuning.edits else []
        while 0 < len(options) < count and (other := tuner.unlike(options)):
            options.append(other)
            job.report(0.9 + 0.1 * len(options) / count, "looking for other ideas")
    screening = None if tuner.screening.trials is trials else tuner.screening.trials
    locked = len(tuner.locked)
    return Findings(options, count, tuner.peak, tuner.most_edits, locked, tuner.followed, screening)


class _Tuner:
    def __init__(
        self, trials: Trials, goal: Goal, random: Random, executor: Executor, job: Job
    ) -> None:
        self._trials, self._goal, self._random = trials, goal, random
        self._executor, self._job = executor, job
        self._measure = partial(trials.measure, job=job)
        self._original, level = trials.original, trials.original.level
        screens = max(level.width * level.height / SCREEN_CELLS, 1)
        effort = self._effort = trials.effort
        effort.spend(2 * _WORK_OF_A_PROPOSAL * trials.work)  # For the figures before and after.
        wanted = round(goal.most_edits * screens**0.5)
        self.most_edits = effort.grant(wanted, trials.work, _FOR_PRUNING, at_least=2)
        self.followed = trials.cheapest(_FOR_FEATURES * effort.left / _WORK_OF_FEATURES)
        self._work_of_features = trials.work + _WORK_OF_FEATURES * trials.work_for(self.followed)
        self._first_features = self._features(self._original)
        self.peak = self._first_features.peak if goal.goes_for_peak else None
        self.locked: set[Edit] = set()
        self._singles = _SINGLES_FOR_THE_PEAK if goal.goes_for_peak else _SINGLES
        screened = trials.cheapest(_FOR_SINGLES * effort.left / self._singles)
        self.screening = Screening(trials, trials.ids if goal.is_by_character else screened, job)
        self._first_edits = self._likely_edits(self._original)

    def best(self, job: Job) -> Option:
        found, best = [self._original], Option(self._original, ())
        for number in range(_PASSES):
            if number and not self._affords_a_search(self._work_of_features):
                break
            # Early passes leave room for later ones, which can build on their edits.
            allowed = math.ceil(self.most_edits * (number + 2) / (_PASSES + 1))
            base = min((each for each in found if len(each.edits) < allowed), key=self._rank)
            part = job.part(number / _PASSES, (number + 1) / _PASSES, "trying changes")
            edits = self._likely_edits(base) if number else self._first_edits
            found += self._pass(base, edits, allowed, _ROUNDS, part)
            best = self._best_pruned(found)
            found.append(best.tuning)
            if self._goal.is_met(best.tuning.difficulties):
                break
        return best

    def unlike(self, options: Sequence[Option]) -> Option | None:
        """Another kind of change if that will do, or else the same kind in another place."""
        used = [edit for option in options for edit in option.tuning.edits]
        elsewhere = [edit for edit in self._first_edits if not any(map(edit.is_same_idea, used))]
        subjects = {option.main_edit.subject for option in options}
        for edits in ([each for each in elsewhere if each.subject not in subjects], elsewhere):
            if not self._affords_a_search(_WORK_OF_A_PROPOSAL * self._trials.work):
                break
            found = self._pass(
                self._original, edits, self.most_edits, _ROUNDS_FOR_OTHERS, self._job
            )
            option = self._best_pruned(found, [each.tuning for each in options])
            if option.tuning.edits and self._rivals(option.tuning, options[0].tuning):
                self._effort.spend(_WORK_OF_A_PROPOSAL * self._trials.work)
                return option
        return None

    def _affords_a_search(self, besides: int) -> bool:
        """At least the fewest sets, and pruning one of them."""
        return self._effort.affords(besides + (_FEWEST_SETS + self.most_edits) * self._trials.work)

    def _rivals(self, tuning: Tuning, best: Tuning) -> bool:
        """It meets the goal or, where the best does not either, gains at least half as much."""
        goal = self._goal
        if goal.is_met(best.difficulties):
            return goal.is_met(tuning.difficulties)
        start, least, cost = (goal.cost(it.difficulties) for it in (self._original, best, tuning))
        return cost <= (start + least) / 2

    def _best_pruned(self, found: Iterable[Tuning], others: Sequence[Tuning] = ()) -> Option:
        """The best that, with only the edits that it needs, differs in effect from `others`."""

        def is_distinct(tuning: Tuning) -> bool:
            return all(tuning.distance(other) >= self._goal.noticeable for other in others)

        best = Option(self._original, ())
        for tuning in sorted(filter(is_distinct, found), key=self._rank)[:_MOST_PRUNED]:
            if self._rank(tuning) >= self._rank(best.tuning):
                break
            work = len(tuning.edits) * self._trials.work
            if best.tuning.edits and not self._effort.affords(work):
                break
            option = pruned(tuning, self._goal, self._measure)
            if is_distinct(option.tuning) and self._rank(option.tuning) < self._rank(best.tuning):
                best = option
        return best

    def _rank(self, tuning: Tuning) -> tuple[bool, float]:
        at_peak = any(map(self._is_at_peak, tuning.edits))
        cost = self._goal.cost(tuning.difficulties, tuning.size, at_peak=at_peak)
        return not self._goal.is_met(tuning.difficulties), cost

    def _is_at_peak(self, edit: Edit) -> bool:
        return self.peak is not None and self.peak.is_near(edit)

    def _features(self, tuning: Tuning) -> LevelFeatures:
        evaluator = LevelEvaluator(tuning.level, self._trials.characters, self._job)
        self._effort.spend(self._work_of_features)
        slip, original = self._trials.slip, self._original.level
        return LevelFeatures(evaluator, slip, self._job, original, self.followed)

    def _likely_edits(self, base: Tuning) -> list[Edit]:
        goal, random = self._goal, self._random
        features = self._features(base) if base.edits else self._first_features
        errors = goal.target.errors(base.difficulties)
        if goal.harder is not None:
            directions = [goal.harder]
        elif goal.is_by_character:
            directions = [False, True]
        else:
            directions = [fmean(errors) < 0]
        size_bias = 6 * abs(fmean(errors))  # A distant target favours large edits.

        def draw(edit: Edit) -> tuple[bool, float]:
            """Sorting by this is a weighted draw without replacement."""
            weight = features.relevance(edit) * edit.size**size_bias + 1e-4
            comes_first = self._is_at_peak(edit) and not features.is_astray(edit)
            return not comes_first, random.expovariate(weight)

        chosen: list[Edit] = []
        work = self.screening.trials.work
        fewest = max(_FEWEST_SINGLES, _FEWEST_SETS * self._trials.work // work)
        count = self._effort.grant(self._singles, work, _FOR_SINGLES, fewest)
        for harder in directions:
            # No edit may undo an earlier one, or rest on it.
            settled = {c for it in base.edits if it.harder != harder for c in it.surroundings}
            settled.update(cell for it in base.edits for cell, _ in it.tiles)
            offered = hardening_edits(features, random) if harder else easing_edits(features)
            usable = []
            for edit in dict.fromkeys(offered):
                if features.is_locked(edit):
                    self.locked.add(edit)
                elif features.allows(edit) and settled.isdisjoint(edit.cells):
                    usable.append(edit)
            if goal.goes_for_peak:
                usable = [it for it in usable if self._is_at_peak(it) or not features.is_astray(it)]
            usable.sort(key=draw)
            chosen += usable[: count - len(chosen) if harder else count // len(directions)]
        return chosen

    def _pass(
        self, base: Tuning, edits: Sequence[Edit], most_edits: int, rounds: int, job: Job
    ) -> list[Tuning]:
        tried: Tried = {Choice(): base}
        effects, steps = {}, len(edits) + rounds * _SETS_A_ROUND

        def with_base(choice: Choice) -> list[Edit]:
            return [*base.edits, *(edits[index] for index in choice)]

        effect_of = self.screening.effects_on(base.edits, base.risks)
        for index, effect in enumerate(self._executor.map(effect_of, edits)):
            job.report(index / steps)
            if effect is not None:
                effects[index] = effect
            if self.screening.trials is self._trials:
                tried[Choice([index])] = self._measure(with_base(Choice([index])))
        planner = Planner(self._goal, edits, effects, tried, self._is_at_peak)
        for number in range(rounds):
            choices = planner.suggest(most_edits - len(base.edits), _SETS_A_ROUND)
            fewest = 0 if number else _FEWEST_SETS
            del choices[self._effort.grant(len(choices), self._trials.work, _FOR_A_ROUND, fewest) :]
            if not choices:
                break
            measured = self._executor.map(self._measure, map(with_base, choices))
            for index, (choice, tuning) in enumerate(zip(choices, measured, strict=True)):
                tried[choice] = tuning
                job.report((len(edits) + number * _SETS_A_ROUND + index) / steps)
        return [each for choice, each in tried.items() if choice and each]
