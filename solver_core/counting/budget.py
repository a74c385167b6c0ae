"""The automatic budget of ticks."""

from collections.abc import Iterable

from solver_core.model import Level
from solver_core.model.limits import MAX_MOVES


def automatic_budget(level: Level, shortest_wins: Iterable[int | None]) -> int:
    """From the shortest wins, with no enemies, of the characters that the level is meant for."""
    wins = [ticks for ticks in shortest_wins if ticks is not None]
    longest = max(wins, default=level.width + level.height)
    return min(-(-(2 * longest + 30) // 20) * 20, MAX_MOVES)
