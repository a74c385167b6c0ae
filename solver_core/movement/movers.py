"""Where enemies and lifts are on each tick, in the flat form that kernels take."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.errors import TooLargeError
from solver_core.model import Enemy, Mover
from solver_core.runtime.compiled import inlined

MAX_ENTRIES = 10_000_000
ABSENT = -1
"""The column of a mover that is not there."""

_FIELDS = ("first", "length", "offset", "tenths", "width", "height", "spiky")
MOVER = np.dtype([(name, np.int32) for name in _FIELDS])
"""A mover whose cycle is `length` positions, from `first` on. `tenths` is its speed."""


class Movers(NamedTuple):
    records: NDArray[np.void]
    positions: NDArray[np.int16]
    """By entry: x and y. The cycles follow one another."""


def require_short_routes(movers: Sequence[Mover]) -> None:
    if sum(mover.period for mover in movers) > MAX_ENTRIES:
        raise TooLargeError("The routes here are too long to fit in memory. Shorten them.")


@lru_cache(maxsize=8)
def movers_of(movers: tuple[Mover, ...]) -> Movers:
    *firsts, _ = accumulate((mover.period for mover in movers), initial=0)
    records = [
        (first, it.period, it.offset, it.speed_tenths, *it.size, isinstance(it, Enemy) and it.spiky)
        for it, first in zip(movers, firsts, strict=True)
    ]
    positions = np.array([cell or (ABSENT, 0) for it in movers for cell in it.cycle], np.int16)
    return Movers(np.array(records, MOVER), positions.reshape(-1, 2))


@lru_cache(maxsize=1024)
def covered_cells(mover: Mover) -> NDArray[np.int16]:
    """The x and y of each cell that it ever covers, some more than once."""
    positions = [*filter(None, {*mover.cycle} if mover.speed else {mover.cell_after(0)})]
    block = [(right, -up) for right in range(mover.width) for up in range(mover.height)]
    corners = np.array(positions, np.int16).reshape(-1, 1, 2)
    return (corners + np.array(block, np.int16)).reshape(-1, 2)


def ticks_to_repeat(mover: Any, character_speed: int) -> int:
    """After this many ticks a mover does again exactly what it did."""
    tenths_round = 10 * character_speed * int(mover["length"])
    return tenths_round // math.gcd(tenths_round, int(mover["tenths"]))


@inlined
def entries_during(mover: Any, character_speed: int, tick: Any) -> tuple[Any, Any]:
    """The entry of its cycle at which a mover begins a tick, and the steps that it then takes.

    From Python it takes an array of ticks too.
    """
    tenths, per_step = int(mover["tenths"]), 10 * character_speed
    before = (tick - 1) * tenths // per_step
    return (before + int(mover["offset"])) % int(
        mover["length"]
    ), tick * tenths // per_step - before


@inlined
def position_of(movers: Movers, mover: Any, entry: int) -> tuple[int, int]:
    """The entry may lie past the end of the cycle, which repeats."""
    if entry >= mover["length"]:
        entry %= int(mover["length"])
    index = np.uint64(mover["first"] + entry)
    return int(movers.positions[index, 0]), int(movers.positions[index, 1])
