"""Thumbnails of the best levels so far, each with its figures."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from editor.widgets import Theme, faded, paint_placeholder, tooltip
from editor.widgets.thumbnails import Thumbnails
from solver_core.design.generate.outcome import Generated
from solver_core.phrasing import percent

Index = QModelIndex | QPersistentModelIndex
_EMPTY = "The best levels so far appear here."
_MARGIN = 5
_ROOT = QModelIndex()
_WITH_BAR = Qt.ScrollBarPolicy.ScrollBarAlwaysOn
_WITHOUT_BAR = Qt.ScrollBarPolicy.ScrollBarAlwaysOff


class Gallery(QListView):
    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self._theme = theme
        self.best = _GalleryModel(self)
        self.card = _GalleryCard(self.best, theme, self)
        self.setModel(self.best)
        self.setItemDelegate(self.card)
        self.setAccessibleName("The best levels so far")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.card.thumbnails.drawn.connect(lambda _: self.viewport().update())

    def show_levels(self, levels: Sequence[Generated], names: Sequence[str], first: int) -> None:
        """`names` are the characters', and `first` is the first level's number."""
        is_new = len(levels) != len(self.best.levels)
        if is_new:
            self.best.beginResetModel()
        self.best.levels, self.best.names, self.best.first = levels, names, first
        if is_new:
            self.best.endResetModel()
            # The cards fill the width, so a bar that came and went would keep resizing them.
            self.setVerticalScrollBarPolicy(_WITH_BAR if levels else _WITHOUT_BAR)
            self.card.thumbnails.forget()
            self._fit_cards()
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.best.levels:
            paint_placeholder(self, _EMPTY, self._theme.colours.muted)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_cards()

    def _fit_cards(self) -> None:
        if not self.best.levels:
            return
        level, count, room = (
            self.best.levels[0].level,
            len(self.best.levels),
            self.viewport().size(),
        )
        most_columns = 1 if level.width > 8 * level.height else max(room.width() // 300, 1)
        if level.width < 2 * level.height:
            most_columns = max(room.width() // 200, 1)
        width = (room.width() - 2) // min(most_columns, count) - 2 * _MARGIN
        height = min(width * level.height // level.width + 1, max(room.height() - 50, 40))
        self.card.picture = QSize(width, height)
        self.scheduleDelayedItemsLayout()


class _GalleryModel(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.levels: Sequence[Generated] = ()
        self.names: Sequence[str] = ()
        self.first = 1

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.levels)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        each = self.levels[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return f"{self.first + index.row()}  {each.level.label}"
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return _verdict(each)
        if role == Qt.ItemDataRole.ToolTipRole:
            figures = zip(self.names, each.difficulties, each.target.wanted, strict=True)
            lines = [f"{name}: {percent(got)}, target {percent(to)}" for name, got, to in figures]
            lines += [f"Missed: {each.missed}"] if each.missed else []
            return tooltip("\n".join(lines), each.level.label)
        return None


class _GalleryCard(QStyledItemDelegate):
    def __init__(self, best: _GalleryModel, theme: Theme, view: QListView) -> None:
        super().__init__(view)
        self._best, self._theme, self._view = best, theme, view
        self.thumbnails = Thumbnails(self)
        self.picture = QSize(240, 56)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self.picture + QSize(2 * _MARGIN, 2 * _MARGIN + self._view.fontMetrics().height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        each, colours = self._best.levels[index.row()], self._theme.colours
        metrics, ratio = self._view.fontMetrics(), self._view.devicePixelRatioF()
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(option.rect, faded(colours.accent, 0.2))
        inner = option.rect.adjusted(_MARGIN, _MARGIN - 2, -_MARGIN, 0)
        line = QRect(inner.left(), inner.top(), inner.width(), metrics.height())
        standing = _verdict(each)
        painter.setPen(colours.warning if each.missed else colours.muted)
        painter.drawText(line, Qt.AlignmentFlag.AlignRight, standing)
        room = line.width() - metrics.horizontalAdvance(standing) - 8
        painter.setPen(colours.text)
        painter.drawText(
            line, 0, metrics.elidedText(index.data(), Qt.TextElideMode.ElideRight, room)
        )
        if image := self.thumbnails.get(each.level, colours, self.picture * ratio):
            size = image.size().scaled(self.picture, Qt.AspectRatioMode.KeepAspectRatio)
            painter.drawImage(
                QRect(line.left(), line.bottom() + 3, size.width(), size.height()), image
            )


def _verdict(each: Generated) -> str:
    if each.missed:
        return f"{percent(each.difficulty)}, misses {percent(each.target.mean)}"
    return f"{percent(each.difficulty)}, on target"
