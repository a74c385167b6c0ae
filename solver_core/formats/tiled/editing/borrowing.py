"""Gives a map a layer or a tileset that another map of its game has."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from solver_core.formats.tiled import records
from solver_core.formats.tiled.editing.cells import laid_out
from solver_core.formats.tiled.editing.nodes import Node
from solver_core.formats.tiled.nesting import chunks_of


def relative_name(file: Path, owner: Path) -> str:
    """How one file names another."""
    return Path(os.path.relpath(file, owner.parent)).as_posix()


def add_layer(
    root: Node,
    map_: records.TiledMap,
    model: Node,
    layer: records.TiledLayer,
    behind: Sequence[str],
) -> None:
    """An empty copy, in front of the layers with the names that are `behind` it in its own map."""
    node = model.copy()
    if layer.type == "objectgroup":
        node.set_children("object", [])
    elif map_.infinite:
        node.set_children("chunk", [])
    for chunk in () if map_.infinite else chunks_of(layer, map_):
        node.set_data(laid_out(np.zeros((map_.height, map_.width), np.int64), layer, chunk.data))
        node.set("width", map_.width)
        node.set("height", map_.height)
    if (id_ := root.get("nextlayerid")) is not None:
        node.set("id", int(id_))
        root.set("nextlayerid", int(id_) + 1)
    root.insert_layer(node, behind)
