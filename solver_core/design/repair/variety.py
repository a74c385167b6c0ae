"""From one repair to a few different ones of its size, each the best of its kind."""

import math
from collections.abc import Sequence
from statistics import fmean

from solver_core.design.proposal import MOST_PROPOSALS
from solver_core.design.repair.changes import Change, Changes
from solver_core.design.repair.effort import Effort
from solver_core.design.repair.search import RepairSearch
from solver_core.design.repair.validator import RepairValidator

_MOST_RIVALS = 8
"""For each change, how many replacements the engine rates."""


class Variety:
    def __init__(self, search: RepairSearch, judge: RepairValidator, effort: Effort) -> None:
        self._search, self._judge, self._effort = search, judge, effort
        self._picked: list[Changes] = []

    def of(self, repair: Changes, units: int) -> list[Changes]:
        """Up to three repairs that change different cells, the best first."""
        effort = self._effort
        before = effort.spent
        self._judge.rate(repair)
        each = 2 * (effort.spent - before) * len(repair) * MOST_PROPOSALS
        rivals = min(max(units // max(each, 1), 1), _MOST_RIVALS)
        for number in range(MOST_PROPOSALS):
            effort.job.report(number / MOST_PROPOSALS, "Comparing repairs of that size")
            effort.allow(units // MOST_PROPOSALS * 2)
            found = self._improved(self._unlike_the_picked(repair), rivals)
            if not self._is_picked(found):
                self._picked.append(found)
        return sorted(self._picked, key=lambda changes: self._judge.rate(changes).cost)

    def _unlike_the_picked(self, repair: Changes) -> Changes:
        """Changes that lean on each other cannot be swapped one by one, so look for a new way."""
        if self._picked and len(repair) > 1 and self._effort.left:
            used = {change.cell for changes in self._picked for change in changes}
            other = self._search.guess(avoid=(c for c in self._search.changes if c.cell in used))
            if other and len(other) == len(repair):
                return other
        return repair

    def _improved(self, repair: Changes, rivals: int) -> Changes:
        for old in sorted(repair):
            if not self._effort.left:
                break
            rest, costs = repair - {old}, {repair: self._cost(repair)}
            for new in self._most_promising(self._search.replacements(repair, old))[: 6 * rivals]:
                if len(costs) > rivals or not self._effort.left:
                    break
                if new != old and self._judge.accepts(swapped := rest | {new}):
                    costs[swapped] = self._cost(swapped)
            repair = min(costs, key=costs.__getitem__)
        return repair

    def _most_promising(self, options: Sequence[Change]) -> list[Change]:
        """Of equally natural ones, those in the middle of all that would do forgive the most."""
        if not options:
            return []
        middle = [fmean(option.cell[axis] for option in options) for axis in (0, 1)]

        def promise(option: Change) -> float:
            off_centre = 0.04 * math.dist(option.cell, middle)
            return self._judge.taste.awkwardness(option) + self._likeness(option) + off_centre

        return sorted(options, key=promise)

    def _cost(self, changes: Changes) -> tuple[bool, float]:
        likeness = sum(map(self._likeness, sorted(changes)))
        return self._is_picked(changes), self._judge.rate(changes).cost + likeness

    def _likeness(self, change: Change) -> float:
        """A cost for being in the same cell as a picked change, or much the same thing nearby."""
        likeness = 0.0
        for other in (other for changes in self._picked for other in changes):
            distance = math.dist(change.cell, other.cell)
            if distance == 0:
                likeness = max(likeness, 2)
            elif distance < 8 and change.tile is other.tile:
                likeness = max(likeness, 0.8 if distance < 2 else 0.4)
        return likeness

    def _is_picked(self, changes: Changes) -> bool:
        cells = {change.cell for change in changes}
        return any(cells == {change.cell for change in picked} for picked in self._picked)
