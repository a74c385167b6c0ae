"""Zooming and panning, always to whole device pixels so that tiles meet without seams."""

import math
from dataclasses import replace

from PySide6.QtCore import QObject, QPointF, QRectF, Signal
from PySide6.QtGui import QGuiApplication

from editor.canvas.viewport import Viewport
from solver_core.model import Level, Rect

ZOOMS = (0.25, 0.5, 1, 2, 3, 4, 6, 8, 11, 16, 20, 24, 32, 40, 48, 64, 96, 128)
"""In logical pixels per cell."""
ACTUAL_SIZE = 32
RULER_WIDTH, RULER_HEIGHT = 28, 16
_MARGIN = 12
_SMALLEST_WORKABLE, _LARGEST_FIT = 14, 64


class Camera(QObject):
    changed = Signal()

    def __init__(self, level: Level, parent: QObject) -> None:
        super().__init__(parent)
        self.view = Viewport()
        self.level = level
        self.auto_frame = True
        """Whether a resize frames the level again. It ends with the first pan, zoom or edit."""

    @property
    def work_area(self) -> QRectF:
        """The pixels that are clear of the rulers and the scroll bars."""
        whole = QRectF(0, 0, self.view.width, self.view.height)
        return whole.adjusted(RULER_WIDTH + 4, RULER_HEIGHT + 4, -_MARGIN, -_MARGIN)

    @property
    def _level_box(self) -> QRectF:
        return self.view.box(0, 0, self.level.width, self.level.height)

    def _limits(self, view: Viewport) -> QRectF:
        """Where the level's corner may go: far enough to bring any cell to the middle."""
        width, height = self.level.width * view.scale, self.level.height * view.scale
        middle = self.work_area.center()
        return QRectF(middle.x() - width, middle.y() - height, width, height)

    def resize(self, width: int, height: int, ratio: float) -> None:
        was_whole = self.work_area.contains(self._level_box)
        self._show(replace(self.view, width=width, height=height, ratio=ratio))
        if self.auto_frame:
            self.frame()
        elif was_whole and not QGuiApplication.mouseButtons():  # Never under a stroke.
            self._bring_in(self._level_box)

    def frame(self) -> None:
        """Show the whole level, or if that is too small to work on, the part around its start."""
        scales = self._fitting_scales()
        scale = min(scales)
        if scale < _SMALLEST_WORKABLE:
            scale = min(max(*scales, _SMALLEST_WORKABLE), ACTUAL_SIZE * 0.75)
        self._centre(scale)
        self.auto_frame = True

    def fit(self) -> None:
        self._centre(min(self._fitting_scales()))
        self.auto_frame = False

    def restore(self, view: Viewport) -> None:
        self.auto_frame = False
        self._show(replace(self.view, scale=view.scale, left=view.left, top=view.top))

    def pan(self, x: float, y: float) -> None:
        view = self.view
        self.restore(replace(view, left=view.left + x, top=view.top + y))

    def zoom_by(self, steps: int, around: QPointF | None = None) -> None:
        scales = sorted({self._snapped(zoom) for zoom in ZOOMS} | {self.view.scale})
        index = scales.index(self.view.scale) + steps
        self.zoom_to(scales[min(max(index, 0), len(scales) - 1)], around)

    def zoom_to(self, scale: float, around: QPointF | None = None) -> None:
        """Zoom, leaving the place at the pixel `around` where it is."""
        around = self.work_area.center() if around is None else around
        x, y = self.view.place_at(around)
        scale = self._snapped(scale)
        self.restore(Viewport(scale, around.x() - x * scale, around.y() - y * scale))

    def keep_in_view(self, x: float, y: float, margin: float) -> None:
        """Pan just enough to keep a place `margin` (a share of the view) from the edges."""
        work_area, box = self.work_area, self.view.box(x, y)
        across, down = work_area.width() * margin, work_area.height() * margin
        wanted = box.adjusted(-across, -down, across, down).intersected(self._level_box)
        self._bring_in(wanted if not wanted.isEmpty() else box)

    def centre_on(self, x: float, y: float) -> None:
        """As nearly as the level's edges allow."""
        self._centre(self.view.scale, (x, y))
        self.auto_frame = False

    def reveal(self, cells: Rect) -> None:
        """Centre on `cells` unless they are in view, zooming out if they need it."""
        work_area = self.work_area
        if work_area.contains(self.view.box(*cells)):
            return
        scale = min(work_area.width() / cells.width, work_area.height() / cells.height)
        if scale < self.view.scale:
            self.zoom_to(scale)
        self.keep_in_view(cells.x + (cells.width - 1) / 2, cells.y + (cells.height - 1) / 2, 0.45)
        self._bring_in(self.view.box(*cells))

    def _bring_in(self, box: QRectF) -> None:
        work_area = self.work_area
        x = max(work_area.left() - box.left(), 0) or min(work_area.right() - box.right(), 0)
        y = max(work_area.top() - box.top(), 0) or min(work_area.bottom() - box.bottom(), 0)
        if x or y:
            self.pan(x, y)

    def _fitting_scales(self) -> tuple[float, float]:
        area = self.work_area
        return area.width() / self.level.width, area.height() / self.level.height

    def _centre(self, scale: float, place: tuple[float, float] | None = None) -> None:
        scale = self._snapped(scale if place else min(scale, _LARGEST_FIT))
        work_area, level = self.work_area, self.level
        x, y = place or level.start or (0, level.height)
        left = work_area.left() + _offset(work_area.width(), level.width * scale, x * scale)
        top = work_area.top() + _offset(work_area.height(), level.height * scale, y * scale)
        self._show(replace(self.view, scale=scale, left=left, top=top))

    def _snapped(self, scale: float) -> float:
        pixels = scale * self.view.ratio + 1e-6
        whole = math.floor(pixels) if pixels >= 1 else 0.5 if pixels >= 0.5 else 0.25
        return whole / self.view.ratio

    def _show(self, view: Viewport) -> None:
        old, self.view = self.view, view
        view = replace(view, scale=self._snapped(view.scale))
        limits = self._limits(view)
        left = min(max(view.left, limits.left()), limits.right())
        top = min(max(view.top, limits.top()), limits.bottom())
        left, top = (round(edge * view.ratio) / view.ratio for edge in (left, top))
        self.view = replace(view, left=left, top=top)
        if self.view != old:
            self.changed.emit()


def _offset(room: float, length: float, focus: float) -> float:
    """Centres a `length` that fits in `room`, and otherwise shows its `focus`."""
    if length <= room:
        return (room - length) / 2
    return min(max(room / 2 - focus, room - length), 0)
