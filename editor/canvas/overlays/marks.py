"""The shapes that scenes are made of. Each paints only its part that is in view."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QPolygonF

from editor.canvas.marks import outline
from editor.canvas.viewport import Viewport
from editor.widgets import Badge, faded
from solver_core.analysis.findings import Mask
from solver_core.model import Cell, Rect

Points = NDArray[np.float64]
"""Rows of x and y, in cells."""

CASING = QColor(16, 20, 28, 210)
"""The outline of bright marks, so that they show against sky and rock alike."""
_SMALLEST_DETAILED, _SMALLEST_NUMBERED = 8, 13
"""In pixels per cell. Zoomed out further, there are too many details in view to draw."""
_OVERHANG = 24
"""The most pixels by which a mark reaches past its cell."""


class OverlayMark(Protocol):
    def paint(self, painter: QPainter, view: Viewport) -> None: ...


def points(cells: ArrayLike) -> Points:
    return np.array(cells, np.float64).reshape(-1, 2)


def runs(mask: Mask) -> Iterator[tuple[int, int, int]]:
    """The column, row and length of each horizontal run."""
    rows, ends = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    lengths = ends[1::2] - ends[::2]
    return zip(ends[::2].tolist(), rows[::2].tolist(), lengths.tolist(), strict=True)


@dataclass(frozen=True, slots=True, eq=False)
class Tint:
    """A colour for each cell."""

    pixels: NDArray[np.uint32]
    """As 0xAARRGGBB, by row and column."""

    def paint(self, painter: QPainter, view: Viewport) -> None:
        x, y, pixels = _cropped(self.pixels, view)
        if pixels.size:
            height, width = pixels.shape
            image = QImage(pixels.tobytes(), width, height, QImage.Format.Format_ARGB32)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            box = view.box(x, y, width, height)
            painter.drawImage(box, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))


@dataclass(frozen=True, slots=True, eq=False)
class Region:
    """Cells, tinted and with a line round them."""

    cells: Mask
    colour: QColor
    opacity: float = 0.3

    def paint(self, painter: QPainter, view: Viewport) -> None:
        left, top, cells = _cropped(self.cells, view)
        corner = view.point(left, top)
        within = replace(view, left=corner.x(), top=corner.y())
        Tint(cells * np.uint32(faded(self.colour, self.opacity).rgba())).paint(painter, within)
        if view.scale < _SMALLEST_DETAILED:
            return
        half = 1 if view.scale >= 12 else 0.5
        above = np.diff(cells, axis=0, prepend=False, append=False)
        beside = np.diff(cells, axis=1, prepend=False, append=False)
        edges = [within.box(x, y, length, 0) for x, y, length in runs(above)]
        edges += [within.box(x, y, 0, length) for y, x, length in runs(beside.T)]
        for edge in edges:
            painter.fillRect(edge.adjusted(-half, -half, half, half), self.colour)


@dataclass(frozen=True, slots=True, eq=False)
class FloorMark:
    """A bar on the floor of standing places. Each further `tier` lies lower, within the floor."""

    cells: Mask
    colour: QColor
    tier: int = 0

    def paint(self, painter: QPainter, view: Viewport) -> None:
        if view.scale < _SMALLEST_DETAILED:
            Region(self.cells, self.colour, 0.9).paint(painter, view)
            return
        left, top, cells = _cropped(self.cells, view)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        thickness = min(max(view.scale / 5, 1), 6)
        for x, y, length in runs(cells):
            foot = view.point(left + x, top + y + 1) - QPointF(0, (1 - self.tier) * thickness)
            bar = QRectF(foot.x(), foot.y(), length * view.scale, thickness)
            if view.scale >= 12:
                painter.fillRect(bar.adjusted(0, -1, 0, 0), CASING)
            painter.fillRect(bar, self.colour)


@dataclass(frozen=True, slots=True, eq=False)
class LineMark:
    """A line through the centres of cells."""

    places: Points
    colour: QColor
    width: float = 3
    beaded: bool = False

    @classmethod
    def broken(cls, parts: Sequence[Sequence[Cell]], colour: QColor, width: float) -> "LineMark":
        """Several lines as one mark, separated by NaN points, which are never in view."""
        apart = (math.nan, math.nan)
        return cls(points([place for part in parts for place in (*part, apart)]), colour, width)

    def paint(self, painter: QPainter, view: Viewport) -> None:
        width = self.width * min(max(view.scale / 20, 0.45), 1.2)
        casing = QPen(faded(CASING, self.colour.alphaF()), width + 2)
        pen = QPen(self.colour, width)
        for each in (casing, pen):
            each.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            each.setCapStyle(Qt.PenCapStyle.FlatCap)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for first, _, count in runs(_crossing(self.places, view)[None]):
            line = QPolygonF(
                list(map(view.centre, self.places[first : first + count + 1].tolist()))
            )
            painter.setPen(casing)
            painter.drawPolyline(line)
            painter.setPen(pen)
            painter.drawPolyline(line)
            if self.beaded and view.scale >= _SMALLEST_DETAILED:
                for bead in (casing, pen):
                    size = bead.widthF() + 2 * width
                    painter.setPen(QPen(bead.color(), size, c=Qt.PenCapStyle.RoundCap))
                    painter.drawPoints(line)


@dataclass(frozen=True, slots=True, eq=False)
class SymbolMarks:
    """One shape at many places, each at its own size in cells."""

    places: Points
    sizes: Sequence[float]
    badge: Badge
    smallest: float = 5
    """In pixels, however far the view is zoomed out."""

    def paint(self, painter: QPainter, view: Viewport) -> None:
        for index in np.flatnonzero(_inside(self.places, self.places, view)).tolist():
            size = self.sizes[index] * max(view.scale, self.smallest)
            self.badge.paint(painter, view.centre(self.places[index].tolist()), size, CASING)


@dataclass(frozen=True, slots=True)
class Hatched:
    areas: Sequence[Rect]
    colour: QColor

    def paint(self, painter: QPainter, view: Viewport) -> None:
        for box in _boxes(self.areas, view):
            painter.fillRect(box, faded(self.colour, 0.3))
            painter.fillRect(box, QBrush(self.colour, Qt.BrushStyle.DiagCrossPattern))
            outline(painter, box, self.colour)


@dataclass(frozen=True, slots=True)
class Highlight:
    areas: Sequence[Rect]
    colour: QColor
    dashed: bool = False

    def paint(self, painter: QPainter, view: Viewport) -> None:
        for box in _boxes(list(dict.fromkeys(self.areas)), view):
            outline(painter, box, self.colour, fill=0.2, dashed=self.dashed)


@dataclass(frozen=True, slots=True, eq=False)
class Numbered:
    """Cells that each show a number, where there is room."""

    cells: Points
    number: int
    colour: QColor

    def paint(self, painter: QPainter, view: Viewport) -> None:
        font = painter.font()
        font.setPixelSize(round(min(max(view.scale * 0.55, 9), 22)))
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(QColor("white") if self.colour.valueF() < 0.9 else CASING)
        inset = min(view.scale / 12, 2)
        for x, y in self.cells[_inside(self.cells, self.cells, view)].tolist():
            box = view.box(x, y).adjusted(inset, inset, -inset, -inset)
            painter.fillRect(box, faded(self.colour, 0.85))
            if view.scale >= _SMALLEST_NUMBERED:
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(self.number))


@dataclass(frozen=True, slots=True)
class NoEntry:
    """A no-entry sign, large enough to find when zoomed far out."""

    cell: Cell

    def paint(self, painter: QPainter, view: Viewport) -> None:
        centre, radius = view.centre(self.cell), min(max(view.scale * 0.45, 6), 22)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor("white"), 1.5))
        painter.setBrush(QColor("#d42a2a"))
        painter.drawEllipse(centre, radius, radius)
        corner = QPointF(0.65 * radius, 0.18 * radius)
        painter.fillRect(QRectF(centre - corner, centre + corner), QColor("white"))


def _window(view: Viewport) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of the places whose marks may show."""
    margin = QPointF(1, 1) * (_OVERHANG + 2 * view.scale)
    return *view.place_at(-margin), *view.place_at(QPointF(view.width, view.height) + margin)


def _inside(lows: Points, highs: Points, view: Viewport) -> Mask:
    left, top, right, bottom = _window(view)
    return np.asarray(((highs >= (left, top)) & (lows <= (right, bottom))).all(axis=1))


def _crossing(places: Points, view: Viewport) -> Mask:
    """Whether each segment of the line may be in view."""
    return _inside(np.minimum(places[:-1], places[1:]), np.maximum(places[:-1], places[1:]), view)


def _boxes(areas: Sequence[Rect], view: Viewport) -> Iterator[QRectF]:
    left, top, right, bottom = _window(view)
    for x, y, width, height in areas:
        if left - width < x < right and top - height < y < bottom:
            yield view.box(x, y, width, height)


def _cropped(grid: np.ndarray, view: Viewport) -> tuple[int, int, np.ndarray]:
    """The column and row at which the part in view begins, and that part."""
    left, top, right, bottom = (max(math.floor(edge), 0) for edge in _window(view))
    return left, top, grid[top : bottom + 1, left : right + 1]
