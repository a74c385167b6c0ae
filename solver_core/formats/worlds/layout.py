"""Lays a world's rooms out on one grid."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from solver_core.errors import InvalidValueError
from solver_core.formats.maps.room_place import RoomPlace
from solver_core.formats.maps.shapes import nearest
from solver_core.formats.maps.source_map import PlacedRoom, SourceMap
from solver_core.formats.worlds.filling import PIT_DEPTH
from solver_core.model import Cell, Rect, Room, limits
from solver_core.model.editing.shapes import around
from solver_core.phrasing import listed

TOO_LARGE_ADVICE = "import its rooms as separate levels"
_ROWS_BETWEEN_DEPTHS = PIT_DEPTH + 1

ReadRoom = tuple[RoomPlace, SourceMap]


class WorldLayout(NamedTuple):
    rooms: list[PlacedRoom]
    width: int
    height: int
    cell_size: tuple[int, int]
    origin: Cell
    """Of the first depth, so that a mapping's cells stay put when the world grows."""
    notes: list[str]


def lay_out_rooms(rooms: Sequence[ReadRoom]) -> WorldLayout:
    """Each depth gets a band of rows to itself, since rooms of different depths never touch."""
    cell = _commonest([it.cell_size for _, it in rooms])
    # The grid follows most of the rooms, wherever the world's own origin is.
    phases = [(place.x % cell[0], place.y % cell[1]) for place, _ in rooms]
    phase = _commonest(phases)
    areas = [_area(*room, cell, phase) for room in rooms]
    depths = sorted({place.depth for place, _ in rooms})
    shifts, width, top = {}, 0, 0
    for depth in depths:
        band = around([it for it, room in zip(areas, rooms, strict=True) if room[0].depth == depth])
        shifts[depth] = -band.x, top - band.y
        width, top = max(width, band.width), top + band.height + _ROWS_BETWEEN_DEPTHS
    height = top - _ROWS_BETWEEN_DEPTHS
    try:
        limits.require_size(width, height)
    except InvalidValueError as error:
        size = f"{width:,}×{height:,}"
        raise InvalidValueError(f"joined, it is {size}: {error}; {TOO_LARGE_ADVICE}") from None

    placed = []
    for (place, source_map), area in zip(rooms, areas, strict=True):
        across, down = shifts[place.depth]
        room = Room(place.id, source_map.name, area._replace(x=area.x + across, y=area.y + down))
        placed.append(PlacedRoom(room, source_map, _scale(source_map, cell)))
    notes = []
    if names := [it.name for _, it in rooms if it.cell_size != cell]:
        notes.append(f"scaled to the other rooms' cells of {cell[0]}×{cell[1]}: {listed(names)}")
    if names := [it.name for (_, it), own in zip(rooms, phases, strict=True) if own != phase]:
        notes.append(f"off the other rooms' grid, and moved to the nearest cell: {listed(names)}")
    if len(depths) > 1:
        notes.append(f"the depths {listed(map(str, depths))} lie one below the other")
    across, down = shifts[depths[0]]
    return WorldLayout(placed, width, height, cell, (-across, -down), notes)


def isolated(rooms: Sequence[ReadRoom]) -> list[SourceMap]:
    """The maps that touch no other."""
    boxes = [_area(*room, (1, 1), (0, 0)) for room in rooms]

    def touch(a: Rect, b: Rect) -> bool:
        return -b.width <= b.x - a.x <= a.width and -b.height <= b.y - a.y <= a.height

    return [
        source_map
        for (_, source_map), box in zip(rooms, boxes, strict=True)
        if not any(touch(box, other) for other in boxes if other is not box)
    ]


def _commonest(pairs: Sequence[tuple[int, int]]) -> tuple[int, int]:
    return Counter(pairs).most_common(1)[0][0]


def _scale(source_map: SourceMap, cell: tuple[int, int]) -> tuple[Fraction, Fraction]:
    own = source_map.cell_size
    return Fraction(own[0], cell[0]), Fraction(own[1], cell[1])


def _area(
    place: RoomPlace, source_map: SourceMap, cell: tuple[int, int], phase: tuple[int, int]
) -> Rect:
    """Sizes round up, so that rooms which touch in the world never have a gap between them."""
    across, down = _scale(source_map, cell)
    return Rect(
        nearest((place.x - phase[0]) / cell[0] + source_map.origin[0] * across),
        nearest((place.y - phase[1]) / cell[1] + source_map.origin[1] * down),
        ceil(source_map.width * across),
        ceil(source_map.height * down),
    )
