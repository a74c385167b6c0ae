"""Column and row numbers along the canvas's edges."""

from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter, QStaticText

from editor.canvas.camera import RULER_HEIGHT, RULER_WIDTH
from editor.canvas.viewport import Viewport
from editor.widgets import Colours
from solver_core.model import Cell, Level

_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500)


def paint_rulers(
    painter: QPainter, view: Viewport, level: Level, colours: Colours, hover: Cell | None
) -> None:
    # Plain numbers instead of QPointF: freeing a Qt value releases the GIL, which slows painting.
    font = painter.font()
    font.setPixelSize(10)
    painter.setFont(font)
    face = font.toString()
    painter.fillRect(0, 0, view.width, RULER_HEIGHT, colours.window)
    painter.fillRect(0, 0, RULER_WIDTH, view.height, colours.window)

    def over_column(x: int) -> tuple[float, float]:
        return view.left + (x + 0.5) * view.scale, RULER_HEIGHT / 2

    def beside_row(y: int) -> tuple[float, float]:
        return RULER_WIDTH / 2, view.top + (y + 0.5) * view.scale

    def write(number: int, x: float, y: float) -> None:
        text, width, height = _numeral(number, face)
        painter.drawStaticText(round(x - width / 2), round(y - height / 2), text)

    cells = view.visible(level)
    column, row = hover if hover and level.contains(hover) else (None, None)
    for centre, numbers, marked, length in (
        (over_column, round_numbers(cells.x, cells.width, 34 / view.scale), column, RULER_WIDTH),
        (beside_row, round_numbers(cells.y, cells.height, 18 / view.scale), row, RULER_HEIGHT),
    ):
        painter.setPen(colours.muted)
        for number in numbers:
            if marked is None or abs(number - marked) * view.scale >= length:
                write(number, *centre(number))
        if marked is not None:
            x, y = centre(marked)
            mark = QRectF(x - RULER_WIDTH / 2, y - RULER_HEIGHT / 2, RULER_WIDTH, RULER_HEIGHT)
            painter.fillRect(mark, colours.accent)
            painter.setPen(colours.on_accent)
            write(marked, x, y)
    painter.fillRect(0, 0, RULER_WIDTH, RULER_HEIGHT, colours.window)


@lru_cache(maxsize=256)
def _numeral(number: int, face: str) -> tuple[QStaticText, float, float]:
    """The number laid out in the font that `face` describes, with its width and height."""
    text, font = QStaticText(str(number)), QFont()
    font.fromString(face)
    text.prepare(font=font)
    return text, text.size().width(), text.size().height()


def round_numbers(first: int, count: int, spacing: float) -> range:
    """Those among `count` columns or rows that are written out, at least `spacing` apart."""
    step = next((step for step in _STEPS if step >= spacing), _STEPS[-1])
    return range(first + -first % step, first + count, step)
