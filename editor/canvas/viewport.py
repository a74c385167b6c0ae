"""The mapping between cells and pixels."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from solver_core.model import Cell, Level, Rect


@dataclass(frozen=True, slots=True)
class Viewport:
    """Cell (x, y) has its top left corner at pixel (left + x·scale, top + y·scale)."""

    scale: float = 32
    """Logical pixels per cell."""
    left: float = 0
    top: float = 0
    width: int = 0
    height: int = 0
    ratio: float = 1
    """Device pixels per logical pixel."""

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(self.left + x * self.scale, self.top + y * self.scale)

    def centre(self, cell: tuple[float, float]) -> QPointF:
        return self.point(cell[0] + 0.5, cell[1] + 0.5)

    def box(self, x: float, y: float, width: float = 1, height: float = 1) -> QRectF:
        """The pixels of `box(*cell)` or of `box(*rect)`."""
        scale = self.scale
        return QRectF(self.left + x * scale, self.top + y * scale, width * scale, height * scale)

    def place_at(self, pixel: QPointF) -> tuple[float, float]:
        return (pixel.x() - self.left) / self.scale, (pixel.y() - self.top) / self.scale

    def cell_at(self, pixel: QPointF) -> Cell:
        x, y = self.place_at(pixel)
        return math.floor(x), math.floor(y)

    def visible(self, level: Level) -> Rect:
        """The cells of `level` that are on screen, which may be none."""
        left, top = self.cell_at(QPointF(0, 0))
        right, bottom = self.cell_at(QPointF(self.width, self.height))
        left, top = max(left, 0), max(top, 0)
        right, bottom = min(right + 1, level.width), min(bottom + 1, level.height)
        return Rect(left, top, max(right - left, 0), max(bottom - top, 0))
