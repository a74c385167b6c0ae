"""Buttons, spin boxes and a progress bar that look the same in every panel."""

import re
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import (
    QDoubleSpinBox,
    QProgressBar,
    QPushButton,
    QSpinBox,
    QToolButton,
    QWidget,
)

from editor.widgets.icons import icon
from editor.widgets.text import tooltip
from solver_core.model import Character

_STEPS = 1000


def push_button(
    text: str, parent: QWidget, run: Callable[[], object], icon_name: str = ""
) -> QPushButton:
    """A dialog's button that Enter does not press."""
    button = QPushButton(text, parent, autoDefault=False)
    if icon_name:
        button.setIcon(icon(icon_name))
    button.clicked.connect(run)
    return button


def icon_button(icon_name: str, title: str, parent: QWidget) -> QToolButton:
    button = QToolButton(parent)
    button.setIcon(icon(icon_name))
    button.setToolTip(title)
    button.setAccessibleName(title)
    return button


def compact_button(text: str, parent: QWidget) -> QPushButton:
    button = QPushButton(text, parent, autoDefault=False)
    button.setProperty("compact", True)
    return button


class ProgressBar(QProgressBar):
    def __init__(self, parent: QWidget, height: int = 8) -> None:
        super().__init__(parent, maximum=_STEPS, textVisible=False)
        self.setFixedHeight(height)

    def show_fraction(self, fraction: float | None) -> None:
        """None shows work of unknown length."""
        most, value = 0 if fraction is None else _STEPS, round(_STEPS * (fraction or 0))
        if (most, value) != (self.maximum(), self.value()):
            # Qt would repaint at once, and with it all of the window that awaits the next frame.
            self.setUpdatesEnabled(False)
            self.setMaximum(most)
            self.setValue(value)
            self.setUpdatesEnabled(True)


class WholeNumberBox(QSpinBox):
    """Takes every key, and says why a number is refused. Qt's own box reads "1.5" as 15."""

    refused = Signal(str)

    def __init__(
        self,
        name: str,
        low: int,
        high: int,
        parent: QWidget,
        *,
        prefix: str = "",
        live: bool = False,
    ) -> None:
        """The value of a `live` box follows each key. Another's waits until the typing is done."""
        super().__init__(parent, minimum=low, maximum=high, prefix=prefix)
        self.setKeyboardTracking(live)
        self.setAccessibleName(name)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        is_valid = self._parsed(text) is not None
        state = QValidator.State.Acceptable if is_valid else QValidator.State.Intermediate
        return state, text, position

    def valueFromText(self, text: str) -> int:
        value = self._parsed(text)
        return self.value() if value is None else value

    def fixup(self, text: str) -> str:
        if typed := self._typed(text):
            self.refused.emit(
                f"{self.accessibleName()} stays {self.value()}: “{typed:.12}” is not a "
                f"whole number from {self.minimum()} to {self.maximum()}."
            )
        return f"{self.prefix()}{self.value()}{self.suffix()}"

    def _typed(self, text: str) -> str:
        return text.removeprefix(self.prefix()).removesuffix(self.suffix()).strip()

    def _parsed(self, text: str) -> int | None:
        whole = re.fullmatch(r"([-+]?[0-9]{1,10})([.,]0{0,2})?", self._typed(text))
        value = int(whole[1]) if whole else None
        return value if value is not None and self.minimum() <= value <= self.maximum() else None


class RefusedNumbers(QObject):
    """Tells why any `WholeNumberBox` that is now in a form refuses a number."""

    def __init__(self, form: QWidget, say: Callable[[str], object]) -> None:
        super().__init__(form)
        self._say, self._why = say, ""
        for box in form.findChildren(WholeNumberBox):
            box.refused.connect(self._tell)
            box.lineEdit().textEdited.connect(self._forget)

    def may_go_on(self) -> bool:
        """The key or click that gets a number refused must not also act on the old number."""
        why, self._why = self._why, ""
        if why:
            self._say(why)  # Again, as the form may have refreshed since.
        return not why

    def _tell(self, why: str) -> None:
        self._say(why)
        self._why = why

    def _forget(self) -> None:
        self._why = ""


class ShareBox(QDoubleSpinBox):
    """A share from 0 to 1, shown out of 100. An untouched value keeps all its decimals."""

    def __init__(self, share: float, suffix: str, name: str, parent: QWidget) -> None:
        super().__init__(parent, decimals=4, maximum=100, suffix=suffix)
        self.setAccessibleName(name)
        self.setValue(100 * share)
        self._given, self._first_shown = share, self.value()

    @property
    def share(self) -> float:
        return self._given if self.value() == self._first_shown else round(self.value() / 100, 6)

    def textFromValue(self, value: float) -> str:
        return self.locale().toString(value, "g", 7)


class OffsetBox(ShareBox):
    """How many points harder than the target a character should find a level."""

    def __init__(self, offset: float, character: Character, parent: QWidget) -> None:
        super().__init__(offset, " points", f"Offset of {character.label}", parent)
        self.setMinimum(-100)
        self.setSingleStep(5)
        self.setValue(100 * offset)
        self._first_shown = self.value()
        self.setToolTip(tooltip("Above 0 is harder than the target, and below 0 easier"))
