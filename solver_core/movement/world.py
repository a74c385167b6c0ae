"""A level as `step` sees it, and the one way in which `step` reads it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.model import Character, Level, Spring
from solver_core.movement.body import Body, body_of
from solver_core.movement.collision import (
    ON_SPRING,
    OVER_LIFT,
    SIDE,
    SUPPORTED,
    TOP,
    CollisionMap,
    build_collision_map,
    flags_at,
)
from solver_core.movement.legs import WHOLE_LEVEL, Leg
from solver_core.movement.lifts import Lifts, is_lift_below, lifts_of
from solver_core.movement.movers import require_short_routes
from solver_core.movement.tracks import TrackTable
from solver_core.runtime.compiled import inlined

PORTAL = np.dtype([(name, np.int64) for name in ("x", "y", "to_x", "to_y", "touch")])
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
    spring_heights: NDArray[np.uint8]
    """By row and column. Only the entries of spring tiles count."""
    portals: NDArray[np.void]
    lifts: Lifts
    tracks: TrackTable | None
    log: ReadLog | None
    """For repair, which needs to know the cells that a move depends on."""


class Place(NamedTuple):
    x: int
    y: int
    flags: int


def world_of(
    level: Level, character: Character, tracks: TrackTable | None = None, leg: Leg = WHOLE_LEVEL
) -> World:
    """With the lifts as they are on the first tick."""
    require_short_routes((*level.enemies, *level.lifts))
    lifts = lifts_of(level, character.speed)
    heights = np.full((level.height, level.width), Spring.height, np.uint8)
    for spring in level.springs:
        heights[spring.at[::-1]] = spring.height
    portals = np.array([(*each.at, *each.to, each.touch) for each in level.portals], PORTAL)
    collision = build_collision_map(level, character, leg)
    return World(body_of(character), collision, heights, portals, lifts, tracks, None)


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
def is_supported(world: World, place: Place, lifts_moved: bool) -> bool:
    return has(world, place, SUPPORTED) or is_on_lift(world, place, lifts_moved)


@inlined
def is_on_lift(world: World, place: Place, lifts_moved: bool) -> bool:
    """With the lifts where they begin the tick, or with `lifts_moved` where they end it."""
    if not place.flags & OVER_LIFT:
        return False
    return is_lift_below(world.lifts, place.x, place.y, world.body.width, lifts_moved)


@inlined
def spring_height(world: World, place: Place) -> int:
    """The greatest among the springs below the feet."""
    height, below = 0, place.y + 1
    for x in range(place.x, place.x + world.body.width):
        if world.collision.cells[0, below + TOP, x + SIDE] & ON_SPRING:
            height = max(height, int(world.spring_heights[below, x]))
    return height


@inlined
def _record(log: ReadLog | None, place: Place, flags: int, answer: bool) -> None:
    if log is not None:
        if log.size[0] < len(log.reads):
            read = log.reads[np.uint64(log.size[0])]
            read["x"], read["y"], read["flags"], read["answer"] = place.x, place.y, flags, answer
        log.size[0] += 1
