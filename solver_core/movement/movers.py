"""Where movers are on each tick, in the flat form that kernels take."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.model import Enemy
from solver_core.runtime.compiled import inlined

MOVER = np.dtype([(name, np.int32) for name in ("first", "length", "speed", "spiky")])
"""A mover whose cycle is `length` positions, from `first` on."""
ABSENT = -1
"""The column of a mover that is not there."""


class Movers(NamedTuple):
    records: NDArray[np.void]
    positions: NDArray[np.int16]
    """By entry: x and y. The cycles follow one another."""


def movers_of(movers: Sequence[Enemy]) -> Movers:
    cycles = [mover.cycle for mover in movers]
    firsts = accumulate(map(len, cycles), initial=0)
    records = [
        (first, len(cycle), mover.speed, mover.spiky)
        for mover, cycle, first in zip(movers, cycles, firsts, strict=False)
    ]
    positions = np.array([cell or (ABSENT, 0) for cycle in cycles for cell in cycle], np.int16)
    return Movers(np.array(records, MOVER), positions.reshape(-1, 2))


@inlined
def entries_during(mover: Any, character_speed: int, tick: int) -> tuple[int, int]:
    """The entry of its cycle at which a mover begins a tick, and the steps that it then takes."""
    speed = int(mover["speed"])
    before = (tick - 1) * speed // character_speed
    return before % int(mover["length"]), tick * speed // character_speed - before


@inlined
def position_of(movers: Movers, mover: Any, entry: int) -> tuple[int, int]:
    """The entry may lie past the end of the cycle, which repeats."""
    if entry >= mover["length"]:
        entry %= int(mover["length"])
    index = np.uint64(mover["first"] + entry)
    return int(movers.positions[index, 0]), int(movers.positions[index, 1])
