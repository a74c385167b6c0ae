"""A character's state packed into one integer, and the four ways in which a play can end."""

from typing import Any, NamedTuple

from solver_core.runtime.compiled import inlined

# Endings stand where a state would. Every packed state is larger, as it has a heart.
WIN, PIT, SPIKED, CAUGHT = range(4)
ENDINGS = 4

# Phases are numbered: grounded, the spring's arc, the rise, and then the descent.
GROUNDED = 0
SPRING = 1
BOUNCE = SPRING + 3
RISE = SPRING + 5

_ABOVE = 128
"""Added to a row to make it positive: more than any character can rise into the sky."""


class State(NamedTuple):
    """The fields of one packed state, or arrays of the fields of many."""

    x: Any
    y: Any
    phase: Any
    air_jumps: Any
    dash_ready: Any
    keys: Any
    """A bit for each key, from the lowest: a, b, c."""
    hearts: Any


@inlined
def pack(
    x: int, y: int, phase: int, air_jumps: int, dash_ready: int, keys: int, hearts: int
) -> int:
    flight = phase | air_jumps << 5 | dash_ready << 7
    return x | (y + _ABOVE) << 12 | flight << 24 | keys << 32 | hearts << 35


@inlined
def unpack(state: Any) -> State:
    """The fields of a packed state. From Python it takes an int64 array too."""
    return State(
        state & 0xFFF,
        (state >> 12 & 0xFFF) - _ABOVE,
        state >> 24 & 31,
        state >> 29 & 3,
        state >> 31 & 1,
        state >> 32 & 7,
        state >> 35,
    )
