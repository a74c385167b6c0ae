"""An overlay that is ready to paint: its marks, its captions and its legend."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from editor.canvas.marks import caption
from editor.canvas.overlays.marks import OverlayMark
from editor.canvas.viewport import Viewport
from solver_core.model import Cell

_LONGEST_CAPTION = 460


class Caption(NamedTuple):
    x: float
    y: float
    """The middle of its lower edge, in cells."""
    text: str


class LegendEntry(NamedTuple):
    """An entry of the legend. Its swatch is painted as on a level one row high."""

    text: str
    swatch: OverlayMark | None = None
    columns: float = 1
    spelled: str = ""
    """The swatch as text, for entries whose `text` continues it, such as "2" and "cells"."""


@dataclass(frozen=True, slots=True)
class OverlayScene:
    title: str
    marks: Sequence[OverlayMark] = ()
    legend: Sequence[LegendEntry] = ()
    captions: Sequence[Caption] = ()
    """The most important first: one that would cover an earlier one is left out."""
    reading: Callable[[Cell], str] | None = None
    """The figure at a cell, if it has one."""

    @property
    def summary(self) -> str:
        entries = (f"{entry.spelled} {entry.text}".strip() for entry in self.legend)
        return "; ".join((self.title, *filter(None, entries)))

    def paint_marks(self, painter: QPainter, view: Viewport) -> None:
        for mark in self.marks:
            painter.save()
            mark.paint(painter, view)
            painter.restore()

    def paint_captions(self, painter: QPainter, view: Viewport, room: QRectF) -> None:
        """Paint the captions that are in view, moved if need be to lie within `room`."""
        metrics, taken = painter.fontMetrics(), list[QRectF]()
        for x, y, text in self.captions:
            foot = view.point(x, y)
            if not room.adjusted(0, -room.top() - view.scale, 0, view.scale).contains(foot):
                continue
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, _LONGEST_CAPTION)
            half, height = metrics.horizontalAdvance(text) / 2 + 8, metrics.height() + 8
            foot = QPointF(
                max(min(foot.x(), room.right() - half), room.left() + half),
                min(max(foot.y(), room.top() + height), room.bottom()),
            )
            box = QRectF(foot.x() - half, foot.y() - height, 2 * half, height - 3)
            if not any(map(box.intersects, taken)):
                taken.append(box)
                caption(painter, foot, text)
