"""The settings of the tool in use."""

from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QStackedWidget,
    QWidget,
)

from editor.features.painting.entity_forms import (
    CheckpointForm,
    EntityForm,
    PortalForm,
    RouteForm,
    SpringForm,
)
from editor.features.painting.tools.drawing import BrushTool, EraserTool, TileTool
from editor.features.painting.tools.tool_state import EditingTool
from editor.features.painting.tools.toolbox import Toolbox
from editor.widgets import ElidedLabel, badge_of, plain_label
from editor.widgets.controls import RefusedNumbers, WholeNumberBox
from solver_core.model import Character

LARGEST_BRUSH = 9


class ToolOptions(QStackedWidget):
    def __init__(self, toolbox: Toolbox, parent: QWidget) -> None:
        super().__init__(parent)
        self._toolbox = toolbox
        self._document = toolbox.state.workbench.document
        self._listed: tuple[Character, ...] = ()

        self.name = ElidedLabel(parent=self)
        self.brush_size = WholeNumberBox(
            "Brush size", 1, LARGEST_BRUSH, self, prefix="Size ", live=True
        )
        self.brush_size.valueChanged.connect(toolbox.state.set_brush_size)
        self._plain = self._add_page(self.name, self.brush_size)

        self.start_for = QComboBox(self)
        self.start_for.setAccessibleName("Whose start")
        self.start_for.setMinimumContentsLength(6)
        self.start_for.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.start_for.currentIndexChanged.connect(self._choose_start)
        self._start = self._add_page(plain_label("Start for", self), self.start_for)

        self._forms: dict[EditingTool, EntityForm] = {
            toolbox.routes: RouteForm(toolbox.routes, self),
            toolbox.portals: PortalForm(toolbox.portals, self),
            toolbox.springs: SpringForm(toolbox.springs, self),
            toolbox.checkpoints: CheckpointForm(toolbox.checkpoints, self),
        }
        for form in self._forms.values():
            self.addWidget(form)
        RefusedNumbers(self, self._document.refused.emit)

        toolbox.state.changed.connect(self._refresh)
        self._document.changed.connect(self._follow_pack)
        self._refresh()

    def _add_page(self, first: QWidget, second: QWidget) -> QWidget:
        page = QWidget(self)
        row = QHBoxLayout(page)
        row.setContentsMargins(4, 0, 2, 2)
        row.addWidget(first, 1)
        row.addWidget(second)
        self.addWidget(page)
        return page

    def _choose_start(self) -> None:
        self._toolbox.starts.character_id = self.start_for.currentData()

    def _follow_pack(self) -> None:
        if self.currentWidget() is not self._plain:
            self._refresh()

    def _refresh(self) -> None:
        toolbox, tool = self._toolbox, self._toolbox.current.tool
        if tool is toolbox.starts:
            self._list_characters()
            self.setCurrentWidget(self._start)
        elif form := self._forms.get(tool):
            form.refresh()
            self.setCurrentWidget(form)
        else:
            name, stamp = toolbox.current.label, toolbox.stamp
            if stamp:
                name = f"Stamp, {stamp.block.width} × {stamp.block.height}"
            elif isinstance(tool, TileTool) and not isinstance(tool, EraserTool):
                name = tool.ink().label
            self.name.setText(name)
            self.brush_size.setVisible(isinstance(tool, BrushTool) and not stamp)
            self.brush_size.setValue(toolbox.state.brush_size)
            self.setCurrentWidget(self._plain)

    def _list_characters(self) -> None:
        pack, box = self._document.pack, self.start_for
        if pack.characters == self._listed:
            return
        self._listed = pack.characters
        chosen = box.currentData()
        box.clear()
        box.addItem("Everyone")
        for character in pack.characters:
            box.addItem(badge_of(pack, character.id).icon(), character.label, character.id)
        box.setCurrentIndex(max(box.findData(chosen), 0))
