"""Fits the chosen character to its game's physics."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from editor.widgets import Badge, Theme, plain_label, tooltip
from editor.widgets.controls import push_button
from editor.widgets.layouts import column, row
from editor.widgets.physics_form import PhysicsForm
from solver_core.fitting import FITTED_TRAITS, mismatch_note
from solver_core.model import Character


class PhysicsPage(QWidget):
    edited = Signal(object, str)
    """New values by field of `Character`, and what they are in words."""

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self._character = Character("none")
        self.form = PhysicsForm(theme, self)
        self.mismatch = plain_label(parent=self, role="warning", wrap=True)
        self.refit_button = push_button("&Fit again", self, self._fit)
        self.refit_button.setToolTip(tooltip("Set the traits from these numbers again"))
        self.forget_button = push_button("Forget the &numbers", self, self._forget)
        self.forget_button.setToolTip(tooltip("Take them out of the pack. The traits stay."))
        bottom = row((self.mismatch, 1), self.refit_button, self.forget_button)
        column((self.form, 1), bottom, on=self)
        self.form.finished.connect(self._fit_new_numbers)

    def show_character(self, character: Character, badge: Badge) -> None:
        self._character = character
        self.form.show_character(character, badge.colour)
        self.mismatch.setText(mismatch_note(character))
        self.refit_button.setVisible(bool(self.mismatch.text()))
        self.forget_button.setEnabled(character.physics is not None)

    def _fit_new_numbers(self) -> None:
        """Merely passing through the fields must not undo traits that were set by hand."""
        if self.form.fit and self.form.fit.character.physics != self._character.physics:
            self._fit()

    def _fit(self) -> None:
        if fit := self.form.fit:
            keys = (*FITTED_TRAITS, "air_jumps", "physics")
            self.edited.emit({key: getattr(fit.character, key) for key in keys}, "physics")

    def _forget(self) -> None:
        self.edited.emit({"physics": None}, "physics")
