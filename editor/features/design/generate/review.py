"""Shows the generated levels and the aims, with buttons to look at, play or reroll one."""

from PySide6.QtWidgets import QCheckBox, QPushButton, QWidget

from editor.features.design.generate.closeup import Closeup
from editor.features.design.generate.gallery import Gallery
from editor.features.design.generate.results import GeneratedLevels
from editor.shell.workbench import Workbench
from editor.widgets import plain_label, set_role
from editor.widgets.layouts import NO_MARGINS, column, row
from solver_core.design.generate.aims import Aim


class LevelReview(QWidget):
    def __init__(self, results: GeneratedLevels, workbench: Workbench, parent: QWidget) -> None:
        super().__init__(parent)
        self._results, self._is_running = results, False
        self.gallery = Gallery(results, workbench.theme, self)
        self.closeup = Closeup(workbench, self)
        self.title = plain_label(parent=self, role="heading")
        self.details = plain_label(parent=self, wrap=True)
        self.aims = {aim: plain_label(parent=self, wrap=True) for aim in Aim}
        self.keep_box = QCheckBox("&Keep", self)
        self.keep_box.setToolTip("Only the ticked levels are accepted")
        self.previous_button = self._button("Pre&vious", "Enlarge the level before this one")
        self.next_button = self._button("&Next", "Enlarge the level after this one")
        self.enlarge_button = self._button("Enlar&ge", "Or double-click a level")
        self.enlarge_button.setCheckable(True)
        self.play_button = self._button("&Play", "Play it in the editor. Escape comes back here")
        self.reroll_button = self._button(
            "&Reroll", "Evolve another for the same target and lesson"
        )
        self._steps = self.previous_button, self.next_button
        self._actions = self.keep_box, self.enlarge_button, self.play_button, self.reroll_button
        views = (self.gallery, 1), (self.closeup, 1), self.details
        buttons = row((self.title, 1), *self._steps, *self._actions)
        aims = column(*self.aims.values(), spacing=1)
        column(*views, buttons, aims, on=self, margins=NO_MARGINS)

        self.keep_box.clicked.connect(lambda kept: results.keep(self.row, kept))
        self.previous_button.clicked.connect(lambda: self._step(-1))
        self.next_button.clicked.connect(lambda: self._step(1))
        self.enlarge_button.toggled.connect(self._refresh)
        self.gallery.doubleClicked.connect(lambda: self.enlarge_button.setChecked(True))
        self.gallery.selectionModel().currentChanged.connect(self._refresh)
        results.dataChanged.connect(self._refresh)
        results.modelReset.connect(self._refresh)
        self._refresh()

    @property
    def row(self) -> int:
        """Of the chosen level."""
        return max(self.gallery.currentIndex().row(), 0)

    @property
    def is_enlarged(self) -> bool:
        return self.enlarge_button.isChecked()

    def set_running(self, running: bool) -> None:
        self._is_running = running
        self._refresh()

    def _button(self, text: str, tip: str) -> QPushButton:
        button = QPushButton(text, self, autoDefault=False)
        button.setToolTip(tip)
        return button

    def _step(self, by: int) -> None:
        self.gallery.setCurrentIndex(
            self._results.index((self.row + by) % self._results.rowCount())
        )

    def _refresh(self) -> None:
        results, row = self._results, self.row
        has_levels = bool(results.levels)
        enlarged = self.is_enlarged and has_levels
        self.gallery.setVisible(not enlarged)
        for widget in (self.closeup, self.details, *self._steps):
            widget.setVisible(enlarged)
        for action in self._actions:
            action.setEnabled(has_levels)
        self.reroll_button.setEnabled(has_levels and not self._is_running)
        self.keep_box.setChecked(results.is_kept(row))
        self.title.setText(results.index(row).data() if has_levels else "")
        self.closeup.show_level(results.levels[row].level if enlarged else None)
        if enlarged:
            *figures, losses = results.details(row)
            standing = f"{results.figure(row)}. {results.caption(row)}."
            self.details.setText(f"{standing}\n{'. '.join(figures)}.\n{losses}.")
        judged = {each.aim: each for each in results.aims}
        for aim, label in self.aims.items():
            label.setVisible(aim in judged)
            if aim in judged:
                label.setText(str(judged[aim]))
                set_role(label, "" if judged[aim].is_met else "warning")
