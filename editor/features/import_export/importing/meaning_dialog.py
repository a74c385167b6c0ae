"""Edits one entry of the mapping: what it applies to, its meaning, and that meaning's settings."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from editor.features.import_export.importing.meaning_labels import (
    label_of,
    meaning_icon,
    setting_text,
)
from editor.widgets import plain_label
from editor.widgets.layouts import STRETCH, column
from solver_core.errors import InvalidValueError
from solver_core.formats.maps.correction import SETTINGS_OF, Correction, Side, parse_correction
from solver_core.formats.maps.mapping import MappingData, corrected
from solver_core.formats.maps.meanings import MappingKey, Meaning

_LABELS = {
    "height": "Height, in tiles",
    "width": "Width, in tiles",
    "speed": "Speed, in tiles a second",
    "route": "Stops, in tiles from here",
    "wait": "Wait, in seconds",
    "range": "Range, in tiles",
    "interval": "Interval, in seconds",
    "to": "To",
    "touch": "Works on touch",
}
_CHOICES: dict[str, Sequence[object]] = {
    "repeat": ("bounce", "loop", "restart"),
    "direction": get_args(Side),
    "touch": (True, False),
}
_UNSET = "from the map"
_EXAMPLES = {"route": ", or such as 4, 0; 4, -3", "to": ", or such as 12, -3"}
_CELL = re.compile(r"\s*(-?\d{1,9})\s*[,\s]\s*(-?\d{1,9})\s*")


class MappingTarget(NamedTuple):
    label: str
    key: MappingKey
    level: str = ""
    """Its name in the mapping, or nothing for all levels."""


class MeaningDialog(QDialog):
    def __init__(
        self, title: str, targets: Sequence[MappingTarget], now: Correction, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._targets, self._now = targets, now
        self._section = section = targets[0].key.section
        self.target = QComboBox(self)
        self.target.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.target.setMinimumContentsLength(48)
        self.target.addItems([it.label for it in targets])
        self.meaning = QComboBox(self, maxVisibleItems=20)
        for meaning in section.choices:
            self.meaning.addItem(meaning_icon(meaning), label_of(meaning, section))
        self.meaning.setCurrentIndex(section.choices.index(now.meaning))
        self.meaning.currentIndexChanged.connect(self._show_fields)
        self.fields: dict[str, QLineEdit | QComboBox] = {}
        self._form = QFormLayout()
        self._form.addRow("&Which", self.target)
        self._form.addRow("&Means", self.meaning)
        self.problem = plain_label(parent=self, role="bad", wrap=True)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel, self)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.ok = buttons.button(kinds.Ok)
        column(self._form, self.problem, STRETCH, buttons, on=self)
        self._show_fields()
        self.finished.connect(self.deleteLater)

    @property
    def chosen(self) -> MappingTarget:
        return self._targets[self.target.currentIndex()]

    def applied_to(self, mapping: MappingData) -> MappingData:
        """The targets come narrowest first. An entry for a narrower one would outrank this."""
        for narrower in self._targets[: self.target.currentIndex()]:
            mapping = corrected(mapping, narrower.key, None, narrower.level)
        _, key, level = self.chosen
        return corrected(mapping, key, self._meaning, level, **self._settings())

    @property
    def _meaning(self) -> Meaning:
        return self._section.choices[self.meaning.currentIndex()]

    def _show_fields(self) -> None:
        for field in self.fields.values():
            self._form.removeRow(field)
        self.fields = {key: self._field(key) for key in SETTINGS_OF.get(self._meaning, ())}
        previous: QWidget = self.meaning
        for key, field in self.fields.items():
            self._form.addRow(_LABELS.get(key, key.capitalize()), field)
            self.setTabOrder(previous, field)
            previous = field
        self._check()

    def _field(self, key: str) -> QLineEdit | QComboBox:
        value = getattr(self._now.settings, key) if self._meaning is self._now.meaning else None
        if key in _CHOICES:
            box = QComboBox(self)
            for choice in (None, *_CHOICES[key]):
                box.addItem(setting_text(choice) or _UNSET, choice)
            box.setCurrentText(setting_text(value))
            return box
        line = QLineEdit(setting_text(value), self, placeholderText=_UNSET + _EXAMPLES.get(key, ""))
        line.textEdited.connect(self._check)
        return line

    def _settings(self) -> dict[str, Any]:
        values = {
            key: it.currentData() if isinstance(it, QComboBox) else _typed(key, it.text().strip())
            for key, it in self.fields.items()
        }
        return {key: value for key, value in values.items() if value is not None}

    def _check(self) -> None:
        name, problem = label_of(self._meaning, self._section), ""
        try:
            parse_correction({"as": self._meaning, **self._settings()}, self._section, name)
        except InvalidValueError as error:
            problem = str(error)
        self.problem.setText(problem[:1].upper() + problem[1:])
        self.ok.setEnabled(not problem)


def _typed(key: str, text: str) -> object:
    if not text:
        return None
    if key in ("route", "to"):
        cells = [_CELL.fullmatch(part) for part in text.strip(";").split(";")]
        if not all(cells) or (key == "to" and len(cells) > 1):
            raise InvalidValueError(f"{key} needs a column and a row, such as 4, -3")
        stops = [[int(cell[1]), int(cell[2])] for cell in cells if cell]
        return stops if key == "route" else stops[0]
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        raise InvalidValueError(f"{key} is not a number") from None
    return int(number) if number.is_integer() else number
