"""Tracks: the places that a move enters, in order, counted from where the move began.

A track is stored as its last place and the track before that, in a hash table, and is known by
its slot there. So a track of any length is one small number, and equal tracks have equal numbers.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.errors import TooLargeError
from solver_core.runtime.compiled import inlined, kernel

TrackTable = NDArray[np.int64]

NO_TRACK = 0
"""The track with no places. Its slot counts the slots in use, downward from -1."""

FEW_TRACKS, MANY_TRACKS = 1 << 11, 1 << 16
"""Table sizes. A move that goes sideways and then up or down has under a thousand tracks."""

_BITS = 13
_MIDDLE, _MASK = 1 << _BITS - 1, (1 << _BITS) - 1


class TrackEnd(NamedTuple):
    across: int
    down: int
    falling: bool
    """The place was entered by moving down, as a stomp needs."""
    before: int
    """The track without this place."""


def new_track_table(size: int) -> TrackTable:
    table = np.zeros(size, np.int64)
    table[NO_TRACK] = -1
    return table


@inlined
def is_nearly_full(table: TrackTable) -> bool:
    """Until then it has room for the moves of one more state."""
    return bool(-table[NO_TRACK] > len(table) * 3 // 4)


def require_room(table: TrackTable) -> None:
    if is_nearly_full(table):
        raise TooLargeError("This level has more kinds of move than fit in memory. Split it.")


@inlined
def extended(table: TrackTable | None, track: int, across: int, down: int, falling: bool) -> int:
    """The track that is `track` and one more place. With no table, all tracks are alike."""
    if table is None:
        return NO_TRACK + 1
    entry = ((track << 1 | falling) << _BITS | across + _MIDDLE) << _BITS | down + _MIDDLE
    last_slot = len(table) - 1
    slot = (track * 40_503 + across * 499 + down * 15_131 + falling + 1) & last_slot
    while table[np.uint64(slot)] != entry:
        if table[np.uint64(slot)] == 0:
            table[slot] = entry
            table[NO_TRACK] -= 1
        else:
            slot = (slot + 1) & last_slot
    return slot


@inlined
def end_of(table: TrackTable, track: int) -> TrackEnd:
    return _decoded(int(table[np.uint64(track)]))


def ends_of(table: TrackTable, tracks: NDArray[np.uint16]) -> tuple[NDArray[np.int16], ...]:
    """For many tracks: how far across and how far down each one ends."""
    every = _decoded(table)  # type: ignore[arg-type]
    return tuple(np.asarray(offsets, np.int16)[tracks] for offsets in (every.across, every.down))


@kernel
def longest_track(table: TrackTable) -> int:
    longest = 0
    for slot in range(NO_TRACK + 1, len(table)):
        track, length = slot, 0
        while table[slot] and track != NO_TRACK:
            track, length = end_of(table, track).before, length + 1
        longest = max(longest, length)
    return longest


def places_on(table: TrackTable, track: int) -> list[TrackEnd]:
    """From the first to the last."""
    places = []
    while track != NO_TRACK:
        places.append(end := end_of(table, track))
        track = end.before
    return places[::-1]


@inlined
def _decoded(entry: int) -> TrackEnd:
    across, down = (entry >> _BITS & _MASK) - _MIDDLE, (entry & _MASK) - _MIDDLE
    return TrackEnd(across, down, entry >> 2 * _BITS & 1 == 1, entry >> 2 * _BITS + 1)
