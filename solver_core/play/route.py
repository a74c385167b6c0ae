"""One whole play, tick by tick."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from solver_core.model import Cell
from solver_core.movement.state import ENDINGS, WIN, unpack
from solver_core.movement.tick import track_length, track_place


@dataclass(frozen=True, slots=True, eq=False)
class Route:
    states: NDArray[np.int64]
    """By ticks played, from 0: the packed state. The last is an ending, unless time ran out."""
    moves: NDArray[np.void]
    """By tick, the first at index 0: the `MOVE` record."""

    @property
    def ticks(self) -> int:
        return len(self.moves)

    @property
    def ending(self) -> int | None:
        """One of the endings in `movement.state`, or None if time ran out."""
        last = int(self.states[-1])
        return last if last < ENDINGS else None

    @property
    def won(self) -> bool:
        return self.ending == WIN

    @property
    def inputs(self) -> list[tuple[int, int]]:
        """By tick: the direction and the action."""
        return self.moves[["direction", "action"]].tolist()  # type: ignore[no-any-return]

    @property
    def tracks(self) -> list[tuple[Cell, ...]]:
        return [self.track(tick) for tick in range(1, self.ticks + 1)]

    @property
    def places(self) -> list[Cell]:
        """The start, and then where each tick ends."""
        return [self.place(0), *(track[-1] for track in self.tracks)]

    def track(self, tick: int) -> tuple[Cell, ...]:
        """The places entered during a tick, the first being 1."""
        x, y = self.place(tick - 1)
        across, down, _, _ = self.moves[tick - 1].item()
        return tuple(track_place(x, y, across, down, i) for i in range(track_length(across, down)))

    def place(self, ticks: int) -> Cell:
        """Where the character is after so many ticks."""
        state = int(self.states[ticks])
        if state < ENDINGS:
            return self.track(ticks)[-1]
        x, y, *_ = unpack(state)
        return x, y
