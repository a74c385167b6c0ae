"""The search within one window: Z3 proposes the fewest changes, and the engine refutes them.

Whatever refutes a choice becomes a constraint on the next. When the prospects do, it is a cut,
which rules out a great many choices at once. When only the engine does, because of an enemy or
another character, it rules out that one. No constraint ever rules out a repair, so Z3's least
size is a lower bound, and a repair of that size is proved smallest.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import islice

from solver_core.design.repair.changes import Change, Changes
from solver_core.design.repair.cuts import Choice, CutFinder
from solver_core.design.repair.effort import Effort
from solver_core.design.repair.optimiser import Optimiser
from solver_core.design.repair.validator import RepairValidator
from solver_core.sat.checking import Undecided

_GUESSES = 12
_NEARBY = 3


class RepairSearch:
    def __init__(
        self, changes: Sequence[Change], ways: CutFinder, judge: RepairValidator, effort: Effort
    ) -> None:
        """`changes` go from the most to the least preferred."""
        self.changes, self._ways, self._judge, self._effort = changes, ways, judge, effort
        self._index = {change: index for index, change in enumerate(changes)}
        self._pass_effort = 200 + len(ways.prospects.targets) // 60

    def guess(self, avoid: Iterable[Change] = ()) -> Changes | None:
        """A small repair, confirmed but not proved, to fall back on and for the bound to meet."""
        banned = set(self._choice(avoid))
        enemies = Changes(change for change in self.changes if change.removes_enemy)
        with_fewer_enemies = None
        for attempt in range(_GUESSES):
            self._effort.spend(6 * self._pass_effort)
            choice = self._ways.guess(banned=banned)
            if choice is None:
                break
            changes = self._named(choice)
            if self._judge.accepts(changes):
                found = self._trimmed(changes, changes)
                return min(found, with_fewer_enemies or found, key=len)
            if enemies and not with_fewer_enemies and self._judge.accepts(changes | enemies):
                with_fewer_enemies = self._trimmed(changes | enemies, enemies)
            if not (choice and self._effort.left):
                break
            banned.add(sorted(choice)[attempt % len(choice)])
        return with_fewer_enemies

    def solve(
        self, best: Changes | None, *, with_cuts: bool = True
    ) -> tuple[Changes | None, float]:
        """The smallest repair found, if smaller than `best`, and the least size still possible.

        Without cuts it also finds repairs of a trap that keep the character out of it.
        """
        optimiser = Optimiser(len(self.changes), self._effort)
        choice: Choice | None = Choice()
        bound = 0
        while choice is not None:
            if best is not None and bound >= len(best):
                return best, len(best)
            thorough = True
            while choice is not None:
                if not (with_cuts and self._learn_cuts(optimiser, choice, thorough)):
                    if self._judge.accepts(self._named(choice)):
                        return self._named(choice), bound
                    optimiser.rule_out(choice)
                if bound and not self._effort.left:
                    return best, bound
                choice, thorough = optimiser.neighbour(choice), False
            try:
                choice = optimiser.least()
            except Undecided:
                return best, bound
            bound = len(choice or ())
        return best, math.inf

    def replacements(self, changes: Changes, old: Change) -> list[Change]:
        """The changes that might do the job of one in a repair."""
        rest = self._choice(changes - {old})
        self._effort.spend(4 * self._pass_effort)
        if (start := self._ways.stuck_start(rest)) is not None:
            ahead, behind = (
                next(self._ways.cuts(rest, start, backward=backward)) for backward in (False, True)
            )
            if self._index[old] in ahead & behind:
                return [self.changes[index] for index in sorted(ahead & behind)]
        near = (each for each in self.changes if math.dist(each.cell, old.cell) <= _NEARBY)
        return [each for each in near if each not in changes]

    def _learn_cuts(self, optimiser: Optimiser, choice: Choice, thorough: bool) -> bool:
        """Returns whether the prospects refute the choice."""
        self._effort.spend(self._pass_effort)
        if (start := self._ways.stuck_start(choice)) is None:
            return False
        for backward in (False, True):
            cuts = self._ways.cuts(choice, start, backward=backward)
            for cut in islice(cuts, None if thorough else 1):
                self._effort.spend(2 * self._pass_effort)
                optimiser.require_one_of(cut)
        return True

    def _trimmed(self, changes: Changes, suspects: Changes) -> Changes:
        """Drop those of the suspects that a repair can do without, many at a time if it can."""
        groups = [sorted(suspects)]
        while groups and not self._effort.out_of_time:
            group = groups.pop()
            rest = changes.difference(group)
            self._effort.spend(self._pass_effort)
            if self._ways.stuck_start(self._choice(rest)) is None and self._judge.accepts(rest):
                changes = rest
            elif len(group) > 1:
                groups += group[: len(group) // 2], group[len(group) // 2 :]
        return changes

    def _choice(self, changes: Iterable[Change]) -> Choice:
        return Choice(self._index[change] for change in changes if change in self._index)

    def _named(self, choice: Choice) -> Changes:
        return Changes(self.changes[index] for index in choice)
