"""Asks which levels to export, and at what tile size."""

from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout

from editor.shell.workbench import Workbench
from editor.widgets import plain_label
from editor.widgets.controls import RefusedNumbers, WholeNumberBox
from editor.widgets.layouts import column
from solver_core.export.selection import Selection
from solver_core.formats.tiled.own_tileset import DEFAULT_TILE_SIZE, TILE_SIZES
from solver_core.phrasing import plural


class ExportOptionsDialog(QDialog):
    def __init__(self, workbench: Workbench, title: str, size_setting: str = "") -> None:
        """It asks for a tile size if there is a setting under which to remember it."""
        super().__init__(workbench.window)
        self._settings, self._size_setting = workbench.settings, size_setting
        self.setWindowTitle(title)
        self.setMinimumWidth(360)
        pack = workbench.document.pack
        whole = Selection.of(pack)
        self._choices = {f"All ({plural(len(pack.levels), 'level')})": whole}
        if pack.variants:
            variants = plural(len(pack.variants), "variant")
            self._choices[f"All, with {variants}"] = whole.with_variants()
        self._choices["The open level"] = Selection.of(pack, [workbench.document.level.id])
        self.levels = QComboBox(self)
        self.levels.addItems(list(self._choices))
        self.tile_size = WholeNumberBox("The tile size", *TILE_SIZES, self)
        self.problem = plain_label(parent=self, role="bad", wrap=True)
        self._refused = RefusedNumbers(self, self.problem.setText)

        form = QFormLayout()
        form.addRow("&Levels", self.levels)
        form.addRow("&Tile size in pixels", self.tile_size)
        form.setRowVisible(self.tile_size, bool(size_setting))
        remembered = size_setting and self._settings.value(size_setting, 0, int)
        self.tile_size.setValue(int(str(remembered or DEFAULT_TILE_SIZE)))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        buttons.addButton("Export…", QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        column(form, self.problem, buttons, on=self)

    def accept(self) -> None:
        if self._refused.may_go_on():
            super().accept()

    def ask(self) -> tuple[Selection, int] | None:
        """The levels and the tile size, or None if it is cancelled."""
        is_accepted = self.exec()
        self.deleteLater()
        if not is_accepted:
            return None
        if self._size_setting:
            self._settings.setValue(self._size_setting, self.tile_size.value())
        return self._choices[self.levels.currentText()], self.tile_size.value()
