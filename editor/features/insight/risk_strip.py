"""Under the canvas: the share of plays that ends in each column, or row of a tall level."""

import math
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

# isort: split
import pyqtgraph as pg

from editor.canvas.overlays.risks import LOSS_BADGES
from editor.canvas.overlays.subject import Subject
from editor.features.insight.legs import LegBand
from editor.features.insight.level_query import LevelQuery
from editor.features.insight.scene_layer import STALE_OPACITY
from editor.shell.workbench import Workbench
from editor.widgets import ElidedLabel, set_role, tooltip
from solver_core.analysis.findings import Blockage, Flow, is_tall
from solver_core.model import Tile
from solver_core.phrasing import hardest_leg, percent
from solver_core.runtime.job import Job

if TYPE_CHECKING:
    from solver_core.analysis.cache import AnalysisCache

_HEIGHT = 56
_HEADROOM = 1.55
"""Keeps the tallest bar clear of the heading."""
_MIN_PEAK = 0.01
"""So that the bars of a harmless level stay low."""
_SETTING = "risk_strip_hidden"


class RiskStrip(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.window, enableMenu=False)
        self._workbench, self._canvas = workbench, workbench.canvas
        self._tall = False
        self.query = LevelQuery(workbench, "Measuring the risk", _flow_or_blockage)
        self.risks = np.zeros(0)
        self.bars = pg.BarGraphItem(x=[], width=1, height=[], pen=pg.mkPen(None))
        self.heading = ElidedLabel(parent=self)
        self.legs = LegBand(workbench, self._span)

        plot = self.getPlotItem()
        plot.addItem(self.bars)
        for side in ("left", "bottom"):
            plot.hideAxis(side)
        for side in ("top", "bottom"):  # Otherwise each lays out a label at every step of a scroll.
            plot.getAxis(side).enableAutoSIPrefix(False)
        plot.hideButtons()
        plot.layout.setContentsMargins(0, 0, 0, 0)
        plot.getAxis("bottom").setStyle(maxTickLevel=0, tickTextOffset=0, tickLength=2)
        plot.getAxis("bottom").setHeight(self.fontMetrics().height())
        self.setFixedHeight(_HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("Risk strip")
        workbench.theme.style_plot(self)

        self.query.changed.connect(self._show_risks)
        self._canvas.view_changed.connect(self._follow_view)
        self._add_actions()
        self._set_hidden(workbench.settings.value(_SETTING, False, bool) is True)
        self._show_risks()

    @property
    def _flow(self) -> Flow | None:
        return self.query.value if isinstance(self.query.value, Flow) else None

    @property
    def _blockage(self) -> Blockage | None:
        return self.query.value if isinstance(self.query.value, Blockage) else None

    def _add_actions(self) -> None:
        self._workbench.add_action(
            "view.risk",
            "Risk strip",
            lambda: self._set_hidden(self.query.active),
            menu="View",
            section=40,
            checked=lambda: self.query.active,
        )
        self._workbench.add_action(
            "risk.worst",
            "Go to the riskiest place",
            self._reveal_worst,
            menu="Analyse",
            enabled=lambda: bool(self.risks.any() or self._blockage),
        )

    def _set_hidden(self, hidden: bool) -> None:
        self._workbench.settings.setValue(_SETTING, hidden)
        self.query.set_active(not hidden)
        self.setHidden(hidden)
        self._show_legs()

    def _show_risks(self) -> None:
        query = self.query
        flow, subject = self._flow, query.answered
        self._tall = is_tall(subject.level if subject else self._canvas.level)
        line = "row" if self._tall else "column"
        words = [f"Risk by {line}", query.error_text]
        if not (query.stale and flow):
            self.risks = flow.danger.sum(axis=int(self._tall)) if flow else np.zeros(0)
            self._draw_bars()
        if self._blockage and subject:
            words += [subject.player, "no play wins", self._blockage.text]
        elif flow and subject:
            worst = int(self.risks.argmax())
            peak = f"worst is {line} {worst}, where {percent(self.risks[worst])} of plays end"
            words += [subject.player, hardest_leg(flow.leg_chances) if flow.leg_chances else ""]
            words.append(peak if self.risks.any() else "no losses to pits, spikes or enemies")
        self.heading.setText(" · ".join(filter(None, (*words, query.note))))
        self.setAccessibleDescription(self.heading.text())
        set_role(self.heading, "dimmed" if query.stale else "muted")
        self.bars.setOpacity(STALE_OPACITY if query.stale else 1)
        self._show_legs()

    def _show_legs(self) -> None:
        flow, subject, stops = self._flow, self.query.answered, []
        chances = flow.leg_chances if flow else ()
        if chances and subject:
            level, start = subject.level, subject.level.start_of(subject.character.id)
            stops = [*filter(None, [start]), *(each.at for each in level.checkpoints)]
            stops.append(min(level.find(Tile.GOAL), key=lambda goal: math.dist(goal, stops[-1])))
        self.legs.show_legs(stops, chances, int(self._tall), self.query.stale)
        self.legs.setVisible(self.query.active and bool(chances))

    def _draw_bars(self) -> None:
        peak = max(self.risks.max(initial=0), _MIN_PEAK)
        lines = np.flatnonzero(self.risks > peak / 500)
        heights = np.maximum(self.risks[lines], peak / 30)
        colour = self._workbench.theme.colours.bad
        # The pen keeps a bar in sight when a column is narrower than a pixel.
        self.bars.setOpts(x=lines, width=0.84, height=heights, brush=colour, pen=colour)
        self.getPlotItem().showAxis("bottom", self._tall)
        self.getPlotItem().setYRange(0, peak * (_HEADROOM + 0.3 * self._tall), padding=0)
        self._follow_view()

    def _span(self) -> tuple[float, float]:
        """The lines at the strip's two ends: those at the canvas's edges."""
        view, axis = self._canvas.view, int(self._tall)
        corners = QPointF(0, 0), QPointF(max(view.width, 1), max(view.height, 1))
        return view.place_at(corners[0])[axis], view.place_at(corners[1])[axis]

    def _follow_view(self) -> None:
        first, last = self._span()
        self.getPlotItem().setXRange(first - 0.5, last - 0.5, padding=0)  # Bars are centred.
        self.legs.update()

    def _line_at(self, pixel: float) -> int:
        first, last = self._span()
        return math.floor(first + (last - first) * pixel / int(self.width()))

    def _reveal_worst(self) -> None:
        if self._blockage:
            self._canvas.reveal(self._blockage.place)
        else:
            self._reveal(int(self.risks.argmax()))

    def _reveal(self, line: int) -> None:
        if (flow := self._flow) and 0 <= line < len(self.risks) and self.risks[line]:
            along = int((flow.danger if self._tall else flow.danger.T)[line].argmax())
            self._canvas.reveal((along, line) if self._tall else (line, along))

    def describe(self, line: int) -> str:
        flow = self._flow
        if flow is None or self.query.stale or not 0 <= line < len(self.risks):
            return ""
        shares = {c: getattr(flow, c).take(line, int(not self._tall)).sum() for c in LOSS_BADGES}
        parts = [f"{percent(share)} to {cause}" for cause, share in shares.items() if share]
        where = f"{'Row' if self._tall else 'Column'} {line}"
        return f"{where}: {', '.join(parts)}" if parts else f"{where}: no losses"

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            text = self.describe(self._line_at(event.pos().x()))
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return bool(super().viewportEvent(event))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if heading := vars(self).get("heading"):  # pyqtgraph resizes while it is being built.
            heading.setGeometry(6, 1, self.width() - 12, heading.sizeHint().height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._reveal(self._line_at(event.position().x()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        QApplication.sendEvent(self._canvas, event)


def _flow_or_blockage(cache: "AnalysisCache", subject: Subject, job: Job) -> Flow | Blockage:
    """With no way to win, the modelled player moves at random, so its losses would mislead."""
    id_ = subject.character.id
    return cache.blockage(id_, job.silent()) or cache.flow(id_, subject.skill.slip, job)
