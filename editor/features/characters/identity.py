"""A character's name, id and colour."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QLineEdit, QMenu, QPushButton, QWidget

from editor.widgets import Badge, plain_label, tooltip
from editor.widgets.layouts import NO_MARGINS, row
from solver_core.model import Character
from solver_core.model.pack import CHARACTER_COLOURS

_COLOUR_NAMES = ("Orange", "Blue", "Pink", "Green", "Red", "Violet", "Olive")
_ID_TIP = (
    "Commands, scripts and recorded attempts refer to the character by this. It follows the name "
    "until you type one, or save the pack."
)


class IdentityFields(QWidget):
    name_edited = Signal(str)
    id_typed = Signal(str)
    colour_chosen = Signal(str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._badge = Badge(CHARACTER_COLOURS[0], 0)
        self._shown_id = ""
        self.name = QLineEdit(self)
        self.name.setAccessibleName("Name")
        self.name.textEdited.connect(lambda text: self.name_edited.emit(text.strip()))
        self.id = QLineEdit(self)
        self.id.setAccessibleName("Id")
        self.id.setToolTip(tooltip(_ID_TIP))
        self.id.editingFinished.connect(self._finish_id)
        self.colour_button = QPushButton("&Colour", self, autoDefault=False)
        self.colour_menu = QMenu(self.colour_button)
        self.colour_menu.aboutToShow.connect(self._list_colours)
        self.colour_button.setMenu(self.colour_menu)
        name, id_ = plain_label("Name", self), plain_label("Id", self)
        row(
            name, (self.name, 3), id_, (self.id, 2), self.colour_button, on=self, margins=NO_MARGINS
        )

    def show_character(self, character: Character, badge: Badge) -> None:
        self._badge = badge
        self.colour_button.setIcon(badge.icon())
        self.name.setPlaceholderText(character.id)
        if self.name.text().strip() != character.name:
            self.name.setText(character.name)
        if character.id != self._shown_id:
            self._shown_id = character.id
            self.id.setText(character.id)

    def _finish_id(self) -> None:
        if (typed := self.id.text().strip()) != self._shown_id:
            self.id_typed.emit(typed)
        self.id.setText(self._shown_id)  # The old one, if the new one was refused.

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
        self.colour_chosen.emit(colour.name())
