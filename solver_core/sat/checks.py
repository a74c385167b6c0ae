"""What a verification checked, and what it did not, as plain data."""

import math
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from solver_core.phrasing import magnitude

MEGABYTES = 500
"""The memory that one level and character may take."""
MOST_PLAYS = 20_000
"""The most that Z3 lists for one figure, summed over a run."""


class VerifyLimits(NamedTuple):
    """For one level and character."""

    seconds: float = 10.0
    plays: int = 3_000
    """The most for Z3 to list. Larger counts are only recounted in slices."""
    graph_bytes: int = 130 << 20
    """With the libraries and a formula, graphs of this size stay within `MEGABYTES`."""

    def shared_by(self, pairs: int) -> "VerifyLimits":
        """The more levels and characters in a run, the fewer plays are listed for each."""
        return self._replace(plays=min(MOST_PLAYS // max(pairs, 1), self.plays))


DEFAULT_LIMITS = VerifyLimits()

SCOPE = (
    "Z3 finds the shortest win, and lists plays where they are few. Counts are also redone in "
    "slices: tick by tick, in integer arithmetic, with neither Z3 nor the engine's counting code. "
    "Both start from the engine's move graph, so this checks the counting, not the movement. "
    "It checks the figures of the whole level, not those of the legs between checkpoints."
)


class CheckedFigure(StrEnum):
    FEWEST_MOVES = "fewest_moves"
    WINNING = "winning"
    TOTAL = "total"


TITLES = {
    CheckedFigure.FEWEST_MOVES: "Shortest win",
    CheckedFigure.WINNING: "Winning paths",
    CheckedFigure.TOTAL: "All plays",
}


class Finding(StrEnum):
    AGREES = "agrees"
    AGREES_IN_REMAINDER = "agrees_in_remainder"
    AGREES_AT_SMALLER_BUDGET = "agrees_at_smaller_budget"
    DISAGREES = "disagrees"
    NOT_CHECKED = "not_checked"


class RecountMethod(StrEnum):
    Z3 = "z3"
    SLICES = "slices"


@dataclass(frozen=True, slots=True)
class Check:
    figure: CheckedFigure
    finding: Finding
    text: str
    """A sentence that says exactly what was done."""
    budget: int | None = None
    """The budget at which the two were compared."""
    engine: int | None = None
    recount: int | None = None
    """None for `FEWEST_MOVES` means no win."""
    complete: bool = True
    """False if Z3 stopped counting, so that its figure is "at least"."""
    method: RecountMethod | None = None
    modulus: int | None = None
    """If given, `recount` is only the remainder by this."""

    @property
    def summary(self) -> str:
        """The finding in a few words."""
        if self.finding is Finding.AGREES_AT_SMALLER_BUDGET:
            return f"agrees at budget {self.budget:,} only"
        if self.finding is Finding.AGREES_IN_REMAINDER:
            return "agrees in remainder only"
        if self.finding is Finding.AGREES:
            how = " in slices" * (self.method is RecountMethod.SLICES)
            return f"agrees{how}: {'no win' if self.recount is None else short(self.recount)}"
        return "DISAGREES" if self.finding is Finding.DISAGREES else "not checked"


@dataclass(frozen=True, slots=True)
class Verification:
    level_id: str
    character_id: str
    moves: int | None
    """The level's budget, unless finding it took too much."""
    checks: tuple[Check, ...]
    """One for each `CheckedFigure`, in order."""

    @property
    def disagrees(self) -> bool:
        return any(check.finding is Finding.DISAGREES for check in self.checks)


def short(count: int) -> str:
    return f"{count:,}" if count < 10**9 else magnitude(math.log10(count))


def tally(verifications: list[Verification]) -> str:
    """One sentence on them all."""
    checks = [check for each in verifications for check in each.checks]
    findings = Counter(check.finding for check in checks)
    sliced = sum(
        it.finding is Finding.AGREES and it.method is RecountMethod.SLICES for it in checks
    )
    words = {
        Finding.DISAGREES: "DISAGREE",
        Finding.AGREES: "confirmed in full" + f" ({sliced:,} in slices, not by Z3)" * bool(sliced),
        Finding.AGREES_IN_REMAINDER: "confirmed only in remainder",
        Finding.AGREES_AT_SMALLER_BUDGET: "confirmed only at a smaller budget",
        Finding.NOT_CHECKED: "not checked",
    }
    parts = (f"{findings[each]:,} {words[each]}" for each in words if each in findings)
    return f"Of {len(checks):,} figures: {', '.join(parts)}."
