"""Each leg's difficulty, on the cards and in a band under the risk strip."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from editor.features.characters import CardNote
from editor.features.insight.scene_layer import STALE_OPACITY
from editor.shell.workbench import Workbench
from editor.widgets import faded, tooltip
from solver_core.model import Cell, Result, Status
from solver_core.phrasing import beatable_difficulty, hardest_leg

_MOST_LISTED = 6


def leg_note(workbench: Workbench, character_id: str) -> CardNote | None:
    level, slip = workbench.document.level, workbench.view.slip

    def rated(result: Result) -> Result | None:
        return result if slip in result.clear or result.status is not Status.OK else None

    figure = workbench.figures.figure(level.id, character_id, rated) if level.checkpoints else None
    if figure is None:
        return None
    if (failed := figure.value.failed_leg) is not None:
        text = f"Checkpoints ignored: can't win leg {failed + 1}"
    elif chances := [leg.clear[slip] for leg in figure.value.legs]:
        if len(chances) <= _MOST_LISTED:
            each = ", ".join(beatable_difficulty(1 - chance) for chance in chances)
            text = f"Legs {each} · hardest is {chances.index(min(chances)) + 1}"
        else:
            text = f"{len(chances)} legs · {hardest_leg(chances)}"
    else:
        return None
    return CardNote(text, stale=figure.stale)


class LegBand(QWidget):
    """A box for each leg, under the columns that it spans. Legs that turn back share the width."""

    def __init__(self, workbench: Workbench, span: Callable[[], tuple[float, float]]) -> None:
        super().__init__(workbench.window)
        self._workbench, self._span = workbench, span
        self._stops: Sequence[Cell] = ()
        self._chances: Sequence[float] = ()
        self._axis, self._stale = 0, False
        self.setFixedHeight(self.fontMetrics().height() + 3)
        self.setAccessibleName("Legs")
        self.hide()

    def show_legs(
        self, stops: Sequence[Cell], chances: Sequence[float], axis: int, stale: bool
    ) -> None:
        """`stops` are the start, the checkpoints and the goal."""
        self._stops, self._chances, self._axis, self._stale = stops, chances, axis, stale
        self.setAccessibleDescription("; ".join(map(self._describe, range(len(chances)))))
        self.update()

    def boxes(self) -> list[QRectF]:
        if not self._chances:
            return []
        (first, last), lines = self._span(), [stop[self._axis] for stop in self._stops]
        edges = [(line + 0.5 - first) / (last - first) for line in lines]
        if sorted(set(lines)) not in (lines, lines[::-1]):
            edges = [index / len(self._chances) for index in range(len(lines))]
        whole = QRectF(self.rect())
        return [
            QRectF(min(a, b) * whole.width() + 1, 1, abs(b - a) * whole.width() - 2, whole.height())
            & whole
            for a, b in pairwise(edges)
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, metrics = self._workbench.theme.colours, self.fontMetrics()
        with QPainter(self) as painter:
            painter.setOpacity(STALE_OPACITY if self._stale else 1)
            painter.setPen(colours.text)
            for index, box in enumerate(self.boxes()):
                tint = colours.bad if self._is_hardest(index) else colours.muted
                painter.fillRect(box, faded(tint, 0.28))
                share = beatable_difficulty(1 - self._chances[index])
                texts = (self._describe(index), f"{index + 1}: {share}", share)
                fitting = (text for text in texts if metrics.horizontalAdvance(text) < box.width())
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, next(fitting, ""))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self._leg_at(event.x())) is not None:
            tip = f"{self._describe(index)}\nThe share of plays of this leg that fail."
            QToolTip.showText(event.globalPos(), tooltip(tip), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self._leg_at(event.position().x())) is not None:
            self._workbench.canvas.reveal(self._stops[index])

    def _leg_at(self, x: float) -> int | None:
        return next((n for n, box in enumerate(self.boxes()) if box.left() < x < box.right()), None)

    def _is_hardest(self, index: int) -> bool:
        return index == self._chances.index(min(self._chances))

    def _describe(self, index: int) -> str:
        text = f"Leg {index + 1}: {beatable_difficulty(1 - self._chances[index])}"
        return f"{text}, the hardest" if self._is_hardest(index) else text
