"""Draws the rows of the route tree: lines, a marker for each node, and its place."""

from collections.abc import Set

from PySide6.QtCore import QAbstractListModel, QObject, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from editor.features.insight.problems_panel import Index
from editor.features.insight.tree_rows import BranchRole, TreeRow, describe, span
from editor.widgets import Badge, Theme, tooltip
from solver_core.analysis.findings import Floor
from solver_core.phrasing import plural

_LANE, _SIGN = 12, 9
_MAX_LISTED = 12
_MEANINGS = {
    BranchRole.START: "Where the search begins.",
    BranchRole.FORK: "A chain of floors that ends in a choice.",
    BranchRole.GOAL: "A chain of floors that ends in a goal.",
    BranchRole.DETOUR: "It rejoins a way that the search had already taken.",
    BranchRole.DEAD_END: "Nothing new lies past it, but a player can get back.",
    BranchRole.HOPELESS: "No way from its last floor wins.",
}


class TreeModel(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[TreeRow] = []
        self.tall = self.stale = False
        self.reached: Set[Floor] | None = None
        """The floors that the search has visited, while it is being stepped through."""

    def show_rows(self, rows: list[TreeRow], tall: bool) -> None:
        self.beginResetModel()
        self.rows, self.tall, self.reached = rows, tall, None
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        row = self.rows[index.row()]
        floors = row.branch.nodes
        if role == Qt.ItemDataRole.DisplayRole:
            return f"{row.role}  {span(floors, self.tall)}"
        if role == Qt.ItemDataRole.ToolTipRole:
            lines = [*map(describe, floors[:_MAX_LISTED]), "…" * (len(floors) > _MAX_LISTED)]
            return tooltip("\n".join((_MEANINGS[row.role], *lines)).strip(), row.role)
        return None


class TreeDelegate(QStyledItemDelegate):
    def __init__(self, model: TreeModel, theme: Theme) -> None:
        super().__init__(model)
        self._model, self._theme = model, theme

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, option.fontMetrics.height() + 3)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, colours, box = self._model, self._theme.colours, QRectF(option.rect)
        row = model.rows[index.row()]
        unvisited = model.reached is not None and row.branch.nodes[0] not in model.reached
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, colours.selection)
        painter.setOpacity(0.35 if model.stale or unvisited else 1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_graph(painter, box, row)

        box.adjust(_middle(row.lane) + _SIGN + 1, 0, -4, 0)
        floors = sum(not each.is_goal for each in row.branch.nodes)
        count = plural(floors, "floor") if floors > 1 else ""
        painter.setPen(colours.muted)
        painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, count)
        room = round(box.width()) - option.fontMetrics.horizontalAdvance(count) - 4
        text = option.fontMetrics.elidedText(index.data(), Qt.TextElideMode.ElideRight, room)
        painter.setPen(colours.text)
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)
        painter.restore()

    def _paint_graph(self, painter: QPainter, box: QRectF, row: TreeRow) -> None:
        colours = self._theme.colours

        def line(start: QPointF, end: QPointF, wins: bool) -> None:
            painter.setPen(QPen(colours.good, 3) if wins else QPen(colours.dimmed, 1.2))
            painter.drawLine(start, end)

        node = QPointF(_middle(row.lane), box.center().y())
        if row.parent_lane is not None:
            line(QPointF(_middle(row.parent_lane), box.top()), node, row.wins)
        for lane, wins in row.passing.items():
            line(QPointF(_middle(lane), box.top()), QPointF(_middle(lane), box.bottom()), wins)
        if row.onward is not None:
            line(node, QPointF(node.x(), box.bottom()), row.onward)
        colour, shape, size = {
            BranchRole.START: (colours.good, 0, _SIGN),
            BranchRole.FORK: (colours.good if row.wins else colours.muted, 3, _SIGN + 1),
            BranchRole.GOAL: (colours.good, 4, _SIGN + 4),
            BranchRole.DETOUR: (colours.muted, 3, _SIGN),
            BranchRole.DEAD_END: (colours.muted, 7, _SIGN),
            BranchRole.HOPELESS: (colours.bad, 14, _SIGN + 1),
        }[row.role]
        Badge(colour.name(), shape).paint(painter, node, size, colours.base)


def _middle(lane: int) -> float:
    return 10.5 + lane * _LANE
