"""A character's traits in the flat form that kernels take."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.model import Character
from solver_core.movement import arcs
from solver_core.movement.state import GROUNDED, RISE


class Body(NamedTuple):
    height: int
    speed: int
    jumps: bool
    air_jumps: int
    wall_jump: bool
    dash: int
    stomp: bool
    hearts: int
    forward_only: bool
    descent: int
    """The first falling phase. All later ones fall too."""
    drop: int
    """The first falling phase that moves."""
    rows: NDArray[np.int8]
    """By phase: the rows moved in one tick, negative upward."""
    following: NDArray[np.int8]
    """By phase: the phase of the next tick."""


@lru_cache(maxsize=64)
def body_of(character: Character) -> Body:
    rise, fall = arcs.rise(character), arcs.descent(character)
    rows = [0, *(-up for up in (*arcs.SPRING_ARC, *rise)), *fall]
    descent = RISE + len(rise)
    following = [min(phase + 1, len(rows) - 1) for phase in range(len(rows))]
    following[GROUNDED] = GROUNDED
    following[RISE - 1] = descent
    return Body(
        height=character.height,
        speed=character.speed,
        jumps=bool(rise),
        air_jumps=character.air_jumps,
        wall_jump=bool(character.wall_jump),
        dash=character.dash,
        stomp=bool(character.stomp),
        hearts=character.hearts,
        forward_only=bool(character.forward_only),
        descent=descent,
        drop=descent + fall.count(0),
        rows=np.array(rows, np.int8),
        following=np.array(following, np.int8),
    )
