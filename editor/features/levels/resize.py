"""The form that grows or trims a level at any side, with the result shown on the canvas."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout

from editor.shell.workbench import Workbench
from editor.widgets import plain_label
from editor.widgets.controls import WholeNumberBox
from editor.widgets.edit_dialog import EditDialog
from solver_core.errors import InvalidValueError
from solver_core.model import Level, Pack
from solver_core.model.editing.resizing import Margins, cut_routes, lost_entities, resize
from solver_core.model.limits import MAX_SIDE
from solver_core.phrasing import listed, plural

_GRID_PLACES = {"top": (0, 1), "left": (1, 0), "right": (1, 2), "bottom": (2, 1)}


class ResizeDialog(EditDialog):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.document, workbench.window, "Resize level")
        self._canvas = workbench.canvas
        self._level = workbench.document.level
        self._view = workbench.canvas.view
        self.sides: dict[str, WholeNumberBox] = {}
        grid = QGridLayout()
        for side, place in _GRID_PLACES.items():
            name = side.title()
            box = WholeNumberBox(name, -MAX_SIDE, MAX_SIDE, self, prefix=f"{name}  ", live=True)
            box.valueChanged.connect(self._refresh)
            grid.addWidget(box, *place)
            self.sides[side] = box
        self.outcome = plain_label(parent=self, role="heading")
        self.outcome.setAlignment(Qt.AlignmentFlag.AlignCenter)
        grid.addWidget(self.outcome, 1, 1)
        self.stretch = QCheckBox("&Continue the ground and walls at the edges", self)
        self.stretch.setChecked(True)
        self.stretch.toggled.connect(self._refresh)
        self.losses = plain_label(parent=self, role="warning", wrap=True)
        self.form.addRow(plain_label("Cells to add at each side. A minus sign trims.", self))
        for row in (grid, self.stretch, self.losses):
            self.form.addRow(row)
        self.finished.connect(lambda: self._canvas.show_preview(None))
        self.rejected.connect(self._put_view_back)
        self._refresh()
        self.sides["right"].setFocus()
        self.sides["right"].selectAll()

    def edited(self, pack: Pack) -> Pack:
        return pack.with_level(self._resized(pack.level(self._level.id)))

    def _put_view_back(self) -> None:
        self._canvas.show_preview(None)
        self._canvas.camera.restore(self._view)

    def _resized(self, level: Level) -> Level:
        return resize(level, self._margins, stretch=self.stretch.isChecked())

    @property
    def _margins(self) -> Margins:
        return Margins(**{side: box.value() for side, box in self.sides.items()})

    def _refresh(self) -> None:
        try:
            level = self._resized(self._level)
        except InvalidValueError as error:
            self.outcome.setText("—")
            self.show_problem(str(error))
            return
        lost = [plural(count, noun) for noun, count in lost_entities(self._level, level).items()]
        harms = [f"This cuts off {listed(lost)}."] if lost else []
        if cut := cut_routes(self._level, self._margins):
            harms.append(f"This shortens {plural(cut, 'route')} of a mover or a portal.")
        self.outcome.setText(f"{level.width} × {level.height}")
        self.losses.setText(" ".join(harms))
        self.show_problem("")
        self._canvas.show_preview(level)
        if level is not self._level:
            self._canvas.camera.fit()
