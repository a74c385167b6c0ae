"""Under the canvas: the share of plays that ends in each column, or row of a tall level."""

import math
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from editor.canvas.overlays.risks import LOSS_BADGES
from editor.canvas.overlays.subject import Subject
from editor.canvas.rulers import round_numbers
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
_NUMBER_ROOM = 48
_SETTING = "risk_strip_hidden"


class RiskStrip(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.window)
        self._workbench, self._canvas = workbench, workbench.canvas
        self._tall = False
        self.query = LevelQuery(workbench, "Measuring the risk", _flow_or_blockage)
        self.risks = np.zeros(0)
        self.heading = ElidedLabel(parent=self)
        self.legs = LegBand(workbench, self._span)

        self.setFixedHeight(_HEIGHT)
        self.setAccessibleName("Risk strip")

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
        self.update()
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

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, (first, last) = self._workbench.theme.colours, self._span()
        scale = self.width() / (last - first)
        start, stop = max(math.floor(first), 0), max(math.ceil(last), 0)
        floor = self.height() - self._tall * self.fontMetrics().height()
        shares = self.risks[start:stop] / max(self.risks.max(initial=0), _MIN_PEAK)
        tallest = floor / (_HEADROOM + 0.3 * self._tall)
        width = max(0.84 * scale, 1)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours.plot)
            if self._tall:  # The canvas's ruler numbers columns, so it is no guide to these.
                painter.fillRect(0, floor, self.width(), 1, colours.dimmed)
                painter.setPen(colours.muted)
                for line in round_numbers(start, len(shares), _NUMBER_ROOM / scale):
                    box = QRectF(0, floor, _NUMBER_ROOM, self.height() - floor)
                    box.moveLeft((line + 0.5 - first) * scale - _NUMBER_ROOM / 2)
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(line))
            painter.setOpacity(STALE_OPACITY if self.query.stale else 1)
            for line, share in enumerate(shares.tolist(), start):
                if share > 1 / 500:
                    left, height = (line + 0.08 - first) * scale, max(share, 1 / 30) * tallest
                    painter.fillRect(QRectF(left, floor - height, width, height), colours.bad)

    def _span(self) -> tuple[float, float]:
        """The lines at the strip's two ends: those at the canvas's edges."""
        view, axis = self._canvas.view, int(self._tall)
        corners = QPointF(0, 0), QPointF(max(view.width, 1), max(view.height, 1))
        return view.place_at(corners[0])[axis], view.place_at(corners[1])[axis]

    def _follow_view(self) -> None:
        self.update()
        self.legs.update()

    def _line_at(self, pixel: float) -> int:
        first, last = self._span()
        return math.floor(first + (last - first) * pixel / self.width())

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

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            text = self.describe(self._line_at(event.pos().x()))
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.heading.setGeometry(6, 1, self.width() - 12, self.heading.sizeHint().height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._reveal(self._line_at(event.position().x()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        QApplication.sendEvent(self._canvas, event)


def _flow_or_blockage(cache: "AnalysisCache", subject: Subject, job: Job) -> Flow | Blockage:
    """With no way to win, the modelled player moves at random, so its losses would mislead."""
    id_ = subject.character.id
    return cache.blockage(id_, job.silent()) or cache.flow(id_, subject.skill.slip, job)
