"""The outlines and names of a joined world's rooms."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QImage, QPainter, QRegion

from editor.canvas.marks import caption, outline
from editor.canvas.viewport import Viewport
from editor.widgets import Colours, faded
from editor.widgets.svg import blank_image
from solver_core.model import Level, Rect
from solver_core.model.editing.shapes import bounds, meet

_PADDING = 16
"""Of a name, in pixels, both sides together."""
_ABOVE_AND_BELOW = 11
_NARROWEST_NAME, _WIDEST_NAME = 24, 400


def paint_rooms(
    painter: QPainter, view: Viewport, level: Level, colours: Colours, area: QRectF
) -> None:
    """A name sits in the top left of the part of its room that lies in `area`."""
    if not level.rooms:
        return
    screen = QRectF(0, 0, view.width, view.height) | area
    seen = Rect.spanning(view.cell_at(screen.topLeft()), view.cell_at(screen.bottomRight()))
    rooms = [room for room in level.rooms if meet(room.area, seen)]
    boxes = [view.box(*room.area) for room in rooms]
    _dim_between(painter, view.box(*bounds(level)) & screen, boxes, colours)
    outline(painter, boxes, colours.accent)
    face, height = painter.font().toString(), painter.fontMetrics().height() + _ABOVE_AND_BELOW
    ratio = painter.device().devicePixelRatioF()
    for room, box in zip(rooms, boxes, strict=True):
        part = box & area
        width = int(part.width()) - _PADDING
        if width >= _NARROWEST_NAME and part.height() >= height:
            plate = _name_plate(room.name, min(width, _WIDEST_NAME), face, ratio)
            painter.drawImage(round(part.x()), round(part.y()), plate)


@lru_cache(maxsize=512)
def _name_plate(name: str, width: int, face: str, ratio: float) -> QImage:
    """Kept, as a world that is zoomed out shows hundreds in every frame."""
    font = QFont()
    font.fromString(face)
    metrics = QFontMetrics(font)
    text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, width)
    across, down = metrics.horizontalAdvance(text) + _PADDING, metrics.height() + _ABOVE_AND_BELOW
    image = blank_image(math.ceil(across * ratio), math.ceil(down * ratio))
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        painter.setFont(font)
        caption(painter, QPointF(across / 2, down), text)
    return image


def _dim_between(painter: QPainter, whole: QRectF, rooms: list[QRectF], colours: Colours) -> None:
    """What fills the space between rooms is in none of the game's files."""
    between = QRegion(whole.toAlignedRect())
    for room in rooms:
        between -= QRegion((room & whole).toRect())
    painter.save()
    painter.setClipRegion(between, Qt.ClipOperation.IntersectClip)
    painter.fillRect(whole, faded(colours.surround, 0.75))
    painter.restore()
