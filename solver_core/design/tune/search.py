"""Finds a few different sets of edits that take a level to a goal.

Each pass measures the likeliest edits one by one, and then the most promising sets of them. If the
goal is still missed, the next pass starts from the best level so far. Passes have a fixed size, so
a seed always gives the same result.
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
from solver_core.design.tune.planner import SETS_A_ROUND, Choice, Planner, Tried
from solver_core.design.tune.pruning import Option, pruned
from solver_core.design.tune.trials import Trials, Tuning
from solver_core.runtime.job import Job

_PASSES, _ROUNDS, _ROUNDS_FOR_OTHERS = 3, 4, 2
_SINGLES, _SINGLES_FOR_THE_PEAK = 100, 40
_MOST_PRUNED = 6


class Findings(NamedTuple):
    options: list[Option]
    """The best first. There are none if the level needs no change, or if no change helped."""
    peak: RiskPeak | None = None
    """Only if the goal goes for it."""
    most_edits: int = 0
    locked: int = 0
    """How many edits were not tried because of locks."""


def search(
    trials: Trials, goal: Goal, count: int, job: Job, seed: int = 0, workers: int | None = None
) -> Findings:
    """Up to `count` options that share no idea and differ in effect."""
    if goal.is_met(trials.original.difficulties):
        return Findings([])
    level = trials.original.level
    with evaluators(workers, level.width * level.height, job) as (executor, evaluation_job):
        tuner = _Tuner(trials, goal, Random(seed), executor, evaluation_job)
        options = [best] if (best := tuner.best(job.part(0, 0.9))).tuning.edits else []
        while 0 < len(options) < count and (other := tuner.unlike(options)):
            options.append(other)
            job.report(0.9 + 0.1 * len(options) / count, "looking for other ideas")
    return Findings(options, tuner.peak, tuner.most_edits, len(tuner.locked))


class _Tuner:
    def __init__(
        self, trials: Trials, goal: Goal, random: Random, executor: Executor, job: Job
    ) -> None:
        self._trials, self._goal, self._random = trials, goal, random
        self._executor, self._job = executor, job
        self._measure = partial(trials.measure, job=job)
        self._original, level = trials.original, trials.original.level
        screens = max(level.width * level.height / SCREEN_CELLS, 1)
        self.most_edits = round(goal.most_edits * screens**0.5)
        self._first_features = self._features(self._original)
        self.peak = self._first_features.peak if goal.goes_for_peak else None
        self.locked: set[Edit] = set()
        self._first_edits = self._likely_edits(self._original)

    def best(self, job: Job) -> Option:
        found, best = [self._original], Option(self._original, ())
        for number in range(_PASSES):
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
            found = self._pass(
                self._original, edits, self.most_edits, _ROUNDS_FOR_OTHERS, self._job
            )
            option = self._best_pruned(found, [each.tuning for each in options])
            if option.tuning.edits and self._rivals(option.tuning, options[0].tuning):
                return option
        return None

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
        return LevelFeatures(evaluator, self._trials.slip, self._job, self._original.level)

    def _likely_edits(self, base: Tuning) -> list[Edit]:
        goal, random = self._goal, self._random
        features = self._features(base) if base.edits else self._first_features
        errors = goal.target.errors(base.difficulties)
        if goal.harder is not None:
            directions = [goal.harder]
        elif goal.target.own or goal.evens_out:
            directions = [False, True]
        else:
            directions = [fmean(errors) < 0]
        size_bias = 6 * abs(fmean(errors))  # A distant target favours large edits.

        def draw(edit: Edit) -> tuple[bool, float]:
            """Sorting by this is a weighted draw without replacement."""
            weight = features.relevance(edit) * edit.size**size_bias + 1e-4
            return not self._is_at_peak(edit), random.expovariate(weight)

        chosen: list[Edit] = []
        count = _SINGLES_FOR_THE_PEAK if goal.goes_for_peak else _SINGLES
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

        def attempt(choices: Sequence[Choice]) -> None:
            sets = ([*base.edits, *(edits[index] for index in choice)] for choice in choices)
            for choice, tuning in zip(
                choices, self._executor.map(self._measure, sets), strict=True
            ):
                tried[choice] = tuning
                job.report(len(tried) / (len(edits) + rounds * SETS_A_ROUND + 1))

        attempt([Choice([index]) for index in range(len(edits))])
        planner = Planner(self._goal, edits, tried, self._is_at_peak)
        for _ in range(rounds):
            if not (choices := planner.suggest(most_edits - len(base.edits))):
                break
            attempt(choices)
        return [each for choice, each in tried.items() if choice and each]
