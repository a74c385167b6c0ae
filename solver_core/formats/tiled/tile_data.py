"""Decodes the cells of a tile layer or a chunk."""

import base64
import zlib
from typing import NamedTuple

import msgspec
import numpy as np
import zstandard
from numpy.typing import NDArray

from solver_core.errors import InvalidValueError
from solver_core.formats.maps.shapes import view_of
from solver_core.formats.tiled.records import Gid, TileData, TiledLayer
from solver_core.model import Rect
from solver_core.model.editing.shapes import around
from solver_core.model.limits import MAX_CELLS

GID_MASK = 0x0FFF_FFFF
"""Clears the four bits that flip and rotate a tile."""

_GID_BYTES = 4
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS
_SPARSEST_JOIN = 8


class GidBlock(NamedTuple):
    x: int
    y: int
    gids: NDArray[np.int64]


def joined(blocks: list[GidBlock]) -> list[GidBlock]:
    """An infinite layer's chunks as one block, unless they lie far apart."""
    if len(blocks) < 2:
        return blocks
    areas = [Rect(x, y, *gids.shape[::-1]) for x, y, gids in blocks]
    left, top, width, height = around(areas)
    if width * height > min(_SPARSEST_JOIN * sum(it.gids.size for it in blocks), 4 * MAX_CELLS):
        return blocks
    whole = np.zeros((height, width), np.int64)
    for area, block in zip(areas, blocks, strict=True):
        view_of(whole, area, (left, top))[:] = block.gids
    return [GidBlock(left, top, whole)]


def decode(data: TileData, layer: TiledLayer, width: int, height: int) -> NDArray[np.int64]:
    """The GIDs with their flip bits, row by row. No more is unpacked than the size needs."""
    expected = width * height
    if isinstance(data, list):
        gids = np.array(data, np.int64)
    elif layer.encoding == "base64":
        gids = _from_base64(data, layer.compression, expected)
    elif layer.encoding == "csv":
        gids = _from_csv(data, expected)
    else:
        raise InvalidValueError(f"its encoding {layer.encoding!r} is not csv or base64")
    if len(gids) != expected:
        found = "more" if len(gids) > expected else f"{len(gids):,}"
        raise InvalidValueError(f"{width}×{height} needs {expected:,} tiles, but it has {found}")
    return np.where(gids & GID_MASK, gids & 0xFFFF_FFFF, 0).reshape(height, width)


def _from_csv(text: str, expected: int) -> NDArray[np.int64]:
    numbers = text.replace(",", " ").split(maxsplit=expected + 1)[: expected + 1]
    try:
        return np.array(msgspec.json.decode(f"[{','.join(numbers)}]", type=list[Gid]), np.int64)
    except msgspec.DecodeError:
        raise InvalidValueError("its CSV holds something that is not a tile number") from None


def _from_base64(text: str, compression: str, expected: int) -> NDArray[np.int64]:
    try:
        packed = base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise InvalidValueError("its data is not valid base64") from None
    raw = _unpack(packed, compression, (expected + 1) * _GID_BYTES)
    return np.frombuffer(raw, "<u4", len(raw) // _GID_BYTES).astype(np.int64)


def _unpack(packed: bytes, compression: str, most: int) -> bytes:
    try:
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, most)
        if compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    except (zlib.error, zstandard.ZstdError):
        raise InvalidValueError(f"its {compression} data is damaged") from None
    if compression:
        raise InvalidValueError(f"its compression {compression!r} is not gzip, zlib or zstd")
    return packed
