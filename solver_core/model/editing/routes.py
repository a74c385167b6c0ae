"""The presets of movers, and edits to the points of a route."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from solver_core.model import FLOORS, Cell, Enemy, Level, Lift, Mover
from solver_core.model.editing.placing import LONGEST_PATROL, patrol_end, shifted, surfaced
from solver_core.model.editing.shapes import clamped

_HERE = (0, 0)


class MoverPreset(NamedTuple):
    label: str
    help: str
    mover: Mover
    """Its settings, and its route from (0, 0)."""


PATROL = MoverPreset("Patrol", "An enemy that walks to and fro", Enemy(_HERE, _HERE))
SAW = MoverPreset(
    "Saw",
    "A spiky enemy on a loop",
    Enemy(_HERE, (0, -3), 4, spiky=True, via=((3, 0), (3, -3)), repeat="loop"),
)
CANNON = MoverPreset(
    "Cannon",
    "A shot that flies its route, vanishes and is fired again",
    Enemy(_HERE, _HERE, 6, repeat="restart", gone=6),
)
TIMED_SPIKES = MoverPreset(
    "Timed spikes",
    "Spikes that come and go",
    Enemy(_HERE, _HERE, spiky=True, repeat="restart", wait=1, gone=3),
)
LIFT = MoverPreset("Lift", "A platform that carries its riders", Lift(_HERE, (5, 0), width=3))
BLINKING = MoverPreset(
    "Blinking platform",
    "A platform that comes and goes",
    Lift(_HERE, _HERE, repeat="restart", wait=3, gone=2, width=2),
)
PRESETS = (PATROL, SAW, CANNON, TIMED_SPIKES, LIFT, BLINKING)


def preset_of(mover: Mover) -> MoverPreset:
    """The one that it is most like."""
    if not isinstance(mover, Enemy):
        return BLINKING if mover.repeat == "restart" and not mover.span else LIFT
    if mover.repeat == "restart":
        return CANNON if mover.span else TIMED_SPIKES
    return SAW if mover.repeat == "loop" and mover.spiky else PATROL


def placed_mover(level: Level, preset: MoverPreset, like: Mover, cell: Cell) -> Mover:
    """A mover with the settings of `like`, on the preset's route from `cell`."""
    like = replace(like, extra={})
    if preset is CANNON:
        return with_points(like, (cell, _shot_end(level, cell)))
    if preset in (PATROL, TIMED_SPIKES):
        cell = surfaced(level, cell)
        return with_points(like, (cell, patrol_end(level, cell) if preset is PATROL else cell))
    return with_points(like, preset.mover.moved(*cell).mapped(partial(clamped, level)).points)


def moved_mover(level: Level, mover: Mover, cell: Cell) -> Mover:
    """An automatic patrol is fitted to the new floor. Any other route moves with the mover."""
    if preset_of(mover) is PATROL and mover.points == (mover.at, patrol_end(level, mover.at)):
        return with_points(mover, (cell, patrol_end(level, cell)))
    return shifted(level, mover, cell)


def with_points(mover: Mover, points: Sequence[Cell]) -> Mover:
    """With a single point, it stays in one place."""
    return replace(mover, at=points[0], via=tuple(points[1:-1]), to=points[-1])


def _shot_end(level: Level, cell: Cell) -> Cell:
    """Leftward, at a player who comes from the left, unless a wall is close on that side."""
    x, y = cell

    def reach(step: int) -> int:
        ahead = ((x + n * step, y) for n in range(1, LONGEST_PATROL + 1))
        free = (level.contains(each) and level.tile(each) not in FLOORS for each in ahead)
        return next((n for n, is_free in enumerate(free) if not is_free), LONGEST_PATROL)

    return (x - reach(-1) if reach(-1) >= min(reach(1), 3) else x + reach(1)), y
