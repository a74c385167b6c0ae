"""Fits an object's way, size and speed to the grid, as the route of an enemy or a lift."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import TypeVar

from solver_core.formats.importer.items import Item
from solver_core.formats.maps.draft import Draft
from solver_core.formats.maps.properties import in_seconds, number_of
from solver_core.formats.maps.routes import LINE_SECONDS, WAITS, pace_of
from solver_core.formats.maps.shapes import SLACK, nearest
from solver_core.formats.maps.transform import Point
from solver_core.model import Cell, Mover, limits

_Mover = TypeVar("_Mover", bound=Mover)
_LONGEST_PHASED = 2_000


def way_of(item: Item) -> Sequence[Point]:
    """The points that its centre passes, as the mapping, its properties or its line give them."""
    obj = item.obj
    if item.settings.route is not None:
        x, y = obj.shape.middle
        return [(x, y), *((x + across, y + down) for across, down in item.settings.route)]
    return obj.patrol or (() if obj.shape.closed else obj.shape.points)


def way_along(item: Item, width: int, height: int) -> Sequence[Point]:
    """For a rectangle that is a track: the way of a body of this size that stays inside it."""
    (x, y), (across, down) = item.obj.shape.middle, item.obj.shape.size
    if across >= down:
        reach = max(across - width, 0) / 2
        return (x - reach, y), (x + reach, y)
    reach = max(down - height, 0) / 2
    return (x, y - reach), (x, y + reach)


def body_size(item: Item) -> tuple[int, int]:
    """Rounded down, as a picture is larger than what it hurts with."""
    sizes = item.obj.shape.size if item.obj.shape.closed else (1, 1)
    width, height = (max(math.floor(it + SLACK), 1) for it in sizes)
    return min(width, limits.MAX_MOVER_WIDTH), min(height, limits.MAX_MOVER_HEIGHT)


def on_route(
    draft: Draft, item: Item, body: _Mover, cells: Sequence[Cell], starts_placed: bool = True
) -> _Mover:
    """`body`, whose speed is the default, sent along these cells with the item's timing.

    With `starts_placed`, a play begins with it at the cell of its route nearest to `body.at`.
    """
    obj, given = item.obj, item.settings
    if not all(map(draft.contains, cells)):
        draft.note("routes were cut at the level's edge", item.label)
    stops = [cell for cell, _ in groupby(map(draft.clamped, cells))]
    repeat = given.repeat or obj.repeat
    if len(stops) > 2 and stops[0] == stops[-1] and not given.repeat:
        stops, repeat = stops[:-1], "loop"
    if len(inner := stops[1:-1]) > limits.MAX_VIA_POINTS:
        inner = inner[:: math.ceil(len(inner) / limits.MAX_VIA_POINTS)]
        draft.note("long routes were simplified", item.label)
    mover = replace(body, at=stops[0], via=tuple(inner), to=stops[-1], repeat=repeat)
    mover = replace(mover, speed=_speed(draft, item, mover))
    wait = given.wait if given.wait is not None else _wait(item)
    mover = replace(mover, wait=min(round(wait * mover.speed), limits.MAX_DELAY))
    if starts_placed and mover.at != body.at and mover.period <= _LONGEST_PHASED:
        entries = [(n, cell) for n, cell in enumerate(mover.cycle) if cell]
        order = entries[::-1] if obj.backward else entries
        mover = replace(mover, offset=min(order, key=lambda it: math.dist(it[1], body.at))[0])
    return mover


def _speed(draft: Draft, item: Item, mover: Mover) -> float:
    speed = item.obj.speed
    if item.obj.seconds:
        speed = (mover.period if mover.repeat == "loop" else mover.span) / item.obj.seconds
    if item.settings.speed is not None:
        speed = item.settings.speed
    if speed is None:
        if mover.span and not item.is_letter:
            note = f"the file gives no speed, so it is {mover.speed} cells a second"
            draft.note(note, item.label)
        return mover.speed
    if speed == item.obj.speed and pace_of(item.obj) and mover.span:
        draft.note(f"a speed of 1 is taken to ride its line in {LINE_SECONDS} seconds", item.label)
    elif speed == item.obj.speed == number_of(item.obj.properties, "speed") and mover.span:
        draft.note("a speed below 10 is taken to be in cells a second", item.label)
    if speed > limits.MAX_ENEMY_SPEED:
        draft.warn(f"speeds were cut to {limits.MAX_ENEMY_SPEED} cells a second", item.label)
    return in_tenths(speed)


def in_tenths(speed: float) -> float:
    return speed and min(max(nearest(speed * 10), 1) / 10, limits.MAX_ENEMY_SPEED)


def _wait(item: Item) -> float:
    wait = max(number_of(item.obj.properties, WAITS) or 0, 0)
    return 0 if item.obj.exact else in_seconds(wait)
