"""One character's line and symbols on the plot."""

from functools import lru_cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from editor.features.curve.table import BLOCKED, SeriesData
from editor.widgets import Badge, faded
from editor.widgets.svg import blank_image

_DIMMED = 0.3
_SYMBOL_ROOM = 16
"""With fewer pixels than this for each level, the symbols are small."""
_MOST_SYMBOLS = 60
"""On a longer line only every so many points get a symbol: more would hide it."""


class Series:
    def __init__(self, plot: Any, badge: Badge) -> None:
        self._plot = plot
        self.badge = badge
        self._drawn: object = None
        self.stale_line = _line(faded(badge.colour, _DIMMED))
        self.line = _line(faded(badge.colour, 1))
        self.symbols = _Symbols(badge, 1, hollow=False)
        self.stale_symbols = _Symbols(badge, _DIMMED, hollow=False)
        self.outlines = _Symbols(badge, 1, hollow=True)
        """On levels that are not meant for the character."""
        self.stale_outlines = _Symbols(badge, _DIMMED, hollow=True)
        self._items = [self.stale_line, self.line, self.stale_outlines, self.outlines]
        self._items += [self.stale_symbols, self.symbols]
        for item in self._items:
            plot.addItem(item, ignoreBounds=True)

    def remove(self) -> None:
        for item in self._items:
            self._plot.removeItem(item)
            item.deleteLater()

    def draw(
        self, points: SeriesData, lane: float, nudge: float, open_index: int, in_view: range
    ) -> None:
        """Levels that cannot be won go at the height `lane`, moved right by `nudge`."""
        heights, stale, meant = points.heights, points.stale, points.meant
        size = 9 if self._plot.getViewBox().width() > _SYMBOL_ROOM * len(in_view) else 7
        arrays = heights.tobytes(), stale.tobytes(), meant.tobytes()
        drawn = arrays, lane, nudge, open_index, in_view, size
        if drawn == self._drawn:
            return
        self._drawn = drawn
        numbers = np.arange(1.0, len(heights) + 1)
        on_line = np.isfinite(heights) & meant
        joined = np.append(on_line[:-1] & on_line[1:], False)
        fresh = np.append(~stale[:-1] & ~stale[1:], False)
        line_heights = np.where(on_line, heights, 0)
        for line, connect in ((self.line, joined & fresh), (self.stale_line, joined & ~fresh)):
            line.setVisible(bool(connect.any()))
            if connect.any():
                line.setData(numbers, line_heights, connect=connect)

        step = max(-(-len(in_view) // _MOST_SYMBOLS), 1)
        wanted = (np.arange(len(heights)) % step == 0) | ~(joined | np.roll(joined, 1))
        wanted[open_index] = True
        wanted &= ~np.isnan(heights) & (numbers >= in_view.start - 1) & (numbers <= in_view.stop)
        blocked = heights == BLOCKED
        xs, ys = numbers + blocked * nudge, np.where(blocked, lane, heights)
        for item, chosen in (
            (self.symbols, meant & ~stale),
            (self.stale_symbols, meant & stale),
            (self.outlines, ~meant & ~stale),
            (self.stale_outlines, ~meant & stale),
        ):
            chosen &= wanted
            item.place(xs[chosen], ys[chosen], size)


def _line(colour: QColor) -> Any:
    line = pg.PlotCurveItem(pen=pg.mkPen(colour, width=2), antialias=True)
    # Qt strokes one long antialiased path far more slowly than its segments.
    line.setSegmentedLineMode("on")
    return line


class _Symbols(pg.GraphicsObject):  # type: ignore[misc]
    """Stamps one picture at each point. A `ScatterPlotItem` takes ten times as long to update."""

    def __init__(self, badge: Badge, opacity: float, *, hollow: bool) -> None:
        super().__init__()
        self._badge, self._hollow, self._size = badge, hollow, 0
        self.points: list[tuple[float, float]] = []
        self.setOpacity(opacity)
        self.setZValue(1)
        self.hide()

    def place(self, xs: NDArray[np.float64], ys: NDArray[np.float64], size: int) -> None:
        self.points, self._size = list(zip(xs.tolist(), ys.tolist(), strict=True)), size
        self.setVisible(bool(self.points))
        self.update()

    def boundingRect(self) -> QRectF:
        return self.viewRect() or QRectF()

    def viewTransformChanged(self) -> None:
        super().viewTransformChanged()
        self.prepareGeometryChange()

    def paint(self, painter: QPainter, *_: object) -> None:
        to_pixels, ratio = painter.transform(), painter.device().devicePixelRatioF()
        stamp = _stamp(self._badge, self._size, self._hollow, ratio)
        half = QPointF(stamp.width(), stamp.height()) / (2 * ratio)
        painter.resetTransform()
        for x, y in self.points:
            painter.drawImage(to_pixels.map(QPointF(x, y)) - half, stamp)


@lru_cache(maxsize=64)
def _stamp(badge: Badge, size: int, hollow: bool, ratio: float) -> QImage:
    side = round(1.5 * size * ratio)
    image, colour = blank_image(side, side), QColor(badge.colour)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / 2, side / 2)
        painter.scale(size * ratio, size * ratio)
        painter.setPen(QPen(colour, 1 / size) if hollow else Qt.PenStyle.NoPen)
        painter.setBrush(Qt.BrushStyle.NoBrush if hollow else colour)
        painter.drawPath(badge.path)
    image.setDevicePixelRatio(ratio)
    return image
