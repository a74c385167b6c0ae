"""The whole level in a corner of the canvas, for as long as part of it is out of sight."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from editor.shell.workbench import Workbench
from editor.widgets import faded
from editor.widgets.thumbnails import Thumbnails

_LARGEST, _SMALLEST = QSize(300, 100), QSize(24, 24)
_MOST_SEEN = 0.8
"""With more than this share of the level in view, it would only be in the way."""


class Minimap(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        canvas = self._canvas = workbench.canvas
        super().__init__(canvas)
        self._is_held = False
        self._pictures = Thumbnails(self, workbench.art)
        self.setAccessibleName("Minimap")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMouseTracking(True)  # Or the tool would follow the pointer underneath.
        self._pictures.drawn.connect(self.refresh)
        workbench.document.loaded.connect(self._pictures.forget)
        workbench.document.level_changed.connect(self.refresh)
        for signal in (canvas.view_changed, canvas.preview_changed, canvas.mode_changed):
            signal.connect(self.refresh)
        workbench.art.changed.connect(self.refresh)
        # The legend is measured while the canvas is being painted.
        canvas.label_area_changed.connect(self.refresh, Qt.ConnectionType.QueuedConnection)
        self.hide()

    def refresh(self) -> None:
        canvas, level, area = self._canvas, self._canvas.level, self._canvas.label_area
        whole = canvas.view.box(0, 0, level.width, level.height)
        seen = min(canvas.width() / whole.width(), 1) * min(canvas.height() / whole.height(), 1)
        room = _LARGEST.boundedTo(canvas.size() / 2)
        size = QSize(level.width, level.height).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        self.resize(size.expandedTo(_SMALLEST))
        # At the top, since most levels have sky there and their pits at the bottom.
        # A preview's caption goes above it.
        caption = 3 * self.fontMetrics().height() if canvas.preview else 0
        self.move(int(area.right()) - self.width() - 2, int(area.top()) + 2 + caption)
        self.setVisible(canvas.shows_minimap and not canvas.mode and seen < _MOST_SEEN)
        canvas.update()  # Updating both would paint the canvas twice in a frame.

    def paintEvent(self, event: QPaintEvent) -> None:
        level, view, colours = self._canvas.level, self._canvas.view, self._canvas.theme.colours
        picture = self._pictures.get(level, colours, self.size() * view.ratio)
        across, down = self.width() / level.width, self.height() / level.height
        x, y = view.place_at(QPointF(0, 0))
        width, height = view.width / view.scale * across, view.height / view.scale * down
        whole = QRectF(self.rect())
        seen = QRectF(x * across, y * down, width, height) & whole.adjusted(1, 1, -1, -1)
        unseen = QPainterPath()
        unseen.addRect(whole)
        unseen.addRect(seen)
        with QPainter(self) as painter:
            painter.fillRect(whole, colours.sky)
            if picture:
                painter.drawImage(whole, picture)
            painter.fillPath(unseen, faded("black", 0.25))
            painter.setPen(colours.text)
            painter.drawRect(whole.adjusted(0, 0, -1, -1))
            painter.setPen(QPen(colours.accent, 2))
            painter.drawRect(seen)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._is_held = event.button() == Qt.MouseButton.LeftButton
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_held and event.buttons():
            level, point = self._canvas.level, event.position()
            x, y = point.x() / self.width() * level.width, point.y() / self.height() * level.height
            self._canvas.camera.centre_on(x, y)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._is_held = False
