"""Paints the game's own art, with our tiles wherever it leaves something out."""

import threading
from typing import TYPE_CHECKING

from cachetools import LRUCache, cached
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter

from editor.widgets.colours import Colours, faded
from editor.widgets.mosaic import tiles_image
from solver_core.model import Level, Rect

if TYPE_CHECKING:
    from solver_core.game_art.costumes import Costume
    from solver_core.game_art.level_art import LevelArt
    from solver_core.game_art.sampling import Pixels, Sampler

_VEIL, _MEANINGS_OPACITY = 0.4, 0.75
_COSTUME_BYTES = 16 << 20


def paint_art(
    painter: QPainter, art: "LevelArt", level: Level, cells: Rect, size: int, veil: Colours | None
) -> None:
    """With `veil`, the art is faded towards that theme's base, and all our tiles lie over it."""
    box = QRect(*(length * size for length in cells))
    pixels, stand_ins = art.draw(cells, (size, size))
    painter.drawImage(box.topLeft(), _converted(pixels))
    if veil:
        painter.save()
        painter.fillRect(box, faded(veil.base, _VEIL))
        painter.setOpacity(painter.opacity() * _MEANINGS_OPACITY)
        painter.drawImage(box, tiles_image(level, cells, size))
        painter.restore()
    elif stand_ins.any():
        painter.drawImage(box, tiles_image(level, cells, size, stand_ins))


def paint_costume(
    painter: QPainter, costume: "Costume", at: tuple[float, float], size: int
) -> None:
    for sampler, (x, y) in costume:
        left, top = at[0] + x + sampler.cells.x, at[1] + y + sampler.cells.y
        painter.drawImage(round(left * size), round(top * size), _costume_image(sampler, size))


@cached(
    LRUCache(_COSTUME_BYTES, QImage.sizeInBytes),
    lambda sampler, size: (sampler.fingerprint, size),
    threading.Lock(),
)
def _costume_image(sampler: "Sampler", size: int) -> QImage:
    return _converted(sampler.pixels(sampler.cells, (size, size)))


def bare_picture(art: "LevelArt", level: Level, size: tuple[int, int]) -> QImage:
    """The art alone, on a clear background. Our tiles stand in only for missing images."""
    cells = Rect(0, 0, level.width, level.height)
    pixels, stand_ins = art.draw(cells, size, bare=True)
    image = _wrapped(pixels).copy()
    if stand_ins.any():
        ours = tiles_image(level, cells, min(size), stand_ins)
        with QPainter(image) as painter:
            painter.drawImage(0, 0, ours.scaled(image.size(), Qt.AspectRatioMode.IgnoreAspectRatio))
    return image


def _converted(pixels: "Pixels") -> QImage:
    # Qt blends its own format several times faster, even counting the conversion.
    return _wrapped(pixels).convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _wrapped(pixels: "Pixels") -> QImage:
    """Valid only while `pixels` lives."""
    height, width = pixels.shape
    return QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_RGBA8888)
