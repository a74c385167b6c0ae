"""The pack's problems, where a click goes to the place."""

from functools import partial

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from editor.features.design import Remedy, remedy_for
from editor.features.insight.accepting import AcceptDialog, AcceptedDialog
from editor.features.insight.inspector import Inspector, ListedProblem
from editor.features.insight.overlays import Overlays
from editor.shell.workbench import Workbench
from editor.widgets import ElidedLabel, Theme, paint_placeholder, set_role
from editor.widgets.controls import compact_button
from editor.widgets.layouts import column, row
from editor.widgets.svg import svg_image
from solver_core.analysis.problems import INTENT_KINDS, Problem, ProblemKind
from solver_core.phrasing import plural

Index = QModelIndex | QPersistentModelIndex

_OVERLAYS = {
    ProblemKind.UNBEATABLE: "reach",
    ProblemKind.MARGINAL: "route",
    ProblemKind.ROOM: "reach",
    ProblemKind.TRAP: "traps",
    ProblemKind.CHECKPOINT: "route",
    **dict.fromkeys(INTENT_KINDS, "intent"),
    ProblemKind.UNREACHABLE: "reach",
    ProblemKind.GAP: "danger",
    ProblemKind.SPIKE: "danger",
    ProblemKind.OFF_TARGET: "danger",
}
_EMPTY = (
    "Unbeatable levels, broken marks, traps, unreachable things and jumps in difficulty "
    "appear here, for the whole pack."
)
_ICON, _INDENT, _MARGIN = 14, 22, 3


class ProblemsPanel(QWidget):
    counted = Signal(int)
    """The list has changed, and now has so many problems."""
    stepped = Signal()
    """The designer asked for the next problem, and will want to read it."""

    def __init__(self, workbench: Workbench, overlays: Overlays) -> None:
        super().__init__(workbench.window)
        self._workbench, self._overlays = workbench, overlays
        self.inspector = workbench.require(Inspector)
        self.listed: list[ListedProblem] = []
        self.summary = ElidedLabel(parent=self)
        self.model = QStringListModel(self)
        self.list = _List(self, workbench.theme)
        self.list.setModel(self.model)
        self.list.setItemDelegate(_Delegate(self, workbench))
        self.list.setLayoutMode(QListView.LayoutMode.Batched)
        self.list.setBatchSize(20)
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setAccessibleName("Problems")
        self.setFocusProxy(self.list)
        self.remedy_button = compact_button("", self)
        self.accept_button = compact_button("Accept…", self)
        self.accept_button.setToolTip("Keep this problem quiet, with a reason")
        self.accepted_button = compact_button("", self)
        buttons = self.remedy_button, self.accept_button, self.accepted_button
        heading = row((self.summary, 1), *buttons, spacing=3)
        heading.addStrut(self.remedy_button.sizeHint().height())  # The list stays put.
        column(heading, self.list, on=self, spacing=2, margins=(2, 2, 2, 0))

        self.list.clicked.connect(self._go_to)
        self.list.activated.connect(self._go_to)
        self.list.selectionModel().currentChanged.connect(self._offer_buttons)
        self.remedy_button.clicked.connect(self._run_remedy)
        self.accept_button.clicked.connect(self._accept)
        self.accepted_button.clicked.connect(self._show_accepted)
        self.inspector.changed.connect(self._show)
        workbench.add_action(
            "problems.next",
            "Next problem",
            self._go_to_next,
            "Ctrl+Shift+F8",
            menu="Analyse",
            icon="warning",
            enabled=lambda: bool(self.listed),
        )
        add = partial(workbench.add_action, menu="Analyse")
        add(
            "problems.accept", "Accept problem…", self._accept, enabled=lambda: bool(self._chosen())
        )
        add("problems.accepted", "Accepted problems…", self._show_accepted)
        self._show()

    def _show(self) -> None:
        inspector, pack = self.inspector, self._workbench.document.pack
        labels = {level.id: " ".join(level.label.split()) for level in pack.all_levels}
        self.listed = inspector.listed
        texts = [f"{labels[p.level_id]}\n{p.text}" for p, _ in self.listed]
        if texts != (before := self.model.stringList()):
            current = self.list.currentIndex().row()
            scrolled = self.list.verticalScrollBar().value()
            self.model.setStringList(texts)
            if current >= 0 and before[current] in texts:
                self.list.setCurrentIndex(self.model.index(texts.index(before[current])))
            self.list.verticalScrollBar().setValue(scrolled)
            self.counted.emit(len(texts))
        self.list.viewport().update()
        self._offer_buttons()

        found = plural(len(texts), "problem") if texts else "No problems"
        if inspector.unchecked:
            left = plural(inspector.unchecked, "level")
            state = f"stopped with {left} to check" if inspector.stopped else f"checking {left}…"
            self.summary.setText(f"{found} so far · {state}")
        else:
            self.summary.setText(f"{found} in {plural(len(labels), 'level')}")
        set_role(self.summary, "dimmed" if inspector.unchecked else "muted" if texts else "good")

    def _chosen(self) -> Problem | None:
        current = self.list.currentIndex().row()
        if not 0 <= current < len(self.listed) or self.listed[current].stale:
            return None
        return self.listed[current].problem

    def _remedy(self) -> Remedy | None:
        problem = self._chosen()
        return remedy_for(self._workbench, problem) if problem else None

    def _offer_buttons(self) -> None:
        remedy = self._remedy()
        self.remedy_button.setText(remedy.title if remedy else "")
        self.remedy_button.setVisible(remedy is not None)
        self.accept_button.setVisible(self._chosen() is not None)
        accepted = sum(len(level.accepted) for level in self._workbench.document.pack.all_levels)
        self.accepted_button.setText(f"{accepted:,} accepted")
        # A narrow panel has room for two buttons.
        self.accepted_button.setVisible(bool(accepted) and remedy is None)
        self._workbench.actions.refresh_soon()

    def _accept(self) -> None:
        if problem := self._chosen():
            AcceptDialog(self._workbench, problem).open()

    def _show_accepted(self) -> None:
        AcceptedDialog(self._workbench, self.inspector).open()

    def _run_remedy(self) -> None:
        if remedy := self._remedy():
            remedy.run()

    def _go_to_next(self) -> None:
        index = self.model.index((self.list.currentIndex().row() + 1) % len(self.listed))
        self.list.setCurrentIndex(index)
        self._go_to(index)
        self.stepped.emit()

    def _go_to(self, index: QModelIndex) -> None:
        problem, workbench = self.listed[index.row()].problem, self._workbench
        pack = workbench.document.pack
        if all(level.id != problem.level_id for level in pack.all_levels):
            return
        concerned = [each.id for each in pack.characters if each.id in problem.characters[:1]]
        if concerned:
            workbench.view.choose_character(concerned[0])
        workbench.reveal(problem.level_id, problem.place)
        if overlay := _OVERLAYS.get(problem.kind):
            self._overlays.show(overlay)


