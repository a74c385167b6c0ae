"""Zooming and panning the plot."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt

Span = tuple[float, float]
_FEWEST_LEVELS = 3
_MOST_MAGNIFIED = 50
_STEP = 1.5


class ZoomBox(pg.ViewBox):  # type: ignore[misc]
    """The wheel zooms along the levels, or with Ctrl along the scale. A drag pans."""

    def __init__(self) -> None:
        super().__init__(enableMenu=False, defaultPadding=0)
        self._whole: tuple[Span, Span] = (0, 1), (0, 1)
        self.setRange(xRange=(0, 1), yRange=(0, 1))

    def is_zoomed(self, axis: int) -> bool:
        (low, high), (first, last) = self.viewRange()[axis], self._whole[axis]
        return bool(high - low < 0.999 * (last - first))

    def set_whole(self, across: Span, up: Span) -> None:
        """A zoom along the levels is kept, and one along the scale only if that is the same."""
        x, y = self.viewRange()
        x = x if self.is_zoomed(0) else across
        y = y if up == self._whole[1] else up
        self._whole = across, up
        self.setLimits(
            xMin=across[0],
            xMax=across[1],
            yMin=up[0],
            yMax=up[1],
            minXRange=min(_FEWEST_LEVELS, across[1] - across[0]),
            minYRange=(up[1] - up[0]) / _MOST_MAGNIFIED,
        )
        self.setRange(xRange=x, yRange=y)

    def show_whole(self) -> None:
        self.setRange(xRange=self._whole[0], yRange=self._whole[1])

    def zoom(self, steps: int, around: float) -> None:
        self.scaleBy(x=_STEP**-steps, center=(around, 0))

    def reveal(self, number: int) -> None:
        low, high = self.viewRange()[0]
        if shift := min(number - 0.5 - low, 0) or max(number + 0.5 - high, 0):
            self.translateBy(x=shift)

    def wheelEvent(self, event: Any, axis: int | None = None) -> None:
        with_control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        super().wheelEvent(event, int(with_control) if axis is None else axis)
