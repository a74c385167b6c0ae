"""Each level's clear rate, as seen and as predicted."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from editor.widgets import Badge, Theme, faded, tooltip
from solver_core.calibration.result import RATE_COLUMNS, ClearRate

_TICKS = [[(share / 4, f"{25 * share}%") for share in range(5)]]


class RatePlot(pg.PlotWidget):  # type: ignore[misc]
    picked = Signal(int)
    """An index into the rates that are shown."""

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent, enableMenu=False)
        self._theme = theme
        self._rates: Sequence[ClearRate] = ()
        self.setAccessibleName("Seen against predicted clear rates")
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.setRange(xRange=(0, 1), yRange=(0, 1), padding=0.08)
        self._diagonal = pg.PlotCurveItem([0, 1], [0, 1], antialias=True)
        self._bars = pg.PlotCurveItem(connect="pairs")
        self.points = pg.ScatterPlotItem(size=11, hoverable=True, hoverSize=15, tip=self._tip)
        self.points.sigClicked.connect(self._pick)
        for item in (self._diagonal, self._bars, self.points):
            self.addItem(item)
        theme.follow(self, self._restyle)
        self._restyle()

    def show_rates(self, rates: Sequence[ClearRate], badges: dict[str, Badge]) -> None:
        self._rates = rates
        used = {index: rate for index, rate in enumerate(rates) if not rate.left_out}
        across = [rate.predicted for rate in used.values()]
        marks = [badges[rate.character.id] for rate in used.values()]
        self._bars.setData(
            np.repeat(np.array(across, float), 2),
            np.ravel([rate.interval for rate in used.values()]),
            connect="pairs",
        )
        self.points.clear()
        if used:
            self.points.addPoints(
                across,
                [rate.seen for rate in used.values()],
                symbol=[badge.path for badge in marks],
                brush=[badge.colour for badge in marks],
                pen=None,
                data=list(used),
            )

    def _restyle(self) -> None:
        colours = self._theme.colours
        self.setBackground(colours.plot)
        self._diagonal.setPen(colours.muted, width=1)
        self._bars.setPen(faded(colours.muted, 0.5), width=1)
        for side, title in (
            ("bottom", "Predicted clear rate"),
            ("left", "Seen, with 95% interval"),
        ):
            axis = self.getAxis(side)
            axis.setTicks(_TICKS)
            axis.enableAutoSIPrefix(False)
            axis.setPen(colours.border)
            axis.setTextPen(colours.muted)
            axis.setLabel(title, color=colours.muted.name())

    def _tip(self, x: float, y: float, data: int) -> str:
        level, *cells = self._rates[data].cells
        return tooltip("\n".join(map("{}: {}".format, RATE_COLUMNS[1:], cells)), level)

    def _pick(self, _item: object, points: Sequence[Any], _event: object) -> None:
        self.picked.emit(points[0].data())
