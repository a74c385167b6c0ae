"""Writes cells into a tile layer, in the encoding and compression that it has."""

import base64
import gzip
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Mapping

import numpy as np
import zstandard
from numpy.typing import NDArray

from solver_core.formats.tiled import records, tile_data
from solver_core.formats.tiled.editing.nodes import Node
from solver_core.formats.tiled.nesting import chunks_of
from solver_core.model import Cell, Rect

_CHUNK_SIDE = 16
_COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    "": bytes,
    "zlib": zlib.compress,
    "gzip": lambda raw: gzip.compress(raw, mtime=0),
    "zstd": zstandard.compress,
}


def write_cells(
    node: Node, layer: records.TiledLayer, map_: records.TiledMap, gids: Mapping[Cell, int]
) -> None:
    """Cells are the layer's own. An infinite layer gets chunks where it needs them."""
    chunks = chunks_of(layer, map_)
    nodes: list[Node] = [node] if chunks and layer.chunks is None else [*node.children("chunk")]
    known = len(chunks)
    chunks = list(chunks)
    changes: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for (x, y), gid in gids.items():
        index = next((n for n, it in enumerate(chunks) if _area(it).covers((x, y))), None)
        if index is None and map_.infinite and gid and node not in nodes:
            index = len(chunks)
            chunks.append(chunk := _empty_chunk((x, y), layer, node))
            nodes.append(node.blank("chunk", **_area(chunk)._asdict()))
        if index is not None:
            chunk = chunks[index]
            changes[index][(y - chunk.y) * chunk.width + x - chunk.x] = gid
    for index, changed in changes.items():
        nodes[index].set_data(_changed(chunks[index], layer, changed))
    if len(chunks) > known:
        node.set_children(
            "chunk", sorted(nodes, key=lambda it: (int(it.get("y")), int(it.get("x"))))
        )
        if node.get("startx") is not None:
            left, top = min(it.x for it in chunks), min(it.y for it in chunks)
            node.set("startx", left)
            node.set("starty", top)
            node.set("width", max(it.x + it.width for it in chunks) - left)
            node.set("height", max(it.y + it.height for it in chunks) - top)


def laid_out(
    gids: NDArray[np.int64], layer: records.TiledLayer, like: records.TileData
) -> records.TileData:
    """Rows of tiles, in the form of other data of the layer and with its margins."""
    if isinstance(like, list):
        return list(gids.ravel().tolist())
    if layer.encoding == "base64":
        packed = _COMPRESSORS[layer.compression](gids.astype("<u4").tobytes())
        text = base64.b64encode(packed).decode()
    else:
        text = ",\n".join(",".join(map(str, row)) for row in gids.tolist())
    return like.replace(like.strip(), text)


def _area(chunk: records.TiledChunk) -> Rect:
    return Rect(chunk.x, chunk.y, chunk.width, chunk.height)


def _empty_chunk(cell: Cell, layer: records.TiledLayer, node: Node) -> records.TiledChunk:
    is_text = layer.encoding == "base64" or (layer.encoding and not isinstance(node.raw, dict))
    margins = "0" if isinstance(node.raw, dict) else "\n0\n"
    usual = records.TiledChunk(0, 0, _CHUNK_SIDE, _CHUNK_SIDE, margins if is_text else [])
    x, y, width, height = _area(model := next(iter(layer.chunks or ()), usual))
    data = laid_out(np.zeros((height, width), np.int64), layer, model.data)
    return records.TiledChunk(
        cell[0] - (cell[0] - x) % width, cell[1] - (cell[1] - y) % height, width, height, data
    )


def _changed(
    chunk: records.TiledChunk, layer: records.TiledLayer, gids: Mapping[int, int]
) -> str | list[int]:
    data = chunk.data
    if isinstance(data, list):
        return [gids.get(position, gid) for position, gid in enumerate(data)]
    if layer.encoding == "csv":
        parts = re.split(r"(-?\d+)", data)
        for position, gid in gids.items():
            parts[2 * position + 1] = str(gid)
        return "".join(parts)
    cells = tile_data.decode(data, layer, chunk.width, chunk.height)
    cells.put(list(gids), list(gids.values()))
    return laid_out(cells, layer, data)
