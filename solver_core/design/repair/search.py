"""The search within one window: Z3 proposes the smallest set of changes, and we test it.

Each failed choice adds a constraint. If it fails in the relaxed graph, the constraint is a cut,
which rules out many choices at once. If it fails only in the real engine, because of an enemy or
another character, just that choice is ruled out. No constraint excludes a true repair, so the size
of Z3's choice is a lower bound, and a repair of that size is proved smallest.
"""

import math
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice

import z3

from solver_core.design.repair.changes import Change, Changes
from solver_core.design.repair.cuts import Choice, CutFinder
from solver_core.design.repair.validator import RepairValidator
from solver_core.design.repair.work_meter import WorkMeter
from solver_core.sat.checking import Checker, Undecided, new_context

_GUESSES = 12
_NEARBY = 3
_Z3_TIMEOUT_SECONDS = 5


class Optimiser:
    """Finds the fewest changes that nothing learned rules out. Low numbers are preferred."""

    def __init__(self, changes: int, work: WorkMeter) -> None:
        self._changes, self._work = changes, work
        self._cuts: dict[Choice, None] = {}
        self._refuted: dict[Choice, None] = {}

    def require_one_of(self, cut: Choice) -> None:
        self._cuts[cut] = None

    def rule_out(self, choice: Choice) -> None:
        """Exclude exactly this set. A subset or superset of it may still be a repair."""
        self._refuted[choice] = None

    def least(self) -> Choice | None:
        """None if there is no choice left. Raises `Undecided`."""
        changes = self._representatives()
        script = self._script(changes)
        self._work.spend(15_000 + len(script) // 2)
        context = new_context()
        optimize = z3.Optimize(ctx=context)
        optimize.from_string(script)
        deadline = min(self._work.deadline, time.monotonic() + _Z3_TIMEOUT_SECONDS)
        if not Checker(optimize, self._work.job).satisfiable(deadline=deadline):
            return None
        model = optimize.model()
        return Choice(each for each in changes if z3.is_true(model[z3.Bool(f"c{each}", context)]))

    def neighbour(self, choice: Choice) -> Choice | None:
        """An untried choice of the same size that differs in one change, found without Z3."""
        for dropped in sorted(choice, reverse=True):
            rest = choice - {dropped}
            unmet = [cut for cut in self._cuts if cut.isdisjoint(rest)]
            self._work.spend(50 + len(self._cuts) * 5)
            for added in sorted(Choice.intersection(*unmet)) if unmet else range(self._changes):
                swapped = rest | {added}
                if added not in choice and swapped not in self._refuted:
                    return swapped
        return None

    def _representatives(self) -> list[int]:
        """Changes that are in the same cuts, and in nothing refuted, need only one variable."""
        cuts_of: defaultdict[int, list[int]] = defaultdict(list)
        for number, cut in enumerate(self._cuts):
            for change in cut:
                cuts_of[change].append(number)
        named = set[int]().union(*self._refuted)
        best_of_kind: dict[tuple[int, ...], int] = {}
        for change in range(self._changes):
            if change not in named:
                best_of_kind.setdefault(tuple(cuts_of[change]), change)
        return sorted(named.union(best_of_kind.values()))

    def _script(self, changes: list[int]) -> str:
        """The problem in SMT-LIB, which Z3 reads far quicker than it builds terms from Python."""
        names = {change: f"c{change}" for change in changes}
        every = " ".join(names.values())
        lines = [
            f"(declare-const {name} Bool) (assert-soft (not {name}))" for name in names.values()
        ]
        for cut in self._cuts:
            lines.append(
                f"(assert (or false {' '.join(names[c] for c in sorted(cut & names.keys()))}))"
            )
        for size in sorted(set(map(len, self._refuted))):
            more = f"((_ at-least {size + 1}) false {every})"
            lines.append(f"(declare-const over{size} Bool) (assert (=> over{size} {more}))")
        for choice in self._refuted:
            undone = " ".join(f"(not {names[change]})" for change in sorted(choice))
            lines.append(f"(assert (or false over{len(choice)} {undone}))")
        return "\n".join(lines)


class RepairSearch:
    def __init__(
        self, changes: Sequence[Change], cut_finder: CutFinder, validator: RepairValidator
    ) -> None:
        """`changes` go from the most to the least preferred."""
        self.changes, self._work = changes, validator.work
        self._cut_finder, self._validator = cut_finder, validator
        self._index = {change: index for index, change in enumerate(changes)}
        self._pass_cost = 200 + len(cut_finder.graph.targets) // 60

    def guess(self, avoid: Iterable[Change] = ()) -> Changes | None:
        """A working repair, not proved smallest. It serves as a fallback and an upper bound."""
        banned = set(self._choice(avoid))
        enemies = Changes(change for change in self.changes if change.removes_enemy)
        with_fewer_enemies = None
        for attempt in range(_GUESSES):
            self._work.spend(6 * self._pass_cost)
            choice = self._cut_finder.guess(banned=banned)
            if choice is None:
                break
            changes = self._changes_of(choice)
            if self._validator.accepts(changes):
                found = self._trimmed(changes, changes)
                return min(found, with_fewer_enemies or found, key=len)
            if enemies and not with_fewer_enemies and self._validator.accepts(changes | enemies):
                with_fewer_enemies = self._trimmed(changes | enemies, enemies)
            if not (choice and self._work.left):
                break
            banned.add(sorted(choice)[attempt % len(choice)])
        return with_fewer_enemies

    def solve(
        self, best: Changes | None, *, with_cuts: bool = True
    ) -> tuple[Changes | None, float]:
        """The smallest repair found, if smaller than `best`, and the least size still possible.

        Without cuts it also finds repairs of a trap that keep the character out of it.
        """
        optimiser = Optimiser(len(self.changes), self._work)
        choice: Choice | None = Choice()
        bound = 0
        while choice is not None:
            if best is not None and bound >= len(best):
                return best, len(best)
            thorough = True
            while choice is not None:
                if not (with_cuts and self._learn_cuts(optimiser, choice, thorough)):
                    if self._validator.accepts(self._changes_of(choice)):
                        return self._changes_of(choice), bound
                    optimiser.rule_out(choice)
                if bound and not self._work.left:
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
        self._work.spend(4 * self._pass_cost)
        if (start := self._cut_finder.stuck_start(rest)) is not None:
            ahead, behind = (
                next(self._cut_finder.cuts(rest, start, backward=backward))
                for backward in (False, True)
            )
            if self._index[old] in ahead & behind:
                return [self.changes[index] for index in sorted(ahead & behind)]
        near = (each for each in self.changes if math.dist(each.cell, old.cell) <= _NEARBY)
        return [each for each in near if each not in changes]

    def _learn_cuts(self, optimiser: Optimiser, choice: Choice, thorough: bool) -> bool:
        """Returns whether the choice fails in the relaxed graph."""
        self._work.spend(self._pass_cost)
        if (start := self._cut_finder.stuck_start(choice)) is None:
            return False
        for backward in (False, True):
            cuts = self._cut_finder.cuts(choice, start, backward=backward)
            for cut in islice(cuts, None if thorough else 1):
                self._work.spend(2 * self._pass_cost)
                optimiser.require_one_of(cut)
        return True

    def _trimmed(self, changes: Changes, optional: Changes) -> Changes:
        """Drop the `optional` changes that the repair does not need, trying large groups first."""
        groups = [sorted(optional)]
        while groups and not self._work.out_of_time:
            group = groups.pop()
            rest = changes.difference(group)
            self._work.spend(self._pass_cost)
            might_work = self._cut_finder.stuck_start(self._choice(rest)) is None
            if might_work and self._validator.accepts(rest):
                changes = rest
            elif len(group) > 1:
                groups += group[: len(group) // 2], group[len(group) // 2 :]
        return changes

    def _choice(self, changes: Iterable[Change]) -> Choice:
        return Choice(self._index[change] for change in changes if change in self._index)

    def _changes_of(self, choice: Choice) -> Changes:
        return Changes(self.changes[index] for index in choice)
