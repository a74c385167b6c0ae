"""Bounds a tuning by its work, not by the clock, so that a seed gives one result on any machine.

A unit of work is one move of a graph, read on one tick of a sweep.
"""

from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.model import KEYS, MarkRule

ALLOWED = 40_000_000_000
"""At most about half a minute on two slow cores."""
_TO_BUILD_A_MOVE, _TO_READ_A_CELL, _TO_PROVE_WITH_A_MOVE = 200, 200, 100


def work_to_measure(analysis: CharacterAnalysis) -> int:
    """For one character: to build its graph, prove the marks and find its clear chance."""
    level, legs = analysis.level, analysis.result.legs
    ticks = analysis.budget * analysis.can_win
    if legs:  # Each leg has a graph of its own, and they overlap.
        ticks = 2 * (_TO_BUILD_A_MOVE + max(leg.moves for leg in legs))
    proofs = sum(mark.rule is not MarkRule.NOTE for mark in level.marks)
    proofs += sum(any(key in row for row in level.rows) for key in KEYS)
    builds = 2 if level.lifts else 1  # Moves among lifts take about twice as long to find.
    per_move = builds * _TO_BUILD_A_MOVE + proofs * _TO_PROVE_WITH_A_MOVE + ticks
    return len(analysis.graph.targets) * per_move + level.width * level.height * _TO_READ_A_CELL


class Effort:
    """Any thread may spend. Ask only between batches, when the total does not depend on threads."""

    def __init__(self, allowed: int | None = None) -> None:
        self._entries = [ALLOWED if allowed is None else allowed]
        self.was_short = False
        """Whether anything was left undone to stay within the bound."""

    @property
    def left(self) -> int:
        return sum(self._entries)

    def spend(self, work: int) -> None:
        self._entries.append(-work)

    def grant(self, wanted: int, each: int, share: float = 1, at_least: int = 0) -> int:
        """How many of some tasks to do, if they may take this share of what is left."""
        granted = min(wanted, max(int(share * self.left / each), at_least))
        self.was_short |= granted < wanted
        return granted

    def affords(self, work: int) -> bool:
        return bool(self.grant(1, work))
