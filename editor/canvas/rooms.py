"""The outlines and names of a joined world's rooms."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QRegion

from editor.canvas.marks import caption, outline
from editor.canvas.viewport import Viewport
from editor.widgets import Colours, faded
from solver_core.model import Level, Rect
from solver_core.model.editing.shapes import bounds, meet

_PADDING = 16
"""Of a name, in pixels, both sides together."""
_NARROWEST_NAME = 24


def paint_rooms(
    painter: QPainter, view: Viewport, level: Level, colours: Colours, area: QRectF
) -> None:
    """A name sits in the top left of the part of its room that lies in `area`."""
    if not level.rooms:
        return
    screen = QRectF(0, 0, view.width, view.height) | area
    seen = Rect.spanning(view.cell_at(screen.topLeft()), view.cell_at(screen.bottomRight()))
    boxes = [(room.name, view.box(*room.area)) for room in level.rooms if meet(room.area, seen)]
    _dim_between(painter, view.box(*bounds(level)) & screen, [it for _, it in boxes], colours)
    for _, box in boxes:
        outline(painter, box, colours.accent)
    metrics = painter.fontMetrics()
    height = metrics.height() + 11
    for name, box in boxes:
        part = box.intersected(area)
        width = int(part.width()) - _PADDING
        if width >= _NARROWEST_NAME and part.height() >= height:
            text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, width)
            across = (metrics.horizontalAdvance(text) + _PADDING) / 2
            caption(painter, part.topLeft() + QPointF(across, height), text)


def _dim_between(painter: QPainter, whole: QRectF, rooms: list[QRectF], colours: Colours) -> None:
    """What fills the space between rooms is in none of the game's files."""
    between = QRegion(whole.toAlignedRect())
    for room in rooms:
        between -= QRegion((room & whole).toRect())
    painter.save()
    painter.setClipRegion(between, Qt.ClipOperation.IntersectClip)
    painter.fillRect(whole, faded(colours.surround, 0.75))
    painter.restore()
