"""Chooses the legend of text grids."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFileDialog, QWidget

from solver_core.formats.maps.legends import LEAPCOUNT, LEGENDS, LegendChoice

_CUSTOM_LEGEND = {letter: meaning.value for letter, meaning in LEAPCOUNT.letters.items()} | {
    "-": "empty",
    "X": "solid",
}
"""A starting point for a grid that no legend fits. The designer sets the other letters."""


class LegendBox(QComboBox):
    changed = Signal()

    def __init__(self, folder: Path, parent: QWidget) -> None:
        super().__init__(parent)
        self._folder = folder
        self._choices: dict[str, LegendChoice | None] = {
            "Automatic": None,
            **{name: name for name in LEGENDS},
            "My own: set each letter": _CUSTOM_LEGEND,
        }
        self._chosen = 0
        self.addItems([*self._choices, "From a file…"])
        self.activated.connect(self._choose)

    @property
    def choice(self) -> LegendChoice | None:
        return list(self._choices.values())[self._chosen]

    def _choose(self, index: int) -> None:
        if index == len(self._choices):
            kinds = "Legends (*.json);;All files (*)"
            name, _ = QFileDialog.getOpenFileName(self, "Legend", str(self._folder), kinds)
            if not name:
                self.setCurrentIndex(self._chosen)
                return
            if name not in self._choices:
                self._choices[name] = Path(name)
                self.insertItem(index, Path(name).name)
            index = list(self._choices).index(name)
            self.setCurrentIndex(index)
        self._chosen = index
        self.changed.emit()
