"""Ties the cells and the pictures of a source to the things that a mapping can name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.formats.importer.items import Item, ResolvedLayer
from solver_core.formats.maps.artwork import CutoutLayer
from solver_core.formats.maps.meanings import MappingKey, Meaning
from solver_core.formats.maps.shapes import view_of
from solver_core.formats.maps.source_map import OWN_CELL, Grid
from solver_core.model import Cell, Rect
from solver_core.model.editing.shapes import overlap

MEANINGS = tuple(Meaning)
"""Arrays of meanings hold indices into this. The first is `EMPTY`."""
_NEAR = 0.01


class SourceItem(NamedTuple):
    """A tile, a value or an object, and its layer."""

    key: MappingKey
    label: str
    meaning: Meaning
    layer: MappingKey | None
    layer_meaning: Meaning
    item: Item | None = None
    """For an object."""


def items_at(layers: Sequence[ResolvedLayer], cell: Cell) -> list[SourceItem]:
    """From front to back, on hidden layers too."""
    found = []
    for layer, of_layer, meanings, objects in layers:
        for grid, own in zip(layer.grids, meanings, strict=True):
            for index in _symbols_over(grid, cell):
                symbol = grid.symbols[index]
                found.append(SourceItem(symbol.key, symbol.label, own[index], layer.key, of_layer))
        found += (
            SourceItem(it.obj.symbol.key, it.label, it.meaning, layer.key, of_layer, it)
            for it in objects
            if it.block.covers(cell) and (it.obj.sprite or it.obj.shape.blocks(Rect(*cell, 1, 1)))
        )
    return found[::-1]


def _symbols_over(grid: Grid, cell: Cell) -> Iterator[int]:
    frames = [it.frame.frame() for it in grid.outlines] or [OWN_CELL] * len(grid.symbols)
    for index, (x, y, width, height) in enumerate(frames):
        right, bottom = cell[0] - grid.corner[0] - x + 1, cell[1] - grid.corner[1] - y + 1
        rows = slice(max(bottom - height, 0), max(bottom, 0))
        if index in grid.cells[rows, max(right - width, 0) : max(right, 0)]:
            yield index


class MeaningFinder:
    """Finds what a picture stands for: whatever its own layer holds at its place."""

    def __init__(self, layers: Sequence[ResolvedLayer], area: Rect) -> None:
        self._area = area
        self._layers: defaultdict[MappingKey | None, list[ResolvedLayer]] = defaultdict(list)
        self._objects: defaultdict[tuple[MappingKey | None, Cell], list[Item]] = defaultdict(list)
        for it in layers:
            self._layers[it.layer.key].append(it)
            for item in it.objects:
                self._objects[it.layer.key, item.obj.shape.centre].append(item)

    def meanings(self, layer: CutoutLayer) -> NDArray[np.uint8]:
        if layer.of_objects:
            found = [self._of_object(layer.key, x, y) for x, y in layer.places.tolist()]
            return np.array([MEANINGS.index(it) for it in found], np.uint8)
        cells = self._cells(layer.key)
        # A tile of a coarser grid is held by the cell at its top left.
        corners = np.array([it.bounds[:2] for it in layer.cutouts])
        corners = np.where(corners <= -1, corners + 0.5, 0)[layer.which]
        here, at_corner = (_at(cells, it) for it in (layer.places, layer.places + corners))
        return np.where(here, here, at_corner)

    def _of_object(self, key: MappingKey | None, x: float, y: float) -> Meaning:
        cells = {
            (int((x + a) // 1), int((y + b) // 1)) for a in (-_NEAR, _NEAR) for b in (-_NEAR, _NEAR)
        }
        near = [it for cell in cells for it in self._objects.get((key, cell), ())]
        best = min(
            near, key=lambda it: np.hypot(*np.subtract(it.obj.shape.middle, (x, y))), default=None
        )
        return best.meaning if best else Meaning.EMPTY

    def _cells(self, key: MappingKey | None) -> NDArray[np.uint8]:
        cells = np.zeros((self._area.height, self._area.width), np.uint8)
        for it in self._layers[key]:
            for grid, meanings in zip(it.layer.grids, it.symbols, strict=True):
                if block := overlap(grid.area, self._area):
                    codes = np.array([*map(MEANINGS.index, meanings), 0], np.uint8)
                    own = codes[view_of(grid.cells, block, grid.corner)]
                    np.copyto(view_of(cells, block), own, where=own > 0)
        return cells


def _at(cells: NDArray[np.uint8], places: NDArray[np.float64]) -> NDArray[np.uint8]:
    x, y = np.floor(places).astype(np.intp).T
    found: NDArray[np.uint8] = cells[y.clip(0, len(cells) - 1), x.clip(0, cells.shape[1] - 1)]
    return found
