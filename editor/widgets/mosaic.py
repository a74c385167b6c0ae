"""Assembles tiles into an image with NumPy, which avoids one drawing call per cell."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter

from editor.widgets.svg import blank_image, svg_image
from solver_core.model import Level, Rect
from solver_core.tile_art import ArtLayer, layers, pieces

_SMALLEST_DRAWN = 16
"""Smaller pieces are drawn at this size and scaled down, which keeps their colours true."""


def tiles_image(
    level: Level, cells: Rect, size: int, only: NDArray[np.bool_] | None = None
) -> QImage:
    """The tiles of `cells`, which must lie inside the level, on a clear background."""
    codes = pieces(level, cells, only)
    used = np.flatnonzero(np.bincount(codes.ravel()))
    first_line = np.zeros(used[-1] + 1, np.intp)
    first_line[used] = np.arange(len(used)) * size
    atlas = np.concatenate([_piece(int(code), size) for code in used])
    lines = first_line[codes][:, None, :] + np.arange(size)[:, None]
    image = QImage(
        cells.width * size, cells.height * size, QImage.Format.Format_ARGB32_Premultiplied
    )
    if image.isNull():
        raise MemoryError(f"no room for a picture of {cells.width}×{cells.height} cells")
    pixels = np.frombuffer(image.bits(), np.uint32).reshape(*lines.shape, size)
    atlas.take(lines, axis=0, out=pixels, mode="clip")
    return image


@lru_cache(maxsize=1024)
def _piece(code: int, size: int) -> NDArray[np.uint32]:
    image = _layered(layers(code), max(size, _SMALLEST_DRAWN))
    if size < _SMALLEST_DRAWN:
        image = image.scaled(size, size, mode=Qt.TransformationMode.SmoothTransformation)
    return np.frombuffer(image.constBits(), np.uint32).reshape(size, size).copy()


@lru_cache(maxsize=256)
def _layered(stack: tuple[ArtLayer, ...], size: int) -> QImage:
    image = blank_image(size, size)
    modes = QPainter.CompositionMode
    with QPainter(image) as painter:
        for layer in stack:
            painter.resetTransform()
            painter.translate(size / 2, size / 2)
            painter.rotate(90 * layer.turns)
            painter.scale(-1 if layer.mirror else 1, 1)
            painter.setCompositionMode(
                modes.CompositionMode_DestinationOut
                if layer.erase
                else modes.CompositionMode_SourceOver
            )
            art = svg_image(f"tiles/{layer.name}", size, size)
            painter.drawImage(QPointF(-size / 2, -size / 2), art)
    return image
