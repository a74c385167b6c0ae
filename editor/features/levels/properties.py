"""The forms for a level's name, budget, ceiling and characters, and for the pack's name."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListWidget, QListWidgetItem

from editor.shell.workbench import Workbench
from editor.widgets import badge_of, plain_label
from editor.widgets.controls import WholeNumberBox
from editor.widgets.edit_dialog import EditDialog
from editor.widgets.layouts import row
from solver_core.model import Pack
from solver_core.model.limits import MAX_MOVES

_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class LevelPropertiesDialog(EditDialog):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.document, workbench.window, "Level properties")
        self._pack, level = workbench.document.pack, workbench.document.level
        self._level_id = level.id
        analysis = workbench.figures.analysis(level.id)
        self._automatic_moves = analysis.moves if analysis and level.moves is None else None

        self.name = QLineEdit(level.name, self, placeholderText=level.id)
        self.automatic = QCheckBox("Automatic", self)
        self.automatic.setChecked(level.moves is None)
        self.moves = WholeNumberBox("Budget in ticks", 1, MAX_MOVES, self, live=True)
        self.moves.setSuffix(" ticks")
        self.moves.setValue(level.moves or self._automatic_moves or 2 * level.width + 30)
        self.seconds = plain_label(parent=self, role="muted", wrap=True)
        self.seconds.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.seconds.setMinimumHeight(2 * self.fontMetrics().height() + 2)
        self.ceiling = QCheckBox("Nobody can go above the top row", self)
        self.ceiling.setChecked(level.ceiling)
        self.meant_for = QListWidget(self)
        self.meant_for.setToolTip("The others are still shown, but do not count towards the level")
        for character in self._pack.characters:
            badge = badge_of(self._pack, character.id).icon()
            item = QListWidgetItem(badge, character.label, self.meant_for)
            item.setCheckState(_CHECKED if level.is_meant_for(character.id) else _UNCHECKED)
        rows = min(self.meant_for.count(), 8)
        self.meant_for.setFixedHeight(rows * self.meant_for.sizeHintForRow(0) + 6)

        self.form.addRow("&Name", self.name)
        self.form.addRow("Budget", row(self.automatic, (self.moves, 1)))
        self.form.addRow("", self.seconds)
        self.form.addRow("&Ceiling", self.ceiling)
        self.form.addRow("&Meant for", self.meant_for)
        for signal in (self.automatic.toggled, self.moves.valueChanged, self.meant_for.itemChanged):
            signal.connect(self._refresh)
        self._refresh()
        self.name.setFocus()
        self.name.selectAll()

    def edited(self, pack: Pack) -> Pack:
        level, chosen = pack.level(self._level_id), self._chosen()
        as_it_was = all(level.is_meant_for(c.id) == (c.id in chosen) for c in pack.characters)
        if not as_it_was:
            everyone = len(chosen) == len(pack.characters)
            level = replace(level, characters=None if everyone else chosen)
        name = self.name.text().strip() if self.name.text() != level.name else level.name
        moves = None if self.automatic.isChecked() else self.moves.value()
        return pack.with_level(
            replace(level, name=name, moves=moves, ceiling=self.ceiling.isChecked())
        )

    def _chosen(self) -> tuple[str, ...]:
        return tuple(
            character.id
            for index, character in enumerate(self._pack.characters)
            if self.meant_for.item(index).checkState() == _CHECKED
        )

    def _refresh(self) -> None:
        automatic = self.automatic.isChecked()
        self.moves.setEnabled(not automatic)
        if automatic and self._automatic_moves:
            self.moves.setValue(self._automatic_moves)
        moves = self._automatic_moves if automatic else self.moves.value()
        self.seconds.setText(
            ", ".join(f"{c.label} {moves / c.speed:,.1f}\u00a0s" for c in self._pack.characters)
            if moves
            else "About twice the slowest character's shortest win"
        )
        self.show_problem("" if self._chosen() else "choose at least one character")


class PackNameDialog(EditDialog):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.document, workbench.window, "Rename pack")
        self.name = QLineEdit(workbench.document.pack.name, self)
        self.form.addRow("&Name", self.name)
        self.name.setFocus()
        self.name.selectAll()

    def edited(self, pack: Pack) -> Pack:
        return replace(pack, name=self.name.text().strip())
