"""Given one repair, finds a few different ones of the same size and picks the best of each."""

import math
from collections.abc import Sequence
from statistics import fmean

from solver_core.design.proposal import MOST_PROPOSALS
from solver_core.design.repair.changes import Change, Changes
from solver_core.design.repair.search import RepairSearch
from solver_core.design.repair.validator import RepairValidator

_MOST_RATED = 8
"""For each change, how many replacements the engine rates."""


class AlternativeFinder:
    def __init__(self, search: RepairSearch, validator: RepairValidator) -> None:
        self._search, self._validator, self._work = search, validator, validator.work
        self._picked: list[Changes] = []

    def find(self, repair: Changes, units: int) -> list[Changes]:
        """Up to three repairs that change different cells, the best first."""
        work = self._work
        before = work.spent
        self._validator.rate(repair)
        each = 2 * (work.spent - before) * len(repair) * MOST_PROPOSALS
        to_rate = min(max(units // max(each, 1), 1), _MOST_RATED)
        for number in range(MOST_PROPOSALS):
            work.job.report(number / MOST_PROPOSALS, "Comparing repairs of that size")
            work.allow(units // MOST_PROPOSALS * 2)
            found = self._improved(self._unlike_the_picked(repair), to_rate)
            if not self._is_picked(found):
                self._picked.append(found)
        return sorted(self._picked, key=lambda changes: self._validator.rate(changes).cost)

    def _unlike_the_picked(self, repair: Changes) -> Changes:
        """Changes that depend on each other cannot be swapped singly, so guess a new repair."""
        if self._picked and len(repair) > 1 and self._work.left:
            used = {change.cell for changes in self._picked for change in changes}
            other = self._search.guess(avoid=(c for c in self._search.changes if c.cell in used))
            if other and len(other) == len(repair):
                return other
        return repair

    def _improved(self, repair: Changes, to_rate: int) -> Changes:
        for old in sorted(repair):
            if not self._work.left:
                break
            rest, costs = repair - {old}, {repair: self._cost(repair)}
            for new in self._most_promising(self._search.replacements(repair, old))[: 6 * to_rate]:
                if len(costs) > to_rate or not self._work.left:
                    break
                if new != old and self._validator.accepts(swapped := rest | {new}):
                    costs[swapped] = self._cost(swapped)
            repair = min(costs, key=costs.__getitem__)
        return repair

    def _most_promising(self, options: Sequence[Change]) -> list[Change]:
        """Natural-looking changes first, then central ones, which leave the most room for error."""
        if not options:
            return []
        middle = [fmean(option.cell[axis] for option in options) for axis in (0, 1)]

        def cost(option: Change) -> float:
            off_centre = 0.04 * math.dist(option.cell, middle)
            awkwardness = self._validator.scorer.awkwardness(option)
            return awkwardness + self._similarity(option) + off_centre

        return sorted(options, key=cost)

    def _cost(self, changes: Changes) -> tuple[bool, float]:
        similarity = sum(map(self._similarity, sorted(changes)))
        return self._is_picked(changes), self._validator.rate(changes).cost + similarity

    def _similarity(self, change: Change) -> float:
        """A cost for being in the same cell as a picked change, or the same tile nearby."""
        similarity = 0.0
        for other in (other for changes in self._picked for other in changes):
            distance = math.dist(change.cell, other.cell)
            if distance == 0:
                similarity = max(similarity, 2)
            elif distance < 8 and change.tile is other.tile:
                similarity = max(similarity, 0.8 if distance < 2 else 0.4)
        return similarity

    def _is_picked(self, changes: Changes) -> bool:
        cells = {change.cell for change in changes}
        return any(cells == {change.cell for change in picked} for picked in self._picked)
