"""What a verification checked, and what it did not, as plain data."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

MEGABYTES = 500
"""The memory that one level and character may take."""
MOST_PLAYS = 20_000
"""Z3 could not list more within the time limit."""


class VerifyLimits(NamedTuple):
    """For one level and character."""

    seconds: float = 10.0
    plays: int = 3_000
    """The most to list at a smaller budget, when the level's own has too many."""
    graph_bytes: int = 130 << 20
    """With the libraries and a formula, graphs of this size stay within `MEGABYTES`."""

    def shared_by(self, pairs: int) -> "VerifyLimits":
        """The more levels and characters in a run, the fewer plays are listed for each."""
        return self._replace(plays=min(MOST_PLAYS // max(pairs, 1), self.plays))


DEFAULT_LIMITS = VerifyLimits()

SCOPE = (
    "The formulas are built from the engine's move graph, so this checks the counting, "
    "not the movement. It checks the figures of the whole level, not those of the legs between "
    "checkpoints."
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
    AGREES_AT_SMALLER_BUDGET = "agrees_at_smaller_budget"
    DISAGREES = "disagrees"
    NOT_CHECKED = "not_checked"


@dataclass(frozen=True, slots=True)
class Check:
    figure: CheckedFigure
    finding: Finding
    text: str
    """A sentence that says exactly what was done."""
    budget: int | None = None
    """The budget at which the two were compared."""
    engine: int | None = None
    z3: int | None = None
    """None for `FEWEST_MOVES` means no win."""
    complete: bool = True
    """False if Z3 stopped counting, so that its figure is "at least"."""

    @property
    def summary(self) -> str:
        """The finding in a few words."""
        if self.finding is Finding.AGREES_AT_SMALLER_BUDGET:
            return f"agrees at budget {self.budget:,} only"
        if self.finding is Finding.AGREES:
            return f"agrees: {'no win' if self.z3 is None else format(self.z3, ',')}"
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


def tally(verifications: list[Verification]) -> str:
    """One sentence on them all."""
    findings = [check.finding for each in verifications for check in each.checks]
    words = {
        Finding.DISAGREES: "DISAGREE",
        Finding.AGREES: "confirmed in full",
        Finding.AGREES_AT_SMALLER_BUDGET: "confirmed only at a smaller budget",
        Finding.NOT_CHECKED: "not checked",
    }
    parts = (f"{findings.count(each):,} {words[each]}" for each in words if each in findings)
    return f"Of {len(findings):,} figures: {', '.join(parts)}."
