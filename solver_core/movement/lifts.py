"""The lifts as they are on one tick."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.model import Level
from solver_core.movement.movers import ABSENT, Movers, entries_during, movers_of, position_of
from solver_core.runtime.compiled import inlined, rarely_called

_BOX = ("left", "top", "right", "bottom")
MOTION = np.dtype([(name, np.int32) for name in ("lift", "entry", "steps", *_BOX)])
"""What one lift does on one tick. The box holds the cells that it covers meanwhile."""
_SELECTION = np.dtype([(name, np.int32) for name in ("first", "stop", *_BOX)])
_FAR = 1 << 20


class Lifts(NamedTuple):
    movers: Movers
    motions: NDArray[np.void]
    selection: NDArray[np.void]
    """One record: the range of `motions` that `step` sees, in the order of the lifts, and a box
    round the cells in which `step` has looked for a lift."""


def lifts_of(level: Level, character_speed: int) -> Lifts:
    """With every lift as it is on the first tick."""
    lifts = Lifts(
        movers_of(level.lifts), np.zeros(len(level.lifts), MOTION), np.zeros(1, _SELECTION)
    )
    set_tick(lifts, character_speed, 1)
    return lifts


def set_tick(lifts: Lifts, character_speed: int, tick: int) -> None:
    for index, lift in enumerate(lifts.movers.records):
        lifts.motions[index] = index, *entries_during(lift, character_speed, tick), 0, 0, 0, 0
    select(lifts, 0, len(lifts.movers.records))


@inlined
def select(lifts: Lifts, first: int, stop: int) -> None:
    lifts.selection[0]["first"], lifts.selection[0]["stop"] = first, stop


@inlined
def forget_looks(lifts: Lifts) -> None:
    box = lifts.selection[0]
    box["left"], box["top"], box["right"], box["bottom"] = _FAR, _FAR, -_FAR, -_FAR


@inlined
def has_looked(lifts: Lifts) -> bool:
    return bool(lifts.selection[0]["left"] != _FAR)


@inlined
def could_be_seen(lifts: Lifts, first: int, stop: int) -> bool:
    """Whether any of these motions comes where `step` has looked. If not, they change nothing."""
    box = lifts.selection[0]
    for index in range(first, stop):
        motion = lifts.motions[index]
        beside = motion["right"] < box["left"] or motion["left"] > box["right"]
        if not (beside or motion["bottom"] < box["top"] or motion["top"] > box["bottom"]):
            return True
    return False


@inlined
def note_look(lifts: Lifts, x: int, y: int, width: int) -> None:
    """Note a look under the feet of a body at (x, y)."""
    box = lifts.selection[0]
    box["left"], box["right"] = min(box["left"], x), max(box["right"], x + width - 1)
    box["top"], box["bottom"] = min(box["top"], y + 1), max(box["bottom"], y + 1)


@rarely_called
def is_lift_below(lifts: Lifts, x: int, y: int, width: int, moved: bool) -> bool:
    """With the lifts where they begin the tick, or with `moved` where they end it."""
    note_look(lifts, x, y, width)
    for index in range(lifts.selection[0]["first"], lifts.selection[0]["stop"]):
        motion = lifts.motions[index]
        lift = lifts.movers.records[motion["lift"]]
        entry = motion["entry"] + motion["steps"] * moved
        if is_below(lift, position_of(lifts.movers, lift, entry), x, y, width):
            return True
    return False


@inlined
def is_below(lift: Any, position: tuple[int, int], x: int, y: int, width: int) -> bool:
    """Whether a lift at this position has a cell directly below a foot."""
    column, row = position
    return bool(row == y + 1 and column != ABSENT and -lift["width"] < column - x < width)
