"""The rooms of a level that joins a world's maps."""

from collections.abc import Iterable
from dataclasses import dataclass

from solver_core.model.grid import Cell, Rect


@dataclass(frozen=True, slots=True)
class Room:
    """A named block of a level. No figure depends on it."""

    id: str
    """Which map of the world it is: an LDtk level's uid, or a Tiled map's relative path."""
    name: str
    area: Rect
    """It may overlap others, and may overhang a level that an older Leapcount has resized."""


def in_order_of_precedence(rooms: Iterable[Room]) -> list[Room]:
    """Where rooms overlap, a cell belongs to the smallest, and then to the first."""
    return sorted(rooms, key=lambda room: room.area.width * room.area.height)


def room_at(rooms: Iterable[Room], cell: Cell) -> Room | None:
    return next(iter(in_order_of_precedence(it for it in rooms if it.area.covers(cell))), None)
