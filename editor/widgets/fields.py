"""Spin boxes for percentages and points of difficulty."""

from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from editor.widgets import tooltip
from solver_core.model import Character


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
