"""Buttons, spin boxes and a progress bar that look the same in every panel."""

from collections.abc import Callable

from PySide6.QtWidgets import QDoubleSpinBox, QProgressBar, QPushButton, QToolButton, QWidget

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
        self.setMaximum(0 if fraction is None else _STEPS)
        self.setValue(round(_STEPS * (fraction or 0)))


class ShareBox(QDoubleSpinBox):
    """A share from 0 to 1, shown out of 100. An untouched value keeps all its decimals."""

    def __init__(self, share: float, suffix: str, name: str, parent: QWidget) -> None:
        super().__init__(parent, decimals=1, maximum=100, suffix=suffix)
        self.setAccessibleName(name)
        self.setValue(100 * share)
        self._given, self._first_shown = share, self.value()

    @property
    def share(self) -> float:
        return self._given if self.value() == self._first_shown else round(self.value() / 100, 3)


class OffsetBox(ShareBox):
    """How many points harder than the target a character should find a level."""

    def __init__(self, offset: float, character: Character, parent: QWidget) -> None:
        super().__init__(offset, " points", f"Offset of {character.label}", parent)
        self.setMinimum(-100)
        self.setSingleStep(5)
        self.setValue(100 * offset)
        self._first_shown = self.value()
        self.setToolTip(tooltip("Above 0 is harder than the target, and below 0 easier"))
