"""Z3's side of the search: the fewest changes that nothing learned so far rules out."""

import time
from collections import defaultdict

import z3

from solver_core.design.repair.cuts import Choice
from solver_core.design.repair.work_meter import WorkMeter
from solver_core.sat.checking import Checker, new_context

_Z3_TIMEOUT_SECONDS = 5


class Optimiser:
    """Changes are numbered from the most to the least preferred."""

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
