"""The outlines and captions that tools draw."""

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from editor.widgets import faded

_SHADE = QColor(16, 20, 28, 190)


def outline(
    painter: QPainter,
    shape: QRectF | list[QRectF] | QPainterPath,
    colour: QColor,
    *,
    fill: float = 0,
    dashed: bool = False,
) -> None:
    """A frame with a pale edge, which shows against sky and rock alike."""
    edge = QPen(faded("white", 0.7 * colour.alphaF()), 3)
    line = QPen(colour, 1.5, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
    painter.setBrush(faded(colour, fill) if fill else Qt.BrushStyle.NoBrush)
    for pen in (edge, line):
        painter.setPen(pen)
        if isinstance(shape, QPainterPath):
            painter.drawPath(shape)
        else:
            painter.drawRects(shape if isinstance(shape, list) else [shape])
        painter.setBrush(Qt.BrushStyle.NoBrush)


def caption(painter: QPainter, foot: QPointF, text: str) -> None:
    """Short text on a dark background, centred above `foot`."""
    box = QRectF(painter.fontMetrics().boundingRect(text)).marginsAdded(QMarginsF(6, 2, 6, 2))
    box.moveCenter(foot - QPointF(0, box.height() / 2 + 4))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(_SHADE)
    painter.drawRoundedRect(box, 4, 4)
    painter.setPen(QColor("white"))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