class _List(QListView):
    def __init__(self, parent: QWidget, theme: Theme) -> None:
        super().__init__(parent, wordWrap=True, resizeMode=QListView.ResizeMode.Adjust)
        self._theme = theme

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.model().rowCount():
            paint_placeholder(self, _EMPTY, self._theme.colours.muted)


class _Delegate(QStyledItemDelegate):
    """An icon, the level's name, and the problem under it."""

    def __init__(self, panel: ProblemsPanel, workbench: Workbench) -> None:
        super().__init__(panel)
        self._panel, self._theme = panel, workbench.theme

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        view = self._panel.list
        metrics, width = view.fontMetrics(), view.viewport().width()
        room = QRect(0, 0, width - _INDENT - _MARGIN, 10_000)
        text = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, index.data().partition("\n")[2])
        return QSize(width, metrics.height() + text.height() + 2 * _MARGIN)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        (problem, stale), colours = self._panel.listed[index.row()], self._theme.colours
        level, _, text = index.data().partition("\n")
        box, line = option.rect, option.fontMetrics.height()
        name, tint = ("blocked", colours.bad) if problem.is_error else ("warning", colours.warning)
        pixels = round(_ICON * self._panel.devicePixelRatioF())
        sign = svg_image(f"icons/{name}", pixels, pixels, tint.name())
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, colours.selection)
        painter.setOpacity(0.4 if stale else 1)
        painter.drawImage(QRect(box.x() + 4, box.y() + _MARGIN + 1, _ICON, _ICON), sign)
        box = box.adjusted(_INDENT, _MARGIN, -_MARGIN, 0)
        painter.setPen(colours.text)
        painter.drawText(box.adjusted(0, line, 0, 0), Qt.TextFlag.TextWordWrap, text)
        bold = QFont(option.font)
        bold.setWeight(QFont.Weight.DemiBold)
        painter.setFont(bold)
        level = painter.fontMetrics().elidedText(level, Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, Qt.TextFlag.TextSingleLine, level)
        painter.restore()
