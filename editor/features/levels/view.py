"""The list itself: it opens the current row, and reorders by dragging."""

from PySide6.QtCore import QModelIndex, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QListView, QWidget

from editor.features.levels.delegate import LevelDelegate
from editor.features.levels.model import LevelsModel, status_icons
from editor.shell.workbench import Workbench

_SCROLL_MARGIN = 24
_SCROLL_MS = 16


class LevelsView(QListView):
    dropped = Signal(str, int)
    """A level's id, and the index in the order of play that it was dragged to."""

    def __init__(self, workbench: Workbench, parent: QWidget) -> None:
        super().__init__(parent)
        self._workbench = workbench
        self._pressed: tuple[str, QPoint] | None = None
        self._pointer: QPoint | None = None
        """Set while a level is being dragged."""
        self._scrolled_to = 0
        self.levels = LevelsModel(workbench, self)
        self.setModel(self.levels)
        self._delegate = LevelDelegate(workbench, self.levels, self)
        self.setItemDelegate(self._delegate)
        self.thumbnails = self._delegate.thumbnails
        self.setAccessibleName("Levels")
        self.setEditTriggers(QListView.EditTrigger.DoubleClicked)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller = QTimer(self, interval=_SCROLL_MS)
        self._scroller.timeout.connect(self._scroll_near_ends)

        self.selectionModel().currentChanged.connect(self._open)
        self.levels.modelAboutToBeReset.connect(self._before_reset)
        self.levels.modelReset.connect(self._after_reset)
        self.thumbnails.drawn.connect(self._redraw_level)
        workbench.figures.changed.connect(self._follow_rows_in_view)
        workbench.document.loaded.connect(self.thumbnails.forget)
        workbench.document.loaded.connect(self._redraw)
        workbench.document.level_opened.connect(self._select_open_level)
        self._select_open_level()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        if not index.isValid():
            return
        super().mousePressEvent(event)
        self._select_open_level()  # Ctrl+click would leave nothing selected.
        row = self.levels.rows[index.row()]
        if event.button() == Qt.MouseButton.LeftButton and row.number:
            self._pressed = row.level.id, point

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        point = event.position().toPoint()
        moved = (point - self._pressed[1]).manhattanLength()
        if self._pointer is not None or moved >= QApplication.startDragDistance():
            self._pointer = point
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            if not self._scroller.isActive():
                self._scroller.start()
            self._redraw()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, pointer = self._pressed, self._pointer
        self._end_drag()
        super().mouseReleaseEvent(event)
        if pressed and pointer is not None:
            slot, _ = self._slot_at(pointer)
            number = self.levels.rows[self.levels.index_of(pressed[0]).row()].number or 0
            self.dropped.emit(pressed[0], slot - (slot >= number))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._pressed:
            self._end_drag()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """No type-ahead: letters stay the tools' shortcuts."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._pointer is not None:
            _, y = self._slot_at(self._pointer)
            with QPainter(self.viewport()) as painter:
                accent = self._workbench.theme.colours.accent
                painter.fillRect(2, max(y - 1, 0), self.viewport().width() - 4, 3, accent)

    def _slot_at(self, point: QPoint) -> tuple[int, int]:
        """How many levels lie above a drop at `point`, and the y of the line that shows it."""
        slot, bottom = 0, 0
        for index, row in enumerate(self.levels.rows):
            box = self.visualRect(self.levels.index(index))
            if row.number and point.y() < box.center().y():
                return slot, box.top()
            slot, bottom = row.number or slot, box.bottom()
        return slot, bottom

    def _scroll_near_ends(self) -> None:
        if self._pointer is not None:
            y, last = self._pointer.y(), self.viewport().height() - _SCROLL_MARGIN
            beyond = min(y - _SCROLL_MARGIN, 0) + max(y - last, 0)
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + beyond // 2)

    def _end_drag(self) -> None:
        self._pressed = self._pointer = None
        self._scroller.stop()
        self.viewport().unsetCursor()
        self._redraw()

    def _before_reset(self) -> None:
        self._end_drag()
        self._scrolled_to = self.verticalScrollBar().value()

    def _after_reset(self) -> None:
        self.doItemsLayout()
        self.verticalScrollBar().setValue(self._scrolled_to)
        self._select_open_level()

    def _select_open_level(self) -> None:
        index = self.levels.index_of(self._workbench.document.level.id)
        self.setCurrentIndex(index)
        self.selectionModel().select(index, self.selectionModel().SelectionFlag.ClearAndSelect)

    def _open(self, index: QModelIndex) -> None:
        if index.isValid():
            self._workbench.document.open_level(self.levels.rows[index.row()].level.id)

    def _follow_rows_in_view(self) -> None:
        top = max(self.indexAt(QPoint(0, 0)).row(), 0)
        bottom = self.indexAt(QPoint(0, self.viewport().height() - 1)).row()
        for level, _ in self.levels.rows[top : bottom + 1 or None]:
            self.thumbnails.follow(level)
            if status_icons(self._workbench, level) != self._delegate.painted_icons.get(level.id):
                self._redraw_level(level.id)

    def _redraw_level(self, level_id: str) -> None:
        self.update(self.levels.index_of(level_id))

    def _redraw(self) -> None:
        self.viewport().update()
