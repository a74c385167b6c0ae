"""The widget that shows a level."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from editor.canvas.tool import Mode, Pointer, Tool
from editor.canvas.viewport import Viewport
from editor.document import Document
from solver_core.model import Cell, Level, Rect

Layer = Callable[[QPainter, Viewport], object]

ACTORS_Z = 50
"""Tiles are at 0, and starts and enemies here."""


class Canvas(QWidget):
    view_changed = Signal()
    hover_changed = Signal()
    """`hover` or `modifiers` changed."""
    mode_changed = Signal()

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self._document = document
        self._layers: list[tuple[int, Layer]] = []
        self.view = Viewport()
        self.tool = Tool()
        self.mode: Mode | None = None
        self.preview: Level | None = None
        self.hover: Cell | None = None
        self.modifiers = Qt.KeyboardModifier.NoModifier
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        document.level_changed.connect(lambda: self.show_preview(None))

    @property
    def level(self) -> Level:
        return self.preview or self._document.level

    def add_layer(self, paint: Layer, z: int = 20) -> None:
        self._layers.append((z, paint))
        self._layers.sort(key=lambda layer: layer[0])

    def show_preview(self, level: Level | None) -> None:
        self.preview = level
        self.update()

    def begin_mode(self, mode: Mode) -> None:
        self.end_mode()
        self.mode = mode
        self.setFocus()
        self.mode_changed.emit()

    def end_mode(self) -> None:
        mode, self.mode = self.mode, None
        if mode:
            mode.ended()
            self.mode_changed.emit()
            self.update()

    def reveal(self, place: Cell | Rect, *, flash: bool = True) -> None: ...

    def follow(self, x: float, y: float) -> None: ...

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and self.mode and self.mode.wants_key(event):
            if event.type() == QEvent.Type.KeyPress:
                self.mode.key_press(event)
            elif event.type() == QEvent.Type.KeyRelease:
                self.mode.key_release(event)
            event.accept()
            return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.view = Viewport(16, 0, 0, self.width(), self.height())
        self.view_changed.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.hover, self.modifiers = self.view.cell_at(event.position()), event.modifiers()
        self.hover_changed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        (self.mode or self.tool).press(Pointer(self.view.cell_at(event.position())))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for cell in self.view.visible(self.level).cells():
                if self.level.tile(cell) != ".":
                    painter.fillRect(self.view.box(*cell), QColor("gray"))
            for paint in (*(paint for _, paint in self._layers), (self.mode or self.tool).paint):
                painter.save()
                paint(painter, self.view)
                painter.restore()
