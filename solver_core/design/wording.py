"""A proposal's figures in words, the same in the window and the terminal."""

from solver_core import phrasing
from solver_core.design.proposal import Proposal
from solver_core.model import Result, Status

_WITHOUT_A_FIGURE = {
    Status.UNBEATABLE: "can't win",
    Status.INCOMPLETE: "incomplete",
    Status.TOO_LARGE: "too large",
}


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
