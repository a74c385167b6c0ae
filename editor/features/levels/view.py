"""The list itself: it opens the current row, and reorders by dragging."""

from collections.abc import Collection

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPoint,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QListView, QWidget

from editor.features.levels.delegate import LevelDelegate
from editor.features.levels.model import LevelsModel, status_icons
from editor.shell.workbench import Workbench
from solver_core.model import Level
from solver_core.model.editing.shapes import runs

_Select = QItemSelectionModel.SelectionFlag
_SCROLL_MARGIN = 24
_SCROLL_MS = 16


class LevelsView(QListView):
    dropped = Signal(int)
    """The chosen levels were dragged to the gap that has this many levels before it."""

    def __init__(self, workbench: Workbench, parent: QWidget) -> None:
        super().__init__(parent)
        self._workbench = workbench
        self._pressed: QPoint | None = None
        self._pointer: QPoint | None = None
        """Set while levels are being dragged."""
        self._scrolled_to = 0
        self._chosen_before_reset: list[str] = []
        self.levels = LevelsModel(workbench, self)
        self.setModel(self.levels)
        self._delegate = LevelDelegate(workbench, self.levels, self)
        self.setItemDelegate(self._delegate)
        self.thumbnails = self._delegate.thumbnails
        self.setAccessibleName("Levels")
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QListView.EditTrigger.DoubleClicked)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller = QTimer(self, interval=_SCROLL_MS)
        self._scroller.timeout.connect(self._scroll_near_ends)

        self.selectionModel().currentChanged.connect(self._open)
        self.selectionModel().selectionChanged.connect(workbench.actions.refresh)
        self.levels.modelAboutToBeReset.connect(self._before_reset)
        self.levels.modelReset.connect(self._after_reset)
        self.thumbnails.drawn.connect(self._redraw_level)
        workbench.figures.changed.connect(self._follow_rows_in_view)
        workbench.document.loaded.connect(self.thumbnails.forget)
        workbench.document.loaded.connect(self._redraw)
        workbench.art.changed.connect(self._redraw)
        workbench.document.level_opened.connect(self._follow_open_level)
        self._follow_open_level()

    @property
    def chosen(self) -> list[Level]:
        """The selected levels from the top down, or else the open one."""
        rows = sorted(index.row() for index in self.selectedIndexes())
        return [self.levels.rows[row].level for row in rows] or [self._workbench.document.level]

    def choose(self, level_ids: Collection[str]) -> None:
        """Select these if the open level is among them, and otherwise only the open level."""
        open_id, selection = self._workbench.document.level.id, QItemSelection()
        wanted = set(level_ids) if open_id in level_ids else {open_id}
        for run in runs(n for n, row in enumerate(self.levels.rows) if row.level.id in wanted):
            selection.select(self.levels.index(run[0]), self.levels.index(run[-1]))
        self.selectionModel().setCurrentIndex(self.levels.index_of(open_id), _Select.NoUpdate)
        self.selectionModel().select(selection, _Select.ClearAndSelect)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        if not index.isValid():
            return
        super().mousePressEvent(event)
        if not self.selectionModel().isSelected(index):  # Ctrl+click has deselected it.
            chosen = [level.id for level in self.chosen]
            self._workbench.document.open_level(chosen[0])
            self.choose(chosen)
        elif event.button() == Qt.MouseButton.LeftButton and self.levels.rows[index.row()].number:
            self._pressed = point

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        point = event.position().toPoint()
        moved = (point - self._pressed).manhattanLength()
        if self._pointer is not None or moved >= QApplication.startDragDistance():
            self._pointer = point
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            if not self._scroller.isActive():
                self._scroller.start()
            self._redraw()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer
        self._end_drag()
        if pointer is None:
            super().mouseReleaseEvent(event)
        else:
            self.dropped.emit(self._slot_at(pointer)[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._pressed is not None:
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
        self._chosen_before_reset = [level.id for level in self.chosen]

    def _after_reset(self) -> None:
        self.doItemsLayout()
        self.verticalScrollBar().setValue(self._scrolled_to)
        self.choose(self._chosen_before_reset)

    def _follow_open_level(self) -> None:
        # If the list itself opened the level, it is about to extend or replace the selection.
        if self.currentIndex() != self.levels.index_of(self._workbench.document.level.id):
            self.choose(())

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
