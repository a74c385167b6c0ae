"""The form of one mark."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialogButtonBox,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
)

from editor.shell.workbench import Workbench
from editor.widgets import badge_of, plain_label
from editor.widgets.controls import WholeNumberBox, push_button
from editor.widgets.edit_dialog import EditDialog
from editor.widgets.layouts import row
from solver_core.analysis.problems import subjects_of
from solver_core.model import Mark, MarkRule, Pack, Rect, limits
from solver_core.model.editing.placing import with_mark
from solver_core.model.editing.shapes import bounds, overlap

_CHOICES = {
    MarkRule.REQUIRED: "Required: no win avoids it",
    MarkRule.SECRET: "Secret: reachable, but off the shortest route",
    MarkRule.CLOSED: "Closed: no play gets into it",
    MarkRule.NOTE: "Only a note",
}
_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class MarkDialog(EditDialog):
    def __init__(self, workbench: Workbench, mark: Mark, is_new: bool) -> None:
        title = "Add mark" if is_new else "Edit mark"
        super().__init__(workbench.document, workbench.window, title)
        pack, self._level = workbench.document.pack, workbench.document.level
        self._old, self._ids = None if is_new else mark, [each.id for each in pack.characters]

        self.rule = QComboBox(self)
        self.rule.addItems([_CHOICES[rule] for rule in MarkRule])
        self.rule.setCurrentIndex(list(MarkRule).index(mark.rule))
        self.characters = QListWidget(self)
        for character in pack.characters:
            badge = badge_of(pack, character.id).icon()
            item = QListWidgetItem(badge, character.label, self.characters)
            item.setCheckState(_CHECKED if mark.concerns(character.id) else _UNCHECKED)
            item.setHidden(not self._level.is_meant_for(character.id))
        rows = min(self.characters.count(), 6)
        self.characters.setFixedHeight(rows * self.characters.sizeHintForRow(0) + 6)
        self.note = QLineEdit(mark.note, self, maxLength=limits.MAX_NOTE)
        self.area = self._area_boxes(mark.area)
        self._whom = plain_label(parent=self)
        self._whom.setBuddy(self.characters)

        self.form.addRow("&Rule", self.rule)
        self.form.addRow(self._whom, self.characters)
        self.form.addRow("&Note", self.note)
        self.form.addRow("Area", row(*self.area))
        if not is_new:
            remove = push_button("Remove", self, self._remove)
            self.buttons.addButton(remove, QDialogButtonBox.ButtonRole.ResetRole)
        for signal in (
            self.rule.currentIndexChanged,
            self.characters.itemChanged,
            self.note.textChanged,
        ):
            signal.connect(self._refresh)
        self.rule.setFocus()
        self._refresh()

    def _area_boxes(self, area: Rect) -> list[WholeNumberBox]:
        width, height = self._level.width, self._level.height
        ranges = {
            "Column": (0, width - 1),
            "Row": (0, height - 1),
            "Width": (1, width),
            "Height": (1, height),
        }
        boxes = []
        for (name, (least, most)), value in zip(ranges.items(), area, strict=True):
            boxes.append(WholeNumberBox(name, least, most, self, prefix=f"{name} "))
            boxes[-1].setValue(value)
        return boxes

    def _mark(self) -> Mark:
        rule = list(MarkRule)[self.rule.currentIndex()]
        area = Rect(*(box.value() for box in self.area))
        ticked = (self.characters.item(n).checkState() == _CHECKED for n in range(len(self._ids)))
        ids = tuple(id_ for id_, chosen in zip(self._ids, ticked, strict=True) if chosen)
        for_all = rule is MarkRule.NOTE or len(ids) == len(self._ids)
        inside = overlap(area, bounds(self._level)) or area
        return Mark(rule, inside, None if for_all else ids, self.note.text().strip())

    def _refresh(self) -> None:
        mark = self._mark()
        self._whom.setText("Closed &to" if mark.rule is MarkRule.CLOSED else "&For")
        self.characters.setEnabled(mark.rule is not MarkRule.NOTE)
        if mark.rule is MarkRule.NOTE:
            self.show_problem("" if mark.note else "write the note")
        else:
            somebody = subjects_of(mark, self._level, self._document.pack.characters)
            self.show_problem("" if somebody else "choose at least one character")

    def _remove(self) -> None:
        if self._document.apply("Remove mark", lambda pack: self._with(pack, None)):
            self.reject()

    def edited(self, pack: Pack) -> Pack:
        return self._with(pack, self._mark())

    def _with(self, pack: Pack, mark: Mark | None) -> Pack:
        return pack.with_level(with_mark(pack.level(self._level.id), self._old, mark))
