"""Turns a shooter into its shot: a spiky enemy that restarts."""

import math

from solver_core.formats.importer.items import Item
from solver_core.formats.importer.movers import in_tenths
from solver_core.formats.maps.draft import Draft
from solver_core.formats.maps.properties import (
    any_on,
    in_cells,
    in_seconds,
    number_of,
    values_of,
)
from solver_core.formats.maps.vocabulary import words
from solver_core.model import Cell, Enemy, limits

_REACH, _SPEED, _INTERVAL = 12, 4, 3
"""In cells and seconds, where nothing says."""
_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_SIDES = {side: side for side in _STEPS} | {
    "west": "left",
    "east": "right",
    "north": "up",
    "top": "up",
    "south": "down",
    "bottom": "down",
}


def place_shooter(draft: Draft, item: Item, cell_pixels: float) -> None:
    given, properties = item.settings, item.obj.properties
    length = number_of(properties, "dist distance range")
    reach = given.range or (math.ceil(in_cells(abs(length), cell_pixels)) if length else _REACH)
    flights = {side: _flight(draft, item, step, reach) for side, step in _STEPS.items()}
    if not (side := given.direction or _direction(item)):
        side = max(("left", "right"), key=lambda it: len(flights[it]))
        draft.note("shooters with no direction fire toward the more open side", item.label)
    if not (flight := flights[side]):
        draft.note("shooters that face a wall are left out", item.label)
        return
    speed = in_tenths(given.speed or item.obj.speed or _SPEED)
    seconds = abs(number_of(properties, "interval cooldown delay period") or _INTERVAL)
    seconds = given.interval or in_seconds(seconds)
    gone = min(max(round(seconds * speed) - len(flight), 1), limits.MAX_DELAY)
    item.add(draft, Enemy(flight[0], flight[-1], speed, True, repeat="restart", gone=gone))
    rhythm = (
        f"one straight shot of {speed:g} cells a second every {(len(flight) + gone) / speed:.2g} s"
    )
    draft.note(f"shooters fire {rhythm}, wherever the player is", item.label)


def _direction(item: Item) -> str | None:
    properties = item.obj.properties
    for value in values_of(properties, "dir direction facing"):
        if named := sorted(words(str(value)) & _SIDES.keys()):
            return _SIDES[named[0]]
        if str(value).removesuffix(".0") in ("1", "-1"):
            return "left" if str(value).startswith("-") else "right"
    if values_of(properties, flips := "reverse reversed flip flipped"):
        return "left" if any_on(properties, flips) else "right"
    named = sorted(words(item.label) & _STEPS.keys())
    return named[0] if named else None


def _flight(draft: Draft, item: Item, step: Cell, reach: int) -> list[Cell]:
    """From beside its body, as far as a wall."""
    (x, y), body = item.obj.shape.centre, item.block
    if step[0] and item.obj.shape.size == (0, 0):
        x, y = draft.lifted((x, y))
    cells: list[Cell] = []
    while len(cells) < reach and draft.contains(cell := (x := x + step[0], y := y + step[1])):
        if not body.covers(cell):
            if draft.is_wall(cell):
                break
            cells.append(cell)
    return cells
