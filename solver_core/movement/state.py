"""A character's state packed into one integer, and the four ways in which a play can end."""

from itertools import accumulate
from typing import Any, NamedTuple

from solver_core.runtime.compiled import inlined

# An ending takes the place of a state. Every packed state is larger, as it has a heart.
WIN, PIT, SPIKED, CAUGHT = range(4)
ENDINGS = 4

# The phases are numbered: grounded, thrown, and then the character's own arcs.
GROUNDED = 0
MAX_THROW = 32
"""Phases 1 to this are thrown, with that many rows left."""
RISE = MAX_THROW + 1


class State(NamedTuple):
    """The fields of one packed state, or arrays of the fields of many."""

    x: Any
    y: Any
    phase: Any
    air_jumps: Any
    late_jump: Any
    dash_ready: Any
    keys: Any
    """A bit for each key, from the lowest: a, b, c."""
    hearts: Any


_BITS = State(x=12, y=14, phase=8, air_jumps=2, late_jump=1, dash_ready=1, keys=3, hearts=3)
_SHIFT = State(*accumulate(_BITS[:-1], initial=0))
_MASK = State(*((1 << bits) - 1 for bits in _BITS))
_ABOVE = 1 << _BITS.y - 1
"""Added to a row to make it positive: more than any character can rise into the sky."""

PHASES = 1 << _BITS.phase
ONE_HEART = 1 << _SHIFT.hearts


@inlined
def pack(state: State) -> Any:
    return (
        state.x << _SHIFT.x
        | state.y + _ABOVE << _SHIFT.y
        | state.phase << _SHIFT.phase
        | state.air_jumps << _SHIFT.air_jumps
        | state.late_jump << _SHIFT.late_jump
        | state.dash_ready << _SHIFT.dash_ready
        | state.keys << _SHIFT.keys
        | state.hearts << _SHIFT.hearts
    )


@inlined
def unpack(packed: Any) -> State:
    """From Python it takes an int64 array too."""
    return State(
        packed >> _SHIFT.x & _MASK.x,
        (packed >> _SHIFT.y & _MASK.y) - _ABOVE,
        packed >> _SHIFT.phase & _MASK.phase,
        packed >> _SHIFT.air_jumps & _MASK.air_jumps,
        packed >> _SHIFT.late_jump & _MASK.late_jump,
        packed >> _SHIFT.dash_ready & _MASK.dash_ready,
        packed >> _SHIFT.keys & _MASK.keys,
        packed >> _SHIFT.hearts & _MASK.hearts,
    )


@inlined
def with_phase(packed: int, phase: int) -> int:
    return int(packed & ~(_MASK.phase << _SHIFT.phase) | phase << _SHIFT.phase)
