"""Reads and writes the cells of LDtk's IntGrid and tile layers, by their numbers in the layer."""

from collections import defaultdict
from collections.abc import Mapping
from heapq import merge

import numpy as np
from numpy.typing import NDArray

from solver_core.formats.ldtk import records
from solver_core.formats.ldtk.editing.rules import Sheet
from solver_core.formats.ldtk.layers import int_grid_values
from solver_core.formats.maps.records import Json, validate

Stack = tuple[tuple[int, int], ...]
"""The id and the flips of each tile in a cell, from the bottom up."""


def values_of(layer: Json) -> NDArray[np.int64]:
    return int_grid_values(validate(layer | {"autoLayerTiles": []}, records.LdtkLayer))


def stacks_of(layer: Json) -> dict[int, Stack]:
    stacks: defaultdict[int, Stack] = defaultdict(tuple)
    for tile in layer.get("gridTiles") or ():
        stacks[_cell_of(tile, layer)] += ((tile.get("t", 0), tile.get("f", 0)),)
    return dict(stacks)


def write_values(layer: Json, values: Mapping[int, int]) -> None:
    """Files of LDtk 0.8 and 0.9 may hold the values twice."""
    if csv := layer.get("intGridCsv"):
        layer["intGridCsv"] = [values.get(cell, it) for cell, it in enumerate(csv)]
    if layer.get("intGrid") is not None:
        kept = (it for it in layer["intGrid"] if it["coordId"] not in values)
        fresh = ({"coordId": cell, "v": it - 1} for cell, it in sorted(values.items()) if it)
        layer["intGrid"] = list(merge(kept, fresh, key=lambda it: it["coordId"]))


def write_stacks(layer: Json, stacks: Mapping[int, Stack], sheet: Sheet, has_alpha: bool) -> None:
    kept = (it for it in layer.get("gridTiles") or () if _cell_of(it, layer) not in stacks)
    fresh = []
    for cell, stack in sorted(stacks.items()):
        y, x = (it * layer["__gridSize"] for it in divmod(cell, layer["__cWid"]))
        for tile, flips in stack:
            entry = {"px": [x, y], "src": sheet.source(tile), "f": flips, "t": tile, "d": [cell]}
            fresh.append(entry | {"a": 1} if has_alpha else entry)
    layer["gridTiles"] = list(merge(kept, fresh, key=lambda it: _cell_of(it, layer)))


def _cell_of(tile: Json, layer: Json) -> int:
    x, y = (int(it) // layer["__gridSize"] for it in tile["px"])
    return int(y * layer["__cWid"] + x)
