"""The plot's axes and grid lines, its "can't win" lane and the highlight on the open level."""

import math
from typing import Any

import pyqtgraph as pg

from editor.features.curve.measures import DIFFICULTY, Measure
from editor.widgets import Theme, faded
from editor.widgets.plots import round_step

_LANE = 1.08, 1.28
"""The lane's bottom and top, where the scale's top is 1."""
_MOST_GRID_LINES = 3
_MOST_NUMBERS = 25


class PlotFrame:
    def __init__(self, plot: Any, theme: Theme) -> None:
        self._plot = plot
        self._theme = theme
        self._fitted: tuple[Measure, int, float] | None = None
        self.top = 1.0
        plot.setMouseEnabled(False, False)
        plot.hideButtons()
        plot.getPlotItem().layout.setContentsMargins(0, 2, 4, 0)
        plot.getAxis("left").setWidth(plot.fontMetrics().horizontalAdvance("1,000 bits") + 8)
        plot.getAxis("left").setStyle(hideOverlappingLabels=False)
        plot.showGrid(x=False, y=True, alpha=0.25)
        self._lane = _band(plot, "horizontal")
        self.open_mark = _band(plot, "vertical")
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

        rule = 0.5 if measure is DIFFICULTY else round_step(self.top, _MOST_GRID_LINES)
        heights = [rule * index for index in range(int(self.top / rule) + 1)]
        rules = [(height, measure.words(height)) for height in heights]
        self._plot.getAxis("left").setTicks([[*rules, (self.lane_height, "can't win")]])
        every = round_step(span, _MOST_NUMBERS)
        numbers = [(n, str(n)) for n in range(every, span + 1, every)]
        self._plot.getAxis("bottom").setTicks([numbers])
        self._lane.setRegion([self.top * edge for edge in _LANE])
        margin = max(0.5, span / 100)
        down, up = -0.07 * self.top, _LANE[1] * self.top
        self._plot.setRange(xRange=(1 - margin, span + margin), yRange=(down, up), padding=0)

    def mark(self, number: int) -> None:
        span = self._fitted[1] if self._fitted else 1
        half = min(max(0.5, span / 300), span / 30)
        self.open_mark.setRegion((number - half, number + half))

    def show_focus(self, has_focus: bool) -> None:
        self._plot.getViewBox().setBorder(self._theme.colours.accent if has_focus else None)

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
