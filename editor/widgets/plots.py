"""What the plots of difficulty share."""

from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPolygonF
from PySide6.QtWidgets import QGraphicsPolygonItem

from editor.widgets import Colours, faded


class TargetBand:
    """A target and its tolerance. Add its `items` to a plot."""

    def __init__(self) -> None:
        self._area = QGraphicsPolygonItem()
        self._area.setPen(Qt.PenStyle.NoPen)
        self._area.setZValue(-10)
        self._line = pg.PlotCurveItem(antialias=True)
        self._line.setSegmentedLineMode("on")
        self._line.setZValue(-9)

    @property
    def items(self) -> tuple[Any, ...]:
        return self._area, self._line

    def draw(self, points: Sequence[tuple[float, float]], tolerance: float) -> None:
        upper = [QPointF(x, min(y + tolerance, 1)) for x, y in points]
        lower = [QPointF(x, max(y - tolerance, 0)) for x, y in reversed(points)]
        self._area.setPolygon(QPolygonF(upper + lower))
        self._line.setData([x for x, _ in points], [y for _, y in points])

    def restyle(self, colours: Colours) -> None:
        self._area.setBrush(faded(colours.muted, 0.22))
        self._line.setPen(colours.muted, width=1)


def round_step(span: float, most: int) -> int:
    """The least of 1, 2, 5, 10, 20… that covers `span` in at most `most` steps."""
    power = 1
    while True:
        for step in (power, 2 * power, 5 * power):
            if step * most >= span:
                return step
        power *= 10
