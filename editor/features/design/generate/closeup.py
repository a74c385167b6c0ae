"""One generated level at a size that shows its details, with its enemies' and lifts' routes."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap, QResizeEvent
from PySide6.QtWidgets import QLabel, QScrollArea, QWidget

from editor.shell.workbench import Workbench
from editor.widgets.pictures import level_picture
from solver_core.model import Level

_JOB = "generate.closeup"
_SMALLEST_CELL, _LARGEST_CELL = 12, 40
"""In pixels. A level that does not fit at the smallest size scrolls."""
_MOST_PIXELS = 4_000_000


class Closeup(QScrollArea):
    def __init__(self, workbench: Workbench, parent: QWidget) -> None:
        super().__init__(parent, widgetResizable=True)
        self._workbench = workbench
        self._level: Level | None = None
        self._drawn: object = None
        self.picture = QLabel(self, alignment=Qt.AlignmentFlag.AlignCenter)
        self.setWidget(self.picture)
        self.setAccessibleName("The enlarged level")
        workbench.theme.follow(self, self._draw)

    def show_level(self, level: Level | None) -> None:
        if level != self._level:
            self._level, self._drawn = level, None
            self.picture.clear()
            self._workbench.jobs.cancel(_JOB)
            self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._draw()

    def _draw(self) -> None:
        if not (level := self._level):
            return
        room, ratio = self.maximumViewportSize(), self.devicePixelRatioF()
        fitting = min(room.width() // level.width, room.height() // level.height)
        affordable = (_MOST_PIXELS / (level.width * level.height)) ** 0.5
        size = int(min(min(max(fitting, _SMALLEST_CELL), _LARGEST_CELL) * ratio, affordable))
        colours = self._workbench.theme.colours
        if self._drawn != (size, colours):
            self._drawn = size, colours
            self._workbench.jobs.start(
                _JOB, lambda _: level_picture(level, colours, size), self._show, needs_kernels=False
            )

    def _show(self, image: QImage) -> None:
        image.setDevicePixelRatio(self.devicePixelRatioF())
        self.picture.setPixmap(QPixmap.fromImage(image))
