"""Paints one row of the level list."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPainterPath
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from editor.features.levels.model import Index, LevelRow, LevelsModel, StatusIcon, status_icons
from editor.shell.workbench import Workbench
from editor.widgets import icon
from editor.widgets.thumbnails import Thumbnails

_PADDING = 5
_INDENT = 16
_MARK = 14
_USUAL_WIDTH = 164
_SHORTEST, _TALLEST, _TALLEST_VARIANT = 12, 56, 30


class LevelDelegate(QStyledItemDelegate):
    def __init__(self, workbench: Workbench, model: LevelsModel, view: QWidget) -> None:
        super().__init__(view)
        self._workbench = workbench
        self._model = model
        self._view = view
        self.thumbnails = Thumbnails(self, workbench.art)
        self.painted_icons: dict[str, list[StatusIcon]] = {}
        """By level id."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        level, number = self._model.rows[index.row()]
        tallest = _TALLEST if number else _TALLEST_VARIANT
        picture = min(max(_USUAL_WIDTH * level.height // level.width, _SHORTEST), tallest)
        return QSize(0, self._line_height + picture + 2 * _PADDING)

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        line = self._name_line(option.rect, self._model.rows[index.row()])
        editor.setGeometry(line.adjusted(-2, -2, 2, 1))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, colours = self._model.rows[index.row()], self._workbench.theme.colours
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(colours.accent)
            painter.setBrush(colours.selection)
            painter.drawRoundedRect(QRectF(option.rect).adjusted(1.5, 1.5, -1.5, -0.5), 5, 5)
        line = self._name_line(option.rect, row)
        self._paint_name(painter, row, QRect(line))
        box = QRect(line.left(), line.bottom() + 1, line.width(), 0)
        box.setBottom(option.rect.bottom() - _PADDING)
        self._paint_picture(painter, row, box)
        painter.restore()

    @property
    def _line_height(self) -> int:
        return self._view.fontMetrics().height() + 2

    def _name_line(self, cell: QRect, row: LevelRow) -> QRect:
        line = cell.adjusted(_PADDING + (0 if row.number else _INDENT), _PADDING - 1, -_PADDING, 0)
        line.setHeight(self._line_height)
        return line

    def _paint_name(self, painter: QPainter, row: LevelRow, line: QRect) -> None:
        colours, metrics = self._workbench.theme.colours, self._view.fontMetrics()
        marks = self.painted_icons[row.level.id] = status_icons(self._workbench, row.level)
        for mark in marks:
            spot = QRect(line.right() - _MARK, line.top(), _MARK, line.height())
            icon(mark.icon, mark.colour).paint(painter, spot)
            line.setRight(spot.left() - 3)
        painter.setPen(colours.muted)
        if row.number:
            painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, str(row.number))
            line.setLeft(line.left() + metrics.horizontalAdvance(f"{row.number}  "))
        else:
            x, y = line.left() - _INDENT + 5, line.center().y()
            painter.drawLine(x, line.top(), x, y)
            painter.drawLine(x, y, x + 7, y)
        painter.setPen(colours.text)
        name = " ".join(row.level.label.split())
        shown = metrics.elidedText(name, Qt.TextElideMode.ElideRight, line.width())
        painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, shown)

    def _paint_picture(self, painter: QPainter, row: LevelRow, box: QRect) -> None:
        colours, ratio = self._workbench.theme.colours, self._view.devicePixelRatioF()
        if box.isEmpty():
            return
        image = self.thumbnails.get(row.level, colours, box.size() * ratio)
        shape = QSize(row.level.width, row.level.height)
        fitted = shape.scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio)
        place = QRectF(box.topLeft(), image.size() / ratio if image else fitted)
        outline = QPainterPath()
        outline.addRoundedRect(place, 3, 3)
        if image:
            painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
            painter.drawImage(place, image)
        else:
            painter.fillPath(outline, colours.sky)
