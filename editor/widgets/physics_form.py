"""Fields for a game's physics, beside the jump that they give."""

import re
from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from editor.widgets.layouts import NO_MARGINS, STRETCH, column, row
from editor.widgets.reach_plot import ReachPlot
from editor.widgets.text import Role, plain_label, set_role, tooltip
from editor.widgets.theme import Theme
from solver_core.errors import InvalidValueError
from solver_core.fitting import Fit, fit_physics
from solver_core.model import PHYSICS_FIELDS, Character, Physics
from solver_core.model.pack import CHARACTER_COLOURS
from solver_core.model.physics import JUMP_KEYS

_LABELS = {field.key: field.label for field in PHYSICS_FIELDS}
_UNITS = {
    "fps": "",
    **dict.fromkeys(("tile", "jump_height", "body_width", "body_height"), "px"),
    **dict.fromkeys(("run", "jump", "max_fall", "air_jump"), "px/{time}"),
    **dict.fromkeys(("gravity", "fall_gravity"), "px/{time}²"),
    **dict.fromkeys(("time_to_apex", "coyote"), "{times}"),
}
_WHEN_EMPTY = {
    "fps": "per second",
    "fall_gravity": "as gravity",
    **dict.fromkeys(("max_fall", "coyote", "air_jump"), "none"),
    **dict.fromkeys(("body_width", "body_height"), "one tile"),
}
_PROMPT = (
    "Type the tile size, the run speed, and the jump's velocity and gravity, or its height and "
    "time to apex."
)
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2},\d{3}")


class PhysicsForm(QWidget):
    """The plot follows each key. Numbers are kept as they were typed, with every decimal."""

    changed = Signal()
    """`fit` has changed."""
    finished = Signal()
    """The designer is done with a field."""

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self._character = Character("hero", name="Hero")
        self._colour = CHARACTER_COLOURS[0]
        self.fit: Fit | None = None
        """Of the character shown, to the numbers typed. None while they are incomplete or bad."""
        self.fields = {field.key: QLineEdit(self) for field in PHYSICS_FIELDS}
        self._units = {key: plain_label("", self, role="muted") for key in self.fields}
        self.status = plain_label("", self, wrap=True)
        self.plot = ReachPlot(theme, self)
        self.notes = QPlainTextEdit(self, readOnly=True, tabChangesFocus=True)
        self.notes.setAccessibleName("What was rounded")
        self.notes.setFixedHeight(self.fontMetrics().lineSpacing() * 6)

        form = QFormLayout()
        form.setVerticalSpacing(4)
        for field in PHYSICS_FIELDS:
            box, unit = self.fields[field.key], self._units[field.key]
            box.setAccessibleName(field.label)
            box.setToolTip(tooltip(field.meaning, field.label))
            box.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 12)
            box.textEdited.connect(self._refit)
            box.editingFinished.connect(self.finished)
            unit.setMinimumWidth(self.fontMetrics().horizontalAdvance("px/frame²"))
            form.addRow(field.label, row(box, unit, spacing=6))
        result = column(self.status, (self.plot, 1), self.notes, spacing=4)
        row(column(form, STRETCH), (result, 1), on=self, margins=NO_MARGINS)
        self._refit()

    def show_character(self, character: Character, colour: str) -> None:
        """What is being typed stays, unless this is another character or has other physics."""
        old, self._character, self._colour = self._character, character, colour
        is_typed = self.fit is not None and self.fit.character.physics == character.physics
        if (old.id, old.physics) != (character.id, character.physics) and not is_typed:
            for key, box in self.fields.items():
                value = getattr(character.physics, key, None)
                box.setText("" if value is None else str(value))
                box.setCursorPosition(0)
        self._refit()

    def _refit(self) -> None:
        self.fit, status = None, _PROMPT
        role: Role = "muted"
        try:
            if physics := self._typed_physics():
                self.fit = fit_physics(self._character, physics)
                status = " ".join(f"{table.title} {table.summary}." for table in self.fit.tables)
                role = ""
        except InvalidValueError as error:
            status = Physics.reworded(error, lambda key: _LABELS[key].lower())
            status, role = f"{status[0].upper()}{status[1:]}.", "bad"
        self.status.setText(status)
        set_role(self.status, role)
        self.plot.show_fit(self.fit, self._colour)
        self.notes.setPlainText(
            "\n".join(f"• {note}" for note in self.fit.notes) if self.fit else ""
        )
        self._show_hints()
        self.changed.emit()

    def _typed_physics(self) -> Physics | None:
        """None until the required fields are filled."""
        texts = {key: box.text().strip() for key, box in self.fields.items()}
        numbers = {key: _number(key, text) for key, text in texts.items() if text}
        if {"tile", "run"} <= numbers.keys() and len(numbers.keys() & JUMP_KEYS) >= 2:
            return Physics(**numbers)
        return None

    def _show_hints(self) -> None:
        """Units, and what an empty field stands for. Two numbers of the jump settle the others."""
        hints = dict(_WHEN_EMPTY)
        if self.fit and (physics := self.fit.character.physics):
            velocity, gravity = physics.launch
            implied = (velocity, gravity, velocity**2 / (2 * gravity), velocity / gravity)
            hints |= {key: f"≈ {value:.5g}" for key, value in zip(JUMP_KEYS, implied, strict=True)}
        filled = {key for key, box in self.fields.items() if box.text().strip()}
        time, times = ("frame", "frames") if "fps" in filled else ("s", "s")
        for key, box in self.fields.items():
            box.setPlaceholderText(hints.get(key, ""))
            box.setEnabled(key in filled or key not in JUMP_KEYS or len(filled & {*JUMP_KEYS}) < 2)
            self._units[key].setText(_UNITS[key].format(time=time, times=times))


def _number(key: str, text: str) -> float:
    if _THOUSANDS_OR_DECIMALS.fullmatch(text):
        readings = f"{text.replace(',', '')} or {text.replace(',', '.')}"
        raise InvalidValueError(f"{key} is {text}, which could be {readings}; type one of those")
    with suppress(ValueError):
        return float(text.replace(",", "."))
    raise InvalidValueError(f"{key} is not a number")
