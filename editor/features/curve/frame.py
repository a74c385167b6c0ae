"""The plot's axes and grid lines, its "can't win" lane and the highlight on the open level."""

import math
from typing import Any

import pyqtgraph as pg

from editor.features.curve.measures import DIFFICULTY, Measure
from editor.features.curve.zoom import ZoomBox
from editor.widgets import Theme, faded
from editor.widgets.plots import round_step

_LANE = 1.08, 1.28
"""The lane's bottom and top, where the scale's top is 1."""
_MOST_GRID_LINES = 3
_NUMBER_ROOM = 12
"""The least pixels for each digit of a level's number."""


class PlotFrame:
    def __init__(self, plot: Any, theme: Theme) -> None:
        self._plot = plot
        self._theme = theme
        self._fitted: tuple[Measure, int, float] | None = None
        self.top = 1.0
        self._marked = 0
        self.box: ZoomBox = plot.getViewBox()
        plot.hideButtons()
        plot.getPlotItem().layout.setContentsMargins(0, 2, 4, 0)
        plot.getAxis("left").setStyle(hideOverlappingLabels=False)
        plot.showGrid(x=False, y=True, alpha=0.25)
        self._lane = _band(plot, "horizontal")
        self.open_mark = _band(plot, "vertical")
        self.box.sigRangeChanged.connect(self._label_axes)
        self.box.sigResized.connect(self._label_axes)
        theme.style_plot(plot)
        theme.follow(plot, self._restyle)

    @property
    def lane_height(self) -> float:
        return self.top * sum(_LANE) / 2

    def fit(self, measure: Measure, span: int, highest: float) -> None:
        """Make room for `span` levels and the `highest` point."""
        if measure is DIFFICULTY:
            self.top = 1
        elif not (self._fitted and self._fitted[0] is measure and 0.4 < highest / self.top <= 1):
            # Rescale rarely: a scale that followed every edit would hide what the edit did.
            step = round_step(highest, _MOST_GRID_LINES)
            self.top = step * max(math.ceil(highest / step), 1)
        if (measure, span, self.top) == self._fitted:
            return
        self._fitted = measure, span, self.top
        widest = "can't win" if measure is DIFFICULTY else "1,000 bits"
        self._plot.getAxis("left").setWidth(self._plot.fontMetrics().horizontalAdvance(widest) + 8)
        self._lane.setRegion([self.top * edge for edge in _LANE])
        margin = max(0.5, span / 100)
        self.box.set_whole((1 - margin, span + margin), (-0.07 * self.top, _LANE[1] * self.top))
        self._label_axes()

    def mark(self, number: int) -> None:
        if number != self._marked:
            self._marked = number
            self.box.reveal(number)
        span = len(self.numbers_in_view)
        half = min(max(0.5, span / 300), span / 30)
        self.open_mark.setRegion((number - half, number + half))

    @property
    def numbers_in_view(self) -> range:
        low, high = self.box.viewRange()[0]
        span = self._fitted[1] if self._fitted else 1
        return range(max(math.ceil(low), 1), min(math.floor(high), span) + 1)

    def show_focus(self, has_focus: bool) -> None:
        self._plot.getViewBox().setBorder(self._theme.colours.accent if has_focus else None)

    def _label_axes(self, *_: object) -> None:
        if not self._fitted:
            return
        measure, numbers, (low, high) = (
            self._fitted[0],
            self.numbers_in_view,
            self.box.viewRange()[1],
        )
        low, high = max(low, 0), min(high, self.top)
        unit = 0.01 if measure is DIFFICULTY else 1
        rule = unit * round_step((high - low) / unit, _MOST_GRID_LINES)
        heights = (rule * n for n in range(math.ceil(low / rule), int(high / rule + 1e-9) + 1))
        rules = [(height, measure.words(height)) for height in heights]
        self._plot.getAxis("left").setTicks([[*rules, (self.lane_height, "can't win")]])
        most = int(self.box.width() / (_NUMBER_ROOM * len(str(numbers.stop)) + 6))
        every = round_step(len(numbers), max(most, 1))
        self._plot.getAxis("bottom").setTicks([[(n, str(n)) for n in numbers if n % every == 0]])

    def _restyle(self) -> None:
        colours = self._theme.colours
        self._lane.setBrush(faded(colours.bad, 0.12))
        self.open_mark.setBrush(faded(colours.accent, 0.18))
        self._plot.scene().update()


def _band(plot: Any, orientation: str) -> Any:
    band = pg.LinearRegionItem(orientation=orientation, movable=False, pen=pg.mkPen(None))
    band.setZValue(-20)
    plot.addItem(band, ignoreBounds=True)
    return band
