"""Thumbnails of the best levels so far, each with its figures."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from editor.features.design.generate.results import GeneratedLevels, Index
from editor.widgets import Theme, faded, paint_placeholder
from editor.widgets.thumbnails import Thumbnails

_EMPTY = "The best levels so far appear here."
_MARGIN = 5
_TICK_WIDTH = 20
_WITH_BAR = Qt.ScrollBarPolicy.ScrollBarAlwaysOn
_WITHOUT_BAR = Qt.ScrollBarPolicy.ScrollBarAlwaysOff


class Gallery(QListView):
    def __init__(self, best: GeneratedLevels, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self._theme, self.best = theme, best
        self.card = _GalleryCard(best, theme, self)
        self.setModel(best)
        self.setItemDelegate(self.card)
        self.setAccessibleName("The best levels so far")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.card.thumbnails.drawn.connect(lambda _: self.viewport().update())
        best.modelReset.connect(self._start_over)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._toggle_if_on_tick(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._toggle_if_on_tick(event):
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if event.key() == Qt.Key.Key_Space and index.isValid():
            self._toggle(index)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and index.isValid():
            self.doubleClicked.emit(index)  # Left to the dialog, it would start a new run.
        else:
            super().keyPressEvent(event)

    def _toggle_if_on_tick(self, event: QMouseEvent) -> bool:
        point = event.position().toPoint()
        index = self.indexAt(point)
        if is_on := index.isValid() and self.card.tick(self.visualRect(index)).contains(point):
            self._toggle(index)
        return is_on

    def _toggle(self, index: Index) -> None:
        self.best.keep(index.row(), not self.best.is_kept(index.row()))

    def _start_over(self) -> None:
        # The cards fill the width, so a bar that came and went would keep resizing them.
        self.setVerticalScrollBarPolicy(_WITH_BAR if self.best.levels else _WITHOUT_BAR)
        self.card.thumbnails.forget()
        self._fit_cards()
        self.setCurrentIndex(self.best.index(0))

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
        height = min(width * level.height // level.width + 1, max(room.height() - 70, 40))
        self.card.picture = QSize(width, height)
        self.scheduleDelayedItemsLayout()


class _GalleryCard(QStyledItemDelegate):
    def __init__(self, best: GeneratedLevels, theme: Theme, view: QListView) -> None:
        super().__init__(view)
        self._best, self._theme, self._view = best, theme, view
        self.thumbnails = Thumbnails(self)
        self.picture = QSize(240, 56)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        lines = 2 * self._view.fontMetrics().height()
        return self.picture + QSize(2 * _MARGIN, 2 * _MARGIN + lines)

    def tick(self, card: QRect) -> QRect:
        """Where a card's check box is."""
        height = self._view.fontMetrics().height()
        return QRect(card.left() + _MARGIN, card.top() + _MARGIN - 2, _TICK_WIDTH, height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        best, row, colours = self._best, index.row(), self._theme.colours
        each, metrics = best.levels[row], self._view.fontMetrics()

        def write(text: str, box: QRect) -> None:
            painter.drawText(
                box, 0, metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width())
            )

        if index == self._view.currentIndex():
            painter.fillRect(option.rect, faded(colours.accent, 0.2))
        tick = self.tick(option.rect)
        self._paint_tick(painter, tick, best.is_kept(row))
        line = QRect(tick.left(), tick.top(), self.picture.width(), tick.height())
        painter.setPen(colours.warning if each.missed else colours.muted)
        painter.drawText(line, Qt.AlignmentFlag.AlignRight, figure := best.figure(row))
        painter.setPen(colours.text)
        write(
            index.data(), line.adjusted(_TICK_WIDTH, 0, -metrics.horizontalAdvance(figure) - 8, 0)
        )
        painter.setPen(colours.warning if best.faults(row) else colours.muted)
        write(best.caption(row), line.translated(0, line.height() + self.picture.height() + 3))
        pixels = self.picture * self._view.devicePixelRatioF()
        if image := self.thumbnails.get(each.level, colours, pixels):
            size = image.size().scaled(self.picture, Qt.AspectRatioMode.KeepAspectRatio)
            painter.setOpacity(1 if best.is_kept(row) else 0.3)
            painter.drawImage(QRect(QPoint(line.left(), line.bottom() + 3), size), image)
            painter.setOpacity(1)

    def _paint_tick(self, painter: QPainter, box: QRect, checked: bool) -> None:
        option, flags = QStyleOptionViewItem(), QStyle.StateFlag
        option.initFrom(self._view)
        option.rect = QRect(box.topLeft(), QSize(box.height(), box.height()))
        option.state = flags.State_Enabled | (flags.State_On if checked else flags.State_Off)
        element = QStyle.PrimitiveElement.PE_IndicatorItemViewItemCheck
        self._view.style().drawPrimitive(element, option, painter, self._view)
