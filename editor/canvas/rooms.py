"""The outlines and names of a joined world's rooms."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from editor.canvas.marks import caption, outline
from editor.canvas.viewport import Viewport
from editor.widgets import Colours
from solver_core.model import Level

_PADDING = 16
"""Of a name, in pixels, both sides together."""
_NARROWEST_NAME = 24


def paint_rooms(
    painter: QPainter, view: Viewport, level: Level, colours: Colours, area: QRectF
) -> None:
    """A name sits in the top left of the part of its room that lies in `area`."""
    boxes = [(room.name, view.box(*room.area)) for room in level.rooms]
    boxes = [(name, box) for name, box in boxes if box.intersects(area)]
    for _, box in boxes:
        outline(painter, box, colours.accent)
    metrics = painter.fontMetrics()
    height = metrics.height() + 11
    for name, box in boxes:
        seen = box.intersected(area)
        width = int(seen.width()) - _PADDING
        if width >= _NARROWEST_NAME and seen.height() >= height:
            text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, width)
            across = (metrics.horizontalAdvance(text) + _PADDING) / 2
            caption(painter, seen.topLeft() + QPointF(across, height), text)
