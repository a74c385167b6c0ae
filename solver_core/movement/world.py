"""A level as `step` sees it, and the one way in which `step` reads it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.model import Character, Level
from solver_core.movement.body import Body, body_of
from solver_core.movement.collision import CollisionMap, build_collision_map, flags_at
from solver_core.movement.tracks import TrackTable
from solver_core.runtime.compiled import inlined

READ = np.dtype([(name, np.int32) for name in ("x", "y", "flags", "answer")])
"""A question that `step` asked: whether the place (x, y) has any of these flags."""


class ReadLog(NamedTuple):
    reads: NDArray[np.void]
    size: NDArray[np.int64]
    """Its one entry is how many reads there were. It may be more than were kept."""


class World(NamedTuple):
    """One character on one level. `step` writes to it, so threads cannot share one."""

    body: Body
    collision: CollisionMap
    tracks: TrackTable | None
    log: ReadLog | None
    """For repair, which needs to know the cells that a move depends on."""


class Place(NamedTuple):
    x: int
    y: int
    flags: int


def world_of(level: Level, character: Character, tracks: TrackTable | None = None) -> World:
    return World(body_of(character), build_collision_map(level, character), tracks, None)


@inlined
def place_at(world: World, keys: int, x: int, y: int) -> Place:
    return Place(x, y, flags_at(world.collision, world.body, keys, x, y))


@inlined
def has(world: World, place: Place, flags: int) -> bool:
    """Whether a place has any of these flags. Test in no other way what a repair may change."""
    answer = place.flags & flags != 0
    _record(world.log, place, flags, answer)
    return answer


@inlined
def _record(log: ReadLog | None, place: Place, flags: int, answer: bool) -> None:
    if log is not None:
        if log.size[0] < len(log.reads):
            read = log.reads[np.uint64(log.size[0])]
            read["x"], read["y"], read["flags"], read["answer"] = place.x, place.y, flags, answer
        log.size[0] += 1
