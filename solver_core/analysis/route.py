"""One whole play, tick by tick."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.model import Cell
from solver_core.movement.state import CAUGHT, ENDINGS, GROUNDED, SPIKED, WIN, unpack
from solver_core.movement.step import DOWN
from solver_core.movement.tracks import TrackTable, end_of, places_on


class Pose(NamedTuple):
    """How to draw a character at a moment, which may lie between two ticks."""

    x: float
    y: float
    left: bool
    keys: int
    hearts: int
    hurt: bool
    """The tick under way costs a heart."""


@dataclass(frozen=True, eq=False)
class Route:
    states: NDArray[np.int64]
    """By ticks played, from 0: the packed state. The last is an ending, if one has come."""
    moves: NDArray[np.void]
    """By tick, the first at index 0: the `MOVE` record."""
    track_table: TrackTable

    @property
    def ticks(self) -> int:
        return len(self.moves)

    @property
    def ending(self) -> int | None:
        """One of the endings in `movement.state`, or None if time ran out or the play goes on."""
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
        track = places_on(self.track_table, int(self.moves[tick - 1]["track"]))
        return tuple((x + end.across, y + end.down) for end in track)

    def place(self, ticks: int) -> Cell:
        """Where the character is after so many ticks."""
        state = int(self.states[ticks])
        if state < ENDINGS:
            return self.track(ticks)[-1]
        x, y, *_ = unpack(state)
        return x, y

    def pieces(self, tick: int) -> list[tuple[Cell, Cell]]:
        """A tick's motion as straight lines, from and to. A portal begins a new one."""
        pieces = [(here := self.place(tick - 1), here)]
        for x, y in self.track(tick):
            start, here = pieces[-1]
            if max(abs(x - here[0]), abs(y - here[1])) > 1:
                pieces.append(((x, y), (x, y)))
            else:
                pieces[-1] = start, (x, y)
        return pieces

    def strokes(self, first: int = 0, last: int | None = None) -> list[list[Cell]]:
        """The way between two tick counts, or the whole way, as lines that break at portals."""
        strokes = [[self.place(first)]]
        for tick in range(first + 1, (self.ticks if last is None else last) + 1):
            (_, end), *later = self.pieces(tick)
            strokes[-1].append(end)
            strokes += map(list, later)
        return strokes

    def pose(self, time: float) -> Pose:
        """The pose after `time` ticks. Keys and hearts change when a tick is complete."""
        time = min(max(time, 0), self.ticks)
        done = min(int(time), max(self.ticks - 1, 0))
        before = unpack(int(self.states[done]))
        x, y, keys, hearts = before.x, before.y, before.keys, before.hearts
        if not self.ticks:
            return Pose(x, y, False, keys, hearts, False)
        result, fraction = int(self.states[done + 1]), time - done
        keys_after, hearts_after = keys, 0 if result in (SPIKED, CAUGHT) else hearts
        if result >= ENDINGS:
            *_, keys_after, hearts_after = unpack(result)
        hurt = hearts_after < hearts
        if fraction == 1:
            keys, hearts = keys_after, hearts_after
        pieces, move = self.pieces(done + 1), self.moves[done]
        index = min(int(fraction * len(pieces)), len(pieces) - 1)
        (x, y), (to_x, to_y) = pieces[index]
        fallen = along = fraction * len(pieces) - index
        falls = end_of(self.track_table, move["track"]).falling and move["action"] != DOWN
        if falls and before.phase == GROUNDED and to_x != x:
            fallen **= 3  # A straight line off a ledge would cut through its corner.
        left = bool(self._faces_left[done])
        return Pose(x + (to_x - x) * along, y + (to_y - y) * fallen, left, keys, hearts, hurt)

    @cached_property
    def _faces_left(self) -> NDArray[np.bool_]:
        """By tick: whether the last direction given was left."""
        directions = self.moves["direction"]
        last_given = np.maximum.accumulate(np.where(directions, np.arange(self.ticks), 0))
        return directions[last_given] < 0
