"""Giving a checkpoint its keys and its place in the order of play."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from solver_core.model import KEYS, Cell, Character, Level, Rect


class RouteStop(NamedTuple):
    place: Cell
    keys: str
    """Those held at the start of the tick."""


def route_stops(
    level: Level, character: Character, tracks: Iterable[Sequence[Cell]]
) -> list[RouteStop]:
    """Each place that a play enters, given its track in each tick."""
    stops: list[RouteStop] = []
    touched: set[str] = set()
    for track in tracks:
        keys = "".join(key for key in KEYS if key in touched)
        for x, y in track:
            stops.append(RouteStop((x, y), keys))
            body = Rect(x, y + 1 - character.height, character.width, character.height)
            touched.update(map(level.tile, body.cells()))
    return stops


def fitted_checkpoint(level: Level, index: int, stops: Sequence[RouteStop]) -> Level:
    """Take the checkpoint's keys and order from where the route first comes closest to it."""

    def closest(cell: Cell, keys: str = "") -> int:
        def remoteness(stop: int) -> tuple[bool, float]:
            return not set(keys) <= set(stops[stop].keys), math.dist(stops[stop].place, cell)

        return min(range(len(stops)), key=remoteness)

    others = list(level.checkpoints)
    checkpoint = others.pop(index)
    stop = closest(checkpoint.at)
    later = (n for n, other in enumerate(others) if closest(other.at, other.keys) > stop)
    others.insert(next(later, len(others)), replace(checkpoint, keys=stops[stop].keys))
    return replace(level, checkpoints=tuple(others))


def reordered_checkpoint(level: Level, index: int, new_index: int) -> Level:
    checkpoints = list(level.checkpoints)
    checkpoints.insert(new_index, checkpoints.pop(index))
    return replace(level, checkpoints=tuple(checkpoints))
