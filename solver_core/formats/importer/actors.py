"""Puts starts and enemies on finished terrain."""

import math

from solver_core.formats.maps.draft import Draft
from solver_core.formats.maps.meanings import Meaning
from solver_core.formats.maps.source_map import MapObject
from solver_core.model import Cell, Enemy

WALKER_REACH, WALKER_SPEED = 6, 2
WINGED_REACH, WINGED_SPEED = 3, 4
_TALLEST = 3
_MAX_SINK = 2
"""How far a sprite may overlap the floor, in cells, and still count as standing on it."""

OUTSIDE = "left out, being outside the level"


def place_start(draft: Draft, obj: MapObject) -> None:
    if obj.character in draft.starts or (draft.start and not obj.character):
        draft.note("only the first start is used; left out", obj.symbol.label)
        return
    cell = obj.shape.feet
    if not obj.exact:
        cell = _lifted(draft, draft.clamped(cell))
    cell = draft.clamped(cell)
    if abs(cell[0] - obj.shape.feet[0]) + abs(cell[1] - obj.shape.feet[1]) > 1:
        draft.note(f"the start was moved from {list(obj.shape.feet)} to {list(cell)}")
    if obj.sprite and (tall := obj.shape.frame().height) > _TALLEST:
        draft.note(f"its player is {tall} cells tall, so jumps here may be too short for it")
    if obj.character:
        draft.starts[obj.character] = cell
    else:
        draft.start = cell


def place_enemy(draft: Draft, obj: MapObject, meaning: Meaning) -> None:
    winged = meaning in (Meaning.WINGED, Meaning.SPIKY_WINGED)
    spiky = meaning not in (Meaning.WALKER, Meaning.WINGED)
    speed = obj.speed if obj.speed is not None else WINGED_SPEED if winged else WALKER_SPEED
    route = _given_route(draft, obj) or _guessed_route(draft, obj, winged)
    if route:
        draft.enemies.append(Enemy(*route, speed, spiky))


def _given_route(draft: Draft, obj: MapObject) -> tuple[Cell, Cell] | None:
    stops = [(math.floor(x), math.floor(y)) for x, y in obj.patrol]
    if obj.shape.closed:
        at = obj.shape.feet
    else:
        at, *along = [(math.floor(x), math.floor(y)) for x, y in obj.shape.points]
        stops += along
    if not stops or not any(map(draft.contains, (at, *stops))):
        return None
    to = max(stops, key=lambda stop: math.dist(stop, at))
    straight = (to[0], at[1]) if abs(to[0] - at[0]) >= abs(to[1] - at[1]) else (at[0], to[1])
    if straight != to or len(set(stops) - {at}) > 1:
        draft.note("routes became one straight line", obj.symbol.label)
    return draft.clamped(at), draft.clamped(straight)


def _guessed_route(draft: Draft, obj: MapObject, winged: bool) -> tuple[Cell, Cell] | None:
    if not draft.contains(obj.shape.feet):
        draft.note(OUTSIDE, obj.symbol.label)
        return None
    x, y = _lifted(draft, obj.shape.feet)
    floor = next((row for row in range(y, draft.height) if draft.can_stand((x, row))), None)
    if floor is None:
        # In the game it falls. Kept in the air, it would be a false stepping stone.
        draft.note("enemies with no floor below are left out", obj.symbol.label)
        return None
    at = (x, floor)
    if winged:
        draft.note(f"enemies fly {WINGED_REACH} cells up from the floor", obj.symbol.label)
        return at, (x, max(floor - WINGED_REACH, 0))
    draft.note(f"enemies patrol up to {WALKER_REACH} cells of their floor", obj.symbol.label)
    to = _walked(draft, at, -1)
    return at, to if to != at else _walked(draft, at, 1)


def _walked(draft: Draft, at: Cell, step: int) -> Cell:
    x, y = at
    while abs(x - at[0]) < WALKER_REACH and draft.can_stand((x + step, y)):
        x += step
    return x, y


def _lifted(draft: Draft, cell: Cell) -> Cell:
    x, y = cell
    rows = range(y, max(y - _MAX_SINK, 0) - 1, -1)
    return next(((x, row) for row in rows if not draft.is_wall((x, row))), cell)
