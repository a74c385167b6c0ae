"""The route tree: selecting a node lights it on the canvas, and the search can be replayed."""

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QSlider, QToolButton, QWidget

from editor.canvas.overlays.route_tree import branch_scene, step_scene
from editor.canvas.overlays.scene import OverlayScene
from editor.canvas.overlays.subject import Subject
from editor.canvas.viewport import Viewport
from editor.features.insight.level_query import LevelQuery
from editor.features.insight.scene_layer import SceneLayer
from editor.features.insight.tree_rows import TreeRow, describe, rows_of
from editor.features.insight.tree_view import TreeDelegate, TreeModel
from editor.shell.workbench import Workbench
from editor.widgets import ElidedLabel, set_role, tooltip
from editor.widgets.controls import icon_button
from editor.widgets.layouts import column, row
from solver_core.analysis.findings import RouteTree, is_tall
from solver_core.analysis.search import SearchEvent
from solver_core.phrasing import plural
from solver_core.runtime.job import Job

if TYPE_CHECKING:
    from solver_core.analysis.cache import AnalysisCache

_VERBS = {
    SearchEvent.ADVANCE: "Try",
    SearchEvent.SOLVE: "Goal at",
    SearchEvent.BACKTRACK: "Back out of",
}


class _TreeRows(NamedTuple):
    tree: RouteTree
    rows: list[TreeRow]


class TreePanel(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.window)
        self._workbench, self._canvas = workbench, workbench.canvas
        self._found: _TreeRows | None = None
        self._layer = SceneLayer()
        self.lit: OverlayScene | None = None
        self.query = LevelQuery(workbench, "Building the route tree", _search)
        self.query.run_while_visible(self)
        self.model = TreeModel(self)
        self.list = QListView(self, uniformItemSizes=True)
        self.list.setModel(self.model)
        self.list.setItemDelegate(TreeDelegate(self.model, workbench.theme))
        self.list.setAccessibleName("Route tree")
        self.status = ElidedLabel(parent=self)
        self.slider = QSlider(Qt.Orientation.Horizontal, self)
        self.slider.setMaximum(0)
        self.slider.setAccessibleName("Step of the search")
        self.slider.setToolTip("Step through the search")
        self.back_button = self._button("up", "Previous step of the search", -1)
        self.step_button = self._button("down", "Next step of the search", 1)
        self.setFocusProxy(self.list)
        label = ElidedLabel("Search steps", self, role="muted")
        controls = row(label, self.back_button, self.step_button, (self.slider, 1))
        column(self.status, self.list, controls, on=self, spacing=2, margins=(2, 2, 2, 0))

        self.query.changed.connect(self._show_tree)
        self.list.selectionModel().currentChanged.connect(self._select)
        self.list.clicked.connect(self._select)
        self.slider.valueChanged.connect(self._show_step)
        self._canvas.add_layer(self._paint, 30)
        self._show_tree()

    def _button(self, picture: str, name: str, steps: int) -> QToolButton:
        button = icon_button(picture, name, self)
        button.setAutoRepeat(True)
        button.clicked.connect(lambda: self.slider.setValue(self.slider.value() + steps))
        return button

    def _show_tree(self) -> None:
        found, subject = self.query.value, self.query.answered
        if found is not self._found:
            self._found, self.lit = found, None
            self.model.show_rows(
                found.rows if found else [], bool(subject and is_tall(subject.level))
            )
            with QSignalBlocker(self.slider):
                self.slider.setRange(0, len(found.tree.search.steps) if found else 0)
                self.slider.setValue(0)
        self.model.stale = self.query.stale
        self._refresh()

    def _select(self, index: QModelIndex) -> None:
        if self._found and index.isValid():
            with QSignalBlocker(self.slider):
                self.slider.setValue(0)
            branch, self.model.reached = self._found.rows[index.row()].branch, None
            self.lit = branch_scene(self._found.tree, branch, self._workbench.theme.colours)
            self._canvas.reveal(branch.nodes[-1].area, flash=False)
            self._refresh()

    def _show_step(self, number: int) -> None:
        """Step 0 is no step: the whole tree."""
        assert self._found is not None
        tree, rows = self._found
        self.lit = self.model.reached = None
        with QSignalBlocker(self.list.selectionModel()):
            self.list.selectionModel().clear()
            if number:
                node = tree.search.steps[number - 1].node
                self.model.reached = {step.node for step in tree.search.steps[:number]}
                self.lit = step_scene(tree, number - 1, self._workbench.theme.colours)
                line = next(n for n, each in enumerate(rows) if node in each.branch.nodes)
                self.list.setCurrentIndex(self.model.index(line))
                self.list.scrollTo(self.model.index(line))
                self._canvas.reveal(node.area, flash=False)
        self._refresh()

    def _refresh(self) -> None:
        query, found, number = self.query, self._found, self.slider.value()
        text = query.error_text
        if found and number:
            step = found.tree.search.steps[number - 1]
            text = f"{_VERBS[step.event]} {describe(step.node)} · stack {len(step.stack)}"
        elif found and query.answered:
            floors = sum(not each.is_goal for each in found.tree.search.visited)
            outcome = "" if found.rows[0].wins else ", no way to a goal"
            text = f"{query.answered.character.label}: {plural(floors, 'floor')}{outcome}"
        self.status.setText(" · ".join(filter(None, (text, query.note))))
        self.status.setToolTip(tooltip(self.status.text()))
        set_role(self.status, "dimmed" if query.stale else "muted")
        self.list.viewport().update()
        self._canvas.update()

    def _paint(self, painter: QPainter, view: Viewport) -> None:
        seen = self.query.active and not self._canvas.mode
        self._layer.paint(painter, view, self.lit if seen else None, self.query.stale)


def _search(analysis: "AnalysisCache", subject: Subject, job: Job) -> _TreeRows:
    tree = analysis.route_tree(subject.character.id, job)
    return _TreeRows(tree, rows_of(tree))
