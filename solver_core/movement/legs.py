"""The legs into which checkpoints cut a level."""

from itertools import pairwise
from typing import NamedTuple

from solver_core.model import Cell, Checkpoint, Level


class Leg(NamedTuple):
    begins: Checkpoint | None = None
    """None is the start."""
    ends: Checkpoint | None = None
    """None is the goal."""

    def start(self, level: Level, character_id: str) -> Cell | None:
        return self.begins.at if self.begins else level.start_of(character_id)

    @property
    def keys(self) -> int:
        """Those held when it begins, as bits."""
        return self.begins.key_bits if self.begins else 0


WHOLE_LEVEL = Leg()


def legs_of(level: Level) -> tuple[Leg, ...]:
    """None for a level without checkpoints."""
    ends = (None, *level.checkpoints, None) if level.checkpoints else ()
    return tuple(Leg(*pair) for pair in pairwise(ends))
