"""A whole level with a scene over it and the legend below."""

import math

from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QFont, QImage, QImageWriter, QPainter

from editor.canvas.overlays.legend import legend_image
from editor.canvas.overlays.scene import OverlayScene
from editor.canvas.rooms import paint_rooms
from editor.canvas.viewport import Viewport
from editor.widgets import LevelPainter
from editor.widgets.svg import blank_image
from solver_core.errors import LeapcountError
from solver_core.model import Level, Pack

_NARROWEST, _WIDEST_LEGEND, _MARGIN = 360, 1200, 4
_MAX_SIDE = 32_000  # Qt cannot paint much beyond this.
_MAX_PIXELS = 64_000_000  # 256 MB


def largest_cell(level: Level) -> int:
    """The most pixels a cell at which the level fits in a picture."""
    by_area = math.isqrt(_MAX_PIXELS // (level.width * level.height))
    return min(_MAX_SIDE // max(level.width, level.height), by_area)


def picture(pack: Pack, level: Level, scene: OverlayScene | None, art: LevelPainter) -> QImage:
    """With a scene, it is wider than a level too narrow for the legend."""
    colours, size = art.colours, art.size
    width, height = level.width * size, level.height * size
    font = QFont()
    font.setPixelSize(13)
    legend, whole = None, (width, height)
    if scene:
        room = max(width, _NARROWEST)
        legend = legend_image(scene, colours, font, min(room, _WIDEST_LEGEND) - 2 * _MARGIN)
        whole = room, height + legend.height() + 2 * _MARGIN
    image = blank_image(*whole)
    image.fill(colours.window)
    view = Viewport(size, 0, 0, width, height)
    with QPainter(image) as painter:
        painter.setFont(font)
        if legend:
            painter.drawImage(_MARGIN, height + _MARGIN, legend)
        painter.setClipRect(0, 0, whole[0], height)
        art.paint_backdrop(painter, level)
        art.paint_tiles(painter, level)
        if scene:
            scene.paint_marks(painter, view)
        art.paint_entities(painter, level)
        art.paint_starts(painter, level, pack)
        painter.save()
        paint_rooms(painter, view, level, colours, QRectF(0, 0, width, height))
        painter.restore()
        if scene:
            scene.paint_captions(painter, view, QRectF(0, 0, whole[0], height))
    return image


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png")
    writer.setText("Software", "Leapcount")
    if not writer.write(image):
        raise LeapcountError(f"the picture could not be encoded: {writer.errorString()}")
    return bytes(buffer.data().data())
