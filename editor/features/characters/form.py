"""A field for a character's name, its colour and each of its traits."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QCheckBox,
    QColorDialog,
    QFormLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QSpinBox,
    QWidget,
)

from editor.features.characters.arc_fields import ArcFields
from editor.widgets import Badge, plain_label, tooltip
from editor.widgets.layouts import NO_MARGINS, STRETCH, column, row
from solver_core.model import TRAITS, Character, Trait
from solver_core.model.pack import CHARACTER_COLOURS

_COLOUR_NAMES = ("Orange", "Blue", "Pink", "Green", "Red", "Violet", "Olive")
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

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._badge = Badge(CHARACTER_COLOURS[0], 0)
        self.name = QLineEdit(self)
        self.name.setAccessibleName("Name")
        self.name.textEdited.connect(lambda text: self.edited.emit({"name": text.strip()}, "name"))
        self.name.editingFinished.connect(self.finished)
        self.colour_button = QPushButton("&Colour", self, autoDefault=False)
        self.colour_menu = QMenu(self.colour_button)
        self.colour_menu.aboutToShow.connect(self._list_colours)
        self.colour_button.setMenu(self.colour_menu)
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
        name = row((self.name, 1), self.colour_button)
        column(name, traits, self.arcs, on=self, margins=NO_MARGINS)

    def show_character(self, character: Character, badge: Badge) -> None:
        self._badge = badge
        self.colour_button.setIcon(badge.icon())
        self.name.setPlaceholderText(character.id)
        if self.name.text().strip() != character.name:
            self.name.setText(character.name)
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

    def _number(self, trait: Trait) -> QSpinBox:
        assert trait.bounds
        box = QSpinBox(self)
        box.setKeyboardTracking(False)
        box.setRange(*trait.bounds)
        box.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
        box.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 8)
        box.setAccessibleName(trait.label)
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

    def _list_colours(self) -> None:
        self.colour_menu.clear()
        for name, colour in zip(_COLOUR_NAMES, CHARACTER_COLOURS, strict=True):
            swatch = self._badge._replace(colour=colour).icon()
            self.colour_menu.addAction(swatch, name, partial(self._set_colour, QColor(colour)))
        self.colour_menu.addSeparator()
        self.colour_menu.addAction("Other…", self._ask_colour)

    def _ask_colour(self) -> None:
        picker = QColorDialog(QColor(self._badge.colour), self)
        picker.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        picker.colorSelected.connect(self._set_colour)
        picker.open()

    def _set_colour(self, colour: QColor) -> None:
        self._set_once({"colour": colour.name()}, "colour")


def _tip(trait: Trait) -> str:
    span = " ({} to {})".format(*trait.bounds) if trait.bounds else ""
    return tooltip(f"{trait.meaning}. {_CAVEATS.get(trait.key, '')}".strip(), trait.label + span)
