"""Adds and removes the rows and columns of a finite Tiled map."""

import math
from bisect import bisect_right
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from solver_core.formats.maps.editable import Resizing, tidy
from solver_core.formats.tiled import records, tile_data
from solver_core.formats.tiled.editing.cells import laid_out
from solver_core.formats.tiled.editing.nodes import Node
from solver_core.formats.tiled.nesting import NestedLayer, chunks_of


def resize(
    root: Node, map_: records.TiledMap, layers: Sequence[NestedLayer], change: Resizing
) -> None:
    """Objects move with their cells, and those in removed cells stay at the cut."""
    sized, grid = [root], (map_.tilewidth, map_.tileheight)
    for node, nested in zip(root.layers(), layers, strict=True):
        layer, offset = nested.layer, nested.offset(grid)
        for chunk in chunks_of(layer, map_):
            gids = tile_data.decode(chunk.data, layer, chunk.width, chunk.height)
            gids = _spliced(_spliced(gids, change.rows).T, change.columns).T
            node.set_data(laid_out(gids, layer, chunk.data))
            sized.append(node)
        for child, obj in zip(node.children("object"), layer.objects, strict=True):
            # A tile object stands on its position, so it belongs to the row above that.
            places = obj.x + offset[0], obj.y + offset[1] - bool(obj.gid)
            for key, place, cell, origins in zip("xy", places, grid, change, strict=True):
                if shift := _shift(math.floor(place / cell), origins):
                    child.set(key, tidy(getattr(obj, key) + shift * cell))
    for node in sized:
        node.set("width", len(change.columns))
        node.set("height", len(change.rows))


def _spliced(gids: NDArray[np.int64], origins: Sequence[int]) -> NDArray[np.int64]:
    """A new row goes on with whatever is the same in the rows on both sides of it."""
    lines, old = (
        np.array(origins),
        np.pad(gids, ((0, max(max(origins) + 1 - len(gids), 0)), (0, 0))),
    )
    above = np.maximum.accumulate(lines).clip(0, max(len(old) - 2, 0))
    runs = np.where(old[above] == old.take(above + 1, 0, mode="clip"), old[above], 0)
    return np.where((lines >= 0)[:, None], old[lines], runs)


def _shift(line: int, origins: Sequence[int]) -> int:
    kept = [(old, new) for new, old in enumerate(origins) if old >= 0]
    old, new = kept[max(bisect_right(kept, (line, math.inf)) - 1, 0)]
    return new - old if line <= old or (old, new) == kept[-1] else new + 1 - line
