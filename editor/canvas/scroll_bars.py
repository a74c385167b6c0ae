"""Scroll bars that float over the canvas's edges while part of the level is out of sight."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QScrollBar, QWidget

from editor.canvas.camera import RULER_HEIGHT, RULER_WIDTH, Camera

_THICKNESS = 11


class ScrollBars:
    def __init__(self, camera: Camera, canvas: QWidget) -> None:
        self._camera = camera
        self.across = QScrollBar(Qt.Orientation.Horizontal, canvas)
        self.down = QScrollBar(Qt.Orientation.Vertical, canvas)
        self.across.valueChanged.connect(lambda value: camera.pan(-value - camera.view.left, 0))
        self.down.valueChanged.connect(lambda value: camera.pan(0, -value - camera.view.top))
        for bar in (self.across, self.down):
            bar.setCursor(Qt.CursorShape.ArrowCursor)

    def refresh(self) -> None:
        view, level = self._camera.view, self._camera.level
        area = self._camera.work_area
        whole = view.box(0, 0, level.width, level.height)
        right, bottom = view.width - _THICKNESS, view.height - _THICKNESS
        self.across.setGeometry(RULER_WIDTH, bottom, right - RULER_WIDTH, _THICKNESS)
        self.down.setGeometry(right, RULER_HEIGHT, _THICKNESS, bottom - RULER_HEIGHT)
        self.across.setVisible(whole.left() < 0 or whole.right() > view.width)
        self.down.setVisible(whole.top() < 0 or whole.bottom() > view.height)
        _fit(self.across, area.right() - whole.width(), area.left(), view.left, view.width)
        _fit(self.down, area.bottom() - whole.height(), area.top(), view.top, view.height)


def _fit(bar: QScrollBar, low: float, high: float, corner: float, page: int) -> None:
    with QSignalBlocker(bar):
        # Panning may go past the level's ends, and the range then stretches with it.
        bar.setRange(-round(max(low, high, corner)), -round(min(low, high, corner)))
        bar.setPageStep(page)
        bar.setValue(-round(corner))
