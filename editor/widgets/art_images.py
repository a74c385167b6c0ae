"""Paints the game's own art, with our tiles wherever it leaves something out."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter

from editor.widgets.colours import Colours, faded
from editor.widgets.mosaic import tiles_image
from solver_core.model import Level, Rect

if TYPE_CHECKING:
    from solver_core.game_art.costumes import Costume
    from solver_core.game_art.level_art import LevelArt
    from solver_core.game_art.sampling import Pixels

_VEIL, _MEANINGS_OPACITY = 0.4, 0.75


def paint_art(
    painter: QPainter, art: "LevelArt", level: Level, cells: Rect, size: int, veil: Colours | None
) -> None:
    """With `veil`, the art is faded towards that theme's base, and all our tiles lie over it."""
    box = QRect(*(length * size for length in cells))
    pixels, stand_ins = art.draw(cells, (size, size))
    _paint_pixels(painter, box.x(), box.y(), pixels)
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
        _paint_pixels(painter, round(left * size), round(top * size), sampler.picture((size, size)))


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


def _paint_pixels(painter: QPainter, x: int, y: int, pixels: "Pixels") -> None:
    # Qt blends its own format several times faster, even counting the conversion.
    own = _wrapped(pixels).convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    painter.drawImage(x, y, own)


def _wrapped(pixels: "Pixels") -> QImage:
    """Valid only while `pixels` lives."""
    height, width = pixels.shape
    return QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_RGBA8888)
