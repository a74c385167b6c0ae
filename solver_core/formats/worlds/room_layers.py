"""Moves a room's layers onto the grid of its world."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import floor

import numpy as np

from solver_core.formats.maps.shapes import Outline, Shape, view_of
from solver_core.formats.maps.source_map import Grid, MapLayer, MapObject, PlacedRoom
from solver_core.formats.maps.transform import Transform
from solver_core.model import Rect
from solver_core.model.editing.shapes import overlap

_WHOLE_CELL = Outline(Shape.box(0, 0, 1, 1))


def layers_in_world(placed: PlacedRoom) -> Iterator[MapLayer]:
    """What lies past the room's edges is cut off, or it would land in a neighbour."""
    room, source_map, (across, down) = placed
    frame = Rect(0, 0, source_map.width, source_map.height)
    scaling = Transform().scaled(float(across), float(down))
    for layer in source_map.layers:
        grids = [inside for grid in layer.grids if (inside := _cropped_grid(grid, frame))]
        objects = [kept for it in layer.objects if (kept := _cropped_object(it, frame))]
        if across != 1 or down != 1:
            grids = [part for grid in grids for part in _scaled(grid, across, down)]
            objects = [it.transformed(scaling) for it in objects]
        yield replace(layer, grids=grids, objects=objects).moved(room.area.x, room.area.y)


def _cropped_grid(grid: Grid, frame: Rect) -> Grid | None:
    if not (block := overlap(grid.area, frame)):
        return None
    return replace(grid, cells=view_of(grid.cells, block, grid.corner), corner=(block.x, block.y))


def _cropped_object(obj: MapObject, frame: Rect) -> MapObject | None:
    left, top, right, bottom = obj.shape.bounds
    is_area = obj.shape.closed and left < right and top < bottom
    inside = min(right, frame.width) - max(left, 0), min(bottom, frame.height) - max(top, 0)
    if min(inside) < 0 or (is_area and min(inside) == 0):
        return None
    if obj.sprite or not is_area or obj.shape.sloped:
        return obj
    points = tuple(
        (min(max(x, 0), frame.width), min(max(y, 0), frame.height)) for x, y in obj.shape.points
    )
    return replace(obj, shape=replace(obj.shape, points=points))


def _scaled(grid: Grid, across: Fraction, down: Fraction) -> Iterator[Grid]:
    """One grid for each set of tiles that start at the same fraction of a new cell."""
    outlines = grid.outlines or [_WHOLE_CELL] * len(grid.symbols)
    height, width = grid.cells.shape
    for row, column in product(
        range(min(down.denominator, height)), range(min(across.denominator, width))
    ):
        tiles = grid.cells[row :: down.denominator, column :: across.denominator]
        if (tiles >= 0).any():
            steps = down.numerator, across.numerator
            cells = np.full((np.array(tiles.shape) - 1) * steps + 1, -1, np.int32)
            cells[:: steps[0], :: steps[1]] = tiles
            x, y = (grid.corner[0] + column) * across, (grid.corner[1] + row) * down
            to_cell = Transform(float(across), 0, 0, float(down), float(x % 1), float(y % 1))
            scaled = [it.transformed(to_cell) for it in outlines]
            yield replace(grid, cells=cells, corner=(floor(x), floor(y)), outlines=scaled)
