"""Spares the exploration most calls of `step`.

A place's *look* is the flags of all the places that one move from it may read. States that differ
only in place and keys, and whose places look the same, have the same moves. Most of a level is open
air and level ground, so most states look like an earlier one.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.grouping import Ids
from solver_core.movement.collision import (
    ANY_KEY,
    DOORWAY,
    IN_SLOPE,
    ON_SPRING,
    OVER_LIFT,
    PATROLLED,
    SIDE,
    SKY,
    TOP,
    TOUCH_PORTAL,
    Flags,
)
from solver_core.movement.state import State, pack
from solver_core.movement.world import World
from solver_core.runtime.compiled import inlined, rarely_called

_PARTICULAR = ANY_KEY | PATROLLED | TOUCH_PORTAL | DOORWAY | ON_SPRING | OVER_LIFT
"""Near these flags, the flags alone do not settle a move."""
_UNKNOWN, _UNIQUE = 0, -1
_LOOK_BITS, _STATE_BITS = 10, 14
_MIX = np.uint64(0x9E3779B97F4A7C15)


class Lookalikes(NamedTuple):
    """The tables are by hash, and a new entry replaces whatever had its slot."""

    places: Flags
    around: NDArray[np.int64]
    """How far right and down each place of a look is."""
    look_at: NDArray[np.int32]
    """As `places`: a number for the look."""
    looks: Flags
    """A look's flags, and then its number. The last row is for the look being read."""
    keys: NDArray[np.int64]
    """A look's number, with the rest of a state."""
    states: Ids


def lookalikes_of(world: World) -> Lookalikes:
    body, places = world.body, world.collision.places
    assert places is not None
    slope = world.collision.anywhere & IN_SLOPE != 0
    around = _around(int(body.rows.min()) - slope, int(body.rows.max()) + slope, body.dash)
    return Lookalikes(
        places,
        around,
        look_at=np.zeros(places.shape, np.int32),
        looks=np.zeros(((1 << _LOOK_BITS) + 1, len(around) + 1), np.int32),
        keys=np.zeros(1 << _STATE_BITS, np.int64),
        states=np.empty(1 << _STATE_BITS, np.uint32),
    )


@lru_cache(maxsize=64)
def _around(top: int, bottom: int, dash: int) -> NDArray[np.int64]:
    column = [(right, down) for down in range(top, bottom + 1) for right in (-1, 0, 1)]
    return np.array(column + [(side * far, 0) for far in range(2, dash + 1) for side in (-1, 1)])


@inlined
def earlier_lookalike(known: Lookalikes, layer: int, state: State, number: int) -> Any:
    """The number of a state with the same moves. With none it is `number`, which is remembered."""
    if state.y < -SKY:
        return number
    place = np.uint64(layer), np.uint64(state.y + TOP), np.uint64(state.x + SIDE)
    if known.look_at[place] == _UNKNOWN:
        known.look_at[place] = _look(known, layer, state.y + TOP, state.x + SIDE, number)
    if known.look_at[place] == _UNIQUE:
        return number
    _, _, phase, air_jumps, late_jump, dash_ready, _, hearts = state
    rest = pack(State(0, 0, phase, air_jumps, late_jump, dash_ready, 0, hearts))
    key = rest ^ known.look_at[place]  # A look's number fits in the bits of x and y.
    slot = np.uint64(key) * _MIX >> np.uint64(64 - _STATE_BITS)
    if known.keys[slot] != key:
        known.keys[slot], known.states[slot] = key, number
    return int(known.states[slot])


@rarely_called
def _look(known: Lookalikes, layer: int, row: int, column: int, fresh: int) -> int:
    """The number of a place's look, which is `fresh` if it is new."""
    places, look, size = known.places[layer], known.looks[-1], len(known.around)
    digest = np.uint64(0)
    for index in range(size):
        y = min(max(row + known.around[index, 1], TOP - SKY), len(places) - 1)
        x = min(max(column + known.around[index, 0], 0), places.shape[1] - 1)
        flags = look[index] = places[np.uint64(y), np.uint64(x)]
        if flags & _PARTICULAR:
            return _UNIQUE
        digest = (digest + np.uint64(flags + 1)) * _MIX
    stored = known.looks[digest >> np.uint64(64 - _LOOK_BITS)]
    for index in range(size):
        if stored[index] != look[index]:
            stored[index], stored[size] = look[index], _UNKNOWN
    if stored[size] == _UNKNOWN:
        stored[size] = fresh
    return int(stored[size])
