"""Column and row numbers along the canvas's edges."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from editor.canvas.camera import RULER_HEIGHT, RULER_WIDTH
from editor.canvas.viewport import Viewport
from editor.look import Colours
from solver_core.model import Cell, Level

_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500)
_ALIGNMENT = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


def paint_rulers(
    painter: QPainter, view: Viewport, level: Level, colours: Colours, hover: Cell | None
) -> None:
    font = painter.font()
    font.setPixelSize(10)
    painter.setFont(font)
    painter.fillRect(QRectF(0, 0, view.width, RULER_HEIGHT), colours.window)
    painter.fillRect(QRectF(0, 0, RULER_WIDTH, view.height), colours.window)

    def column_label(x: int) -> QRectF:
        return QRectF(view.centre((x, 0)).x() - RULER_WIDTH / 2, 0, RULER_WIDTH, RULER_HEIGHT)

    def row_label(y: int) -> QRectF:
        return QRectF(0, view.centre((0, y)).y() - RULER_HEIGHT / 2, RULER_WIDTH, RULER_HEIGHT)

    cells = view.visible(level)
    pointed = hover if hover and level.contains(hover) else (None, None)
    for label, numbers, marked in (
        (column_label, _numbered(cells.x, cells.width, 34 / view.scale), pointed[0]),
        (row_label, _numbered(cells.y, cells.height, 18 / view.scale), pointed[1]),
    ):
        mark = QRectF() if marked is None else label(marked)
        painter.setPen(colours.muted)
        for number in numbers:
            if not (box := label(number)).intersects(mark):
                painter.drawText(box, _ALIGNMENT, str(number))
        if marked is not None:
            painter.fillRect(mark, colours.accent)
            painter.setPen(colours.on_accent)
            painter.drawText(mark, _ALIGNMENT, str(marked))
    painter.fillRect(QRectF(0, 0, RULER_WIDTH, RULER_HEIGHT), colours.window)


def _numbered(first: int, count: int, spacing: float) -> range:
    step = next((step for step in _STEPS if step >= spacing), _STEPS[-1])
    return range(first + -first % step, first + count, step)
