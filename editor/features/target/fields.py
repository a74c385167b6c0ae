"""Fields that the target's dialog and the generator's share."""

from PySide6.QtWidgets import QWidget

from editor.features.cards.skills_dialog import ShareBox
from editor.look import tooltip
from solver_core.model import Character


class OffsetBox(ShareBox):
    """How many points harder than the target a character should find a level."""

    def __init__(self, offset: float, character: Character, parent: QWidget) -> None:
        super().__init__(offset, " points", f"Offset of {character.label}", parent)
        self.setMinimum(-100)
        self.setSingleStep(5)
        self.setValue(100 * offset)
        self._first_shown = self.value()
        self.setToolTip(tooltip("Above 0 is harder than the target, and below 0 easier"))
