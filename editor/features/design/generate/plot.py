"""The best levels so far against their targets."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from editor.widgets import Badge, Theme, faded
from editor.widgets.plots import TargetBand, round_step
from solver_core.design.generate.outcome import Generation

_MOST_NUMBERS = 20
_MOST_SYMBOLS = 100


class ProgressPlot(pg.PlotWidget):  # type: ignore[misc]
    """A line for the levels' difficulty, and each character's symbols around it."""

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent, enableMenu=False)
        self._theme, self._band = theme, TargetBand()
        self._numbers = np.zeros(0)
        self.line = pg.PlotCurveItem(antialias=True)
        self.line.setSegmentedLineMode("on")
        self._dots = pg.ScatterPlotItem(antialias=True, pen=None, size=6)
        self._symbols = pg.ScatterPlotItem(antialias=True, pen=None, size=8)
        for item in (*self._band.items, self._symbols, self.line, self._dots):
            self.addItem(item, ignoreBounds=True)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.showGrid(x=False, y=True, alpha=0.25)
        self.getAxis("left").setTicks([[(n / 4, f"{25 * n}%") for n in range(5)]])
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("Difficulty of the best levels so far, against the target")
        self.setFixedHeight(170)
        theme.style_plot(self)
        theme.follow(self, self._restyle)

    def show_targets(self, targets: Sequence[float], tolerance: float, first_number: int) -> None:
        """Draw the targets, and clear the results."""
        last = first_number + len(targets) - 1
        self._numbers = np.arange(float(first_number), last + 1)
        points = list(zip(self._numbers.tolist(), targets, strict=True))
        ends = (first_number - 0.3, targets[0]), (last + 0.3, targets[-1])
        self._band.draw([ends[0], *points, ends[1]], tolerance)
        every = round_step(len(targets), _MOST_NUMBERS)
        numbers = range(first_number, last + 1)
        self.getAxis("bottom").setTicks([[(n, str(n)) for n in numbers if n % every == 0]])
        self.setRange(xRange=(first_number - 0.5, last + 0.5), yRange=(-0.06, 1.06), padding=0)
        self.line.setData([], [])
        for item in (self._dots, self._symbols):
            item.clear()

    def show_best(self, best: Generation, badges: Sequence[Badge]) -> None:
        means = [each.difficulty for each in best.levels]
        self.line.setData(self._numbers, np.array(means))
        if len(means) * len(badges) > 3 * _MOST_SYMBOLS:
            return
        self._dots.setData(self._numbers, means)
        self._symbols.clear()
        for index, badge in enumerate(badges):
            heights = [each.difficulties[index] for each in best.levels]
            brush = pg.mkBrush(faded(badge.colour, 0.85))
            self._symbols.addPoints(self._numbers, heights, symbol=badge.path, brush=brush)

    def _restyle(self) -> None:
        colours = self._theme.colours
        self._band.restyle(colours)
        self.line.setPen(colours.text, width=2)
        self._dots.setBrush(colours.text)
