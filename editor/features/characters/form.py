"""A field for each of a character's traits."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from editor.features.characters.arc_fields import ArcFields
from editor.widgets import plain_label, tooltip
from editor.widgets.controls import WholeNumberBox
from editor.widgets.layouts import NO_MARGINS, STRETCH, column, row
from solver_core.model import TRAITS, Character, Trait

_UNITS = {
    "height": "tiles",
    "width": "tiles",
    "speed": "tiles a second",
    "jump_height": "tiles",
    "jump_distance": "tiles",
    "dash": "tiles",
    "bounce": "tiles",
}
_FIRST = ("width", "height")
_REPLACED_BY_ARCS = ("jump_height", "jump_distance")
_CAVEATS = {
    "speed": "Waiting for an enemy or a lift costs a fast character more ticks.",
    "jump_height": "0 cannot jump at all. Under a low roof a high jump is no better than a low "
    "one, and can be worse.",
    "jump_distance": "Spikes on the floor shorten a jump: the Runner clears a pit of 9, but only "
    "7 spikes.",
    "air_jumps": "A new ability is also a new way to slip.",
    "dash": "0 is no dash. A new ability is also a new way to slip.",
    "wall_jump": "It climbs a single wall of any height. A wall that reaches the top row can be "
    "jumped over unless the level has a ceiling.",
}


class CharacterForm(QWidget):
    edited = Signal(object, str)
    """New values by field of `Character`, and what they are in words."""
    finished = Signal()
    """The designer is done with a field, so the next edit is a new undo step."""
    refused = Signal(str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        numbers = [trait for trait in TRAITS if trait.bounds and not trait.is_arc]
        numbers.sort(key=lambda trait: trait.key not in _FIRST)
        self.numbers = {trait.key: self._number(trait) for trait in numbers}
        self._units = {key: plain_label(parent=self, role="muted") for key in self.numbers}
        self.switches = {trait.key: self._switch(trait) for trait in TRAITS if not trait.bounds}
        self.arcs = ArcFields(self)
        self.arcs.edited.connect(lambda arcs: self._set_once(arcs, "arcs"))
        self._lay_out()

    def _lay_out(self) -> None:
        numbers = QFormLayout()
        numbers.setVerticalSpacing(4)
        for key, box in self.numbers.items():
            label = plain_label(box.accessibleName(), self)
            label.setToolTip(box.toolTip())
            numbers.addRow(label, row(box, (self._units[key], 1), spacing=6))
        traits = row((numbers, 3), (column(*self.switches.values(), STRETCH), 2))
        column(traits, self.arcs, on=self, margins=NO_MARGINS)

    def show_character(self, character: Character) -> None:
        for key, box in self.numbers.items():
            replaced = bool(character.descent) and key in _REPLACED_BY_ARCS
            box.setEnabled(not replaced)
            self._units[key].setText("replaced by the arcs" if replaced else _UNITS.get(key, ""))
            if box.value() != getattr(character, key):
                with QSignalBlocker(box):
                    box.setValue(getattr(character, key))
        for key, switch in self.switches.items():
            switch.setChecked(getattr(character, key))
        self.arcs.show_character(character)

    def _number(self, trait: Trait) -> WholeNumberBox:
        assert trait.bounds
        box = WholeNumberBox(trait.label, *trait.bounds, self)
        box.refused.connect(self.refused)
        box.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 8)
        box.setToolTip(_tip(trait))
        box.valueChanged.connect(lambda value: self.edited.emit({trait.key: value}, trait.label))
        box.editingFinished.connect(self.finished)
        return box

    def _switch(self, trait: Trait) -> QCheckBox:
        switch = QCheckBox(trait.label, self)
        switch.setToolTip(_tip(trait))
        switch.clicked.connect(lambda on: self._set_once({trait.key: on}, trait.label))
        return switch

    def _set_once(self, changes: dict[str, object], words: str) -> None:
        self.edited.emit(changes, words)
        self.finished.emit()


def _tip(trait: Trait) -> str:
    span = " ({} to {})".format(*trait.bounds) if trait.bounds else ""
    return tooltip(f"{trait.meaning}. {_CAVEATS.get(trait.key, '')}".strip(), trait.label + span)
