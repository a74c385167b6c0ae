"""A character's true jump, drawn over the cells that it reaches on the grid."""

from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from editor.widgets.colours import faded
from editor.widgets.theme import Theme
from solver_core.fitting import Fit, FittedReach, JumpTable
from solver_core.fitting.trajectory import DEEPEST_LEDGE

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_WIDEST_LABEL = "00 ◆ just misses 00"
_MOST_GRID_LINES = 80


class ReachPlot(QWidget):
    """Across: the gap from the take-off ledge. Up: the height of the far ledge."""

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self._theme = theme
        self._colour = ""
        self.fit: Fit | None = None
        self.setMinimumSize(340, 300)
        theme.follow(self, self.update)

    def show_fit(self, fit: Fit | None, colour: str) -> None:
        self.fit, self._colour = fit, colour
        tables = fit.tables if fit else ()
        self.setAccessibleName("Reach")
        self.setAccessibleDescription(" ".join(f"{it.title} {it.summary}." for it in tables))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._theme.colours.plot)
            if not self.fit:
                painter.setPen(self._theme.colours.muted)
                painter.drawText(
                    self.rect(), Qt.AlignmentFlag.AlignCenter, "The jump appears here."
                )
                return
            font = self.font()
            font.setPointSizeF(font.pointSizeF() * 0.9)
            painter.setFont(font)
            _ReachDrawing(painter, QRectF(self.rect()), self.fit, self._theme, self._colour).paint()


class _ReachDrawing:
    def __init__(
        self, painter: QPainter, area: QRectF, fit: Fit, theme: Theme, colour: str
    ) -> None:
        self._painter, self._area, self._fit = painter, area, fit
        self._colours, self._colour = theme.colours, colour
        metrics = painter.fontMetrics()
        self._line = metrics.height()
        left, right = map(metrics.horizontalAdvance, ("0+00", _WIDEST_LABEL + "00"))
        self._frame = area.adjusted(left, self._line / 2, -right, -2 * self._line)
        farthest = fit.tables[-1]
        self._top = ceil(farthest.wall.true + 0.01)
        self._columns = ceil(max(farthest.gaps[DEEPEST_LEDGE]))
        self._row_height = self._frame.height() / (self._top - DEEPEST_LEDGE + 1)

    def paint(self) -> None:
        for table in self._fit.tables:
            for ledge, gap in table.gaps.items():
                cells = QRectF(self._point(0, ledge), self._point(gap.grid, ledge - 1))
                self._painter.fillRect(cells, faded(self._colour, 0.35))
        self._paint_grid()
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for table in self._fit.tables:
            style = Qt.PenStyle.DashLine if table.air_jumps else Qt.PenStyle.SolidLine
            self._painter.setPen(QPen(self._colours.text, 1.6, style))
            outline = self._fit.trajectory.outline(table.air_jumps)
            self._painter.drawPolyline([self._point(*point) for point in outline])
        self._paint_labels(self._fit.tables[-1])
        self._paint_legend()

    def _point(self, gap: float, height: float) -> QPointF:
        x = self._frame.left() + gap / self._columns * self._frame.width()
        return QPointF(x, self._frame.top() + (self._top - height) * self._row_height)

    def _paint_grid(self) -> None:
        painter, bottom = self._painter, DEEPEST_LEDGE - 1
        painter.setPen(faded(self._colours.muted, 0.2))
        for gap in range(0, self._columns + 1, ceil(self._columns / _MOST_GRID_LINES)):
            painter.drawLine(self._point(gap, self._top), self._point(gap, bottom))
        for height in range(bottom, self._top + 1):
            painter.drawLine(self._point(0, height), self._point(self._columns, height))
        painter.setPen(self._colours.muted)
        painter.drawLine(self._point(0, 0), self._point(self._columns, 0))

    def _paint_labels(self, table: JumpTable) -> None:
        every = ceil(0.75 * self._line / self._row_height)
        for ledge, gap in table.gaps.items():
            if ledge % every == 0:
                top = self._point(0, ledge).y() - self._line / 2
                self._painter.setPen(self._colours.muted)
                axis = QRectF(0, top, self._frame.left() - 5, self._line)
                self._painter.drawText(axis, _RIGHT, f"{ledge:+}" if ledge else "0")
                self._paint_gap(gap, ledge, top)

    def _paint_gap(self, gap: FittedReach, ledge: int, top: float) -> None:
        colour = self._colours.warning if gap.marginal else self._colours.text
        self._painter.setPen(colour)
        label = QRectF(self._frame.right() + 8, top, self._area.width(), self._line)
        marginal = f" ◆ {gap.marginal}" if gap.marginal else ""
        self._painter.drawText(label, _LEFT, f"{gap.grid}{marginal}")
        if gap.marginal:
            centre = self._point(gap.true, ledge)
            corners = ((0, -4), (4, 0), (0, 4), (-4, 0))
            self._painter.setBrush(colour)
            self._painter.drawPolygon([centre + QPointF(*corner) for corner in corners])

    def _paint_legend(self) -> None:
        air = "   ┅ with air jumps" if len(self._fit.tables) > 1 else ""
        text = f"━ true arc{air}   ▒ reach on the grid   ◆ marginal"
        self._painter.setPen(self._colours.muted)
        strip = QRectF(0, self._frame.bottom(), self._area.width(), 2 * self._line)
        self._painter.drawText(strip, Qt.AlignmentFlag.AlignCenter, text)
