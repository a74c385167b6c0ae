"""One character's line and symbols on the plot."""

from typing import Any

import numpy as np
import pyqtgraph as pg

from editor.features.curve.table import BLOCKED, SeriesData
from editor.widgets import Badge, faded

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
        colour, dim = faded(badge.colour, 1), faded(badge.colour, _DIMMED)
        self.stale_line = _line(dim)
        self.line = _line(colour)
        self.symbols = _symbols(badge, None, colour)
        self.stale_symbols = _symbols(badge, None, dim)
        self.outlines = _symbols(badge, colour, None)
        """On levels that are not meant for the character."""
        self.stale_outlines = _symbols(badge, dim, None)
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
            line.setData(numbers, line_heights, connect=connect)
            line.setVisible(bool(connect.any()))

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
            if chosen.any() or len(item.data):
                item.setData(xs[chosen], ys[chosen], size=size)


def _line(colour: Any) -> Any:
    line = pg.PlotCurveItem(pen=pg.mkPen(colour, width=2), antialias=True)
    # Qt strokes one long antialiased path far more slowly than its segments.
    line.setSegmentedLineMode("on")
    return line


class _SeriesSymbols(pg.ScatterPlotItem):  # type: ignore[misc]
    def mouseClickEvent(self, event: Any) -> None:
        """Leave the click to the panel. pyqtgraph ignores `setAcceptedMouseButtons`."""
        event.ignore()


def _symbols(badge: Badge, outline: Any, fill: Any) -> Any:
    item = _SeriesSymbols(antialias=True)
    item.setSymbol(badge.path)
    item.setPen(pg.mkPen(outline))
    item.setBrush(pg.mkBrush(fill))
    item.setZValue(1)
    return item
