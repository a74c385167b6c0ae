"""A changed level that a repair or a tuning offers to the designer, and its figures in words."""

from dataclasses import dataclass
from itertools import zip_longest

from solver_core import phrasing
from solver_core.analysis.difference import Difference
from solver_core.model import Level, LevelAnalysis, Result, Skill, Status

MOST_PROPOSALS = 3
_WITHOUT_A_FIGURE = {
    Status.UNBEATABLE: "can't win",
    Status.INCOMPLETE: "incomplete",
    Status.TOO_LARGE: "too large",
}


@dataclass(frozen=True, slots=True)
class Proposal:
    original: Level
    level: Level
    before: LevelAnalysis
    after: LevelAnalysis
    """From the engine, for every character at each of the pack's skills."""
    changes: tuple[str, ...] = ()
    """A sentence for each change. Without any, `sentences` describes them tile by tile."""
    note: str = ""
    reasons: tuple[str, ...] = ()
    """For each of `changes`, if there are several, why it is needed."""
    skill: Skill | None = None
    """Set if it is a variant for that skill."""

    @property
    def difference(self) -> Difference:
        return Difference.between(self.original, self.level)

    @property
    def sentences(self) -> tuple[str, ...]:
        return self.changes or tuple(self.difference.sentences())

    @property
    def explained(self) -> tuple[str, ...]:
        """`sentences`, each with its reason if it has one."""
        pairs = zip_longest(self.sentences, self.reasons)
        return tuple(f"{text} ({reason})" if reason else text for text, reason in pairs)


@dataclass(frozen=True, slots=True)
class Offer:
    """A search's proposals, best first, and a note on them or on why there are none."""

    proposals: tuple[Proposal, ...] = ()
    note: str = ""
    missed: bool = False
    """Whether even the best falls short of what was asked."""
    limits: str = ""
    """What held the search back. After a miss, also what was tried and what was ruled out."""


def difficulty_text(result: Result | None, slip: float) -> str:
    """The difficulty, or why there is none."""
    if result is None:
        return "–"
    if result.status is not Status.OK:
        return _WITHOUT_A_FIGURE[result.status]
    return phrasing.difficulty(result, slip) if slip in result.clear else "beatable"


def budget_note(proposal: Proposal) -> str:
    """A sentence if the changes come with a new budget, which changes difficulty a little."""
    before, after = proposal.before.moves, proposal.after.moves
    return "" if before == after else f"The budget goes from {before:,} to {after:,} ticks."
