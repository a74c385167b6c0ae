"""A character's traits in the flat form that kernels take."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.model import Character
from solver_core.movement import arcs
from solver_core.movement.state import GROUNDED, PHASES, RISE


class Body(NamedTuple):
    width: int
    height: int
    speed: int
    jumps: bool
    air_jumps: int
    late_jump: int
    wall_jump: bool
    dash: int
    climb: bool
    stomp: bool
    bounce: int
    drop_through: bool
    hearts: int
    forward_only: bool
    air_rise: int
    """The first phase of an air jump."""
    descent: int
    """The first falling phase. All later ones fall too."""
    drop: int
    """The first falling phase that moves."""
    rows: NDArray[np.int64]
    """By phase: the rows moved in one tick, negative upward."""
    following: NDArray[np.int64]
    """By phase: the phase of the next tick."""


@lru_cache(maxsize=64)
def body_of(character: Character) -> Body:
    rise, fall = arcs.rise(character), arcs.descent(character)
    air_rise = character.air_rise or ()
    descent = RISE + len(rise) + len(air_rise)
    rows, following = [0], [GROUNDED]
    for rows_left in range(1, RISE):
        up = 2 if rows_left >= 4 else 1
        rows.append(-up)
        following.append(rows_left - up or descent)
    for arc in filter(None, (rise, air_rise)):
        following += [*range(len(rows) + 1, len(rows) + len(arc)), descent]
        rows += [-up for up in arc]
    rows += fall
    following += [*range(descent + 1, len(rows)), len(rows) - 1]
    assert len(rows) <= PHASES
    return Body(
        width=character.width,
        height=character.height,
        speed=character.speed,
        jumps=bool(rise),
        air_jumps=character.air_jumps,
        late_jump=int(character.late_jump),
        wall_jump=bool(character.wall_jump),
        dash=character.dash,
        climb=bool(character.climb),
        stomp=bool(character.stomp),
        bounce=character.bounce,
        drop_through=bool(character.drop_through),
        hearts=character.hearts,
        forward_only=bool(character.forward_only),
        air_rise=RISE + len(rise) if air_rise else RISE,
        descent=descent,
        drop=descent + next(index for index, down in enumerate(fall) if down),
        rows=np.array(rows, np.int64),
        following=np.array(following, np.int64),
    )
