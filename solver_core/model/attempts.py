"""What a real player did."""

from typing import NamedTuple

from solver_core.model.grid import Cell


class RecordedAttempt(NamedTuple):
    """One life: from the start or a checkpoint until the player loses or reaches the goal."""

    level: str
    character: str
    won: bool
    leg: int | None = None
    """An index. With it, the attempt is one try at that leg, and reaching its end is a win."""
    died_at: Cell | None = None
