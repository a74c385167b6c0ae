"""Entering places one at a time, and what cuts a move short: the pit, a goal or a portal."""

from typing import NamedTuple

from solver_core.movement.collision import (
    BLOCKED,
    GOAL,
    HARMFUL,
    IN_PIT,
    STOMPABLE,
    TOUCH_PORTAL,
    WENT_THROUGH,
)
from solver_core.movement.state import State
from solver_core.movement.tracks import extended
from solver_core.movement.world import Place, World, has, place_at
from solver_core.runtime.compiled import inlined, rarely_called

ENDED = GOAL | IN_PIT
CUT_SHORT = ENDED | WENT_THROUGH


class PartialMove(NamedTuple):
    """A move as far as it has got."""

    place: Place
    track: int
    touched: int
    """The flags of all the track's places. `STOMPABLE` only from those entered by falling."""


@inlined
def neighbour(world: World, state: State, now: PartialMove, right: int, down: int) -> Place:
    return place_at(world, state.keys, now.place.x + right, now.place.y + down)


@inlined
def enter(world: World, state: State, now: PartialMove, place: Place, falling: bool) -> PartialMove:
    now = with_place(world, state, now, place, falling)
    if place.flags & (TOUCH_PORTAL | ENDED) == TOUCH_PORTAL:
        return through_portal(world, state, now, True)
    return now


@inlined
def with_place(
    world: World, state: State, now: PartialMove, place: Place, falling: bool
) -> PartialMove:
    """The move with one more place on its track."""
    track = extended(world.tracks, now.track, place.x - state.x, place.y - state.y, falling)
    touched = now.touched | place.flags & ~(HARMFUL if falling else HARMFUL | STOMPABLE)
    if not touched & HARMFUL and has(world, place, HARMFUL):  # More harm would change nothing.
        touched |= HARMFUL
    return PartialMove(place, track, touched)


@rarely_called
def through_portal(world: World, state: State, now: PartialMove, touch: bool) -> PartialMove:
    """Go through the first portal of this kind that the body is on and can use, if there is one."""
    for portal in world.portals:
        x, y = int(portal["x"]), int(portal["y"])
        if portal["touch"] != touch or not _covers(world, now.place.x, now.place.y, x, y):
            continue
        if touch and _covers(world, state.x, state.y, x, y):
            continue
        exit_ = place_at(world, state.keys, int(portal["to_x"]), int(portal["to_y"]))
        if not has(world, exit_, BLOCKED):
            place, track, touched = with_place(world, state, now, exit_, False)
            return PartialMove(place, track, touched | WENT_THROUGH)
    return now


@inlined
def _covers(world: World, left: int, feet: int, x: int, y: int) -> bool:
    return 0 <= x - left < world.body.width and 0 <= feet - y < world.body.height
