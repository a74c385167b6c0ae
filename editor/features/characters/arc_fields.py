"""A character's arcs, typed as lists of numbers."""

import re
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from editor.widgets import plain_label, tooltip
from editor.widgets.layouts import NO_MARGINS
from solver_core.errors import InvalidValueError
from solver_core.model import TRAITS, Character, Trait
from solver_core.model.character import Arc
from solver_core.movement import arcs

_ARCS = tuple(trait for trait in TRAITS if trait.is_arc)
_HOW = "Type numbers such as 2, 1, 1, 0. A descent replaces jump height and jump distance."


class ArcFields(QWidget):
    """The three apply together, as one may need another. Refused text stays, to be corrected."""

    edited = Signal(object)
    """The new arcs, by key."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._character = Character("none")
        self._shown: object = None
        self.fields = {trait.key: QLineEdit(self) for trait in _ARCS}
        self.error = plain_label(parent=self, role="bad")
        self.error.setWordWrap(True)
        form = QFormLayout(self)
        form.setContentsMargins(*NO_MARGINS)
        form.setVerticalSpacing(4)
        for trait in _ARCS:
            field = self.fields[trait.key]
            field.setAccessibleName(trait.label)
            field.setToolTip(tooltip(f"{trait.meaning}. {_HOW}", trait.label))
            field.editingFinished.connect(self._apply)
            form.addRow(trait.label, field)
        form.addRow(self.error)

    def show_character(self, character: Character) -> None:
        self._character = character
        rise = _text(arcs.rise(character)) or "cannot jump"
        in_effect = rise, _text(arcs.descent(character)), "the same as the rise"
        for field, text in zip(self.fields.values(), in_effect, strict=True):
            field.setPlaceholderText(text)
        own = {key: getattr(character, key) for key in self.fields}
        if (character.id, own) != self._shown:
            self._shown = character.id, own
            self.error.clear()
            for key, field in self.fields.items():
                field.setText(_text(own[key] or ()))

    def _apply(self) -> None:
        try:
            typed = {trait.key: _parse(trait, self.fields[trait.key].text()) for trait in _ARCS}
            changed = replace(self._character, **typed)  # type: ignore[arg-type]
        except InvalidValueError as error:
            self.error.setText(f"Not applied: {error}.")
            return
        self.error.clear()
        if changed != self._character:
            self.edited.emit(typed)


def _text(arc: Arc) -> str:
    return ", ".join(map(str, arc))


def _parse(trait: Trait, text: str) -> Arc | None:
    assert trait.bounds and trait.length
    (low, high), (_, longest), name = trait.bounds, trait.length, trait.label.lower()
    entries = re.findall(r"[^\s,;\[\]()]+", text)
    if len(entries) > longest:
        raise InvalidValueError(f"{name} has {len(entries)} entries, and the most is {longest}")
    for number, entry in enumerate(entries, start=1):
        if not re.fullmatch("[0-9]{1,4}", entry) or not low <= int(entry) <= high:
            raise InvalidValueError(
                f"entry {number} of {name} is “{entry:.12}”; it must be a whole number "
                f"from {low} to {high}"
            )
    return tuple(map(int, entries)) or None
