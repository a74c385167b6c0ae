"""A dialog that applies its form to the pack as one undo step."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QWidget

from editor.state.document import Document
from editor.widgets.controls import RefusedNumbers
from editor.widgets.layouts import column
from editor.widgets.text import plain_label
from solver_core.model import Pack


class EditDialog(QDialog):
    def __init__(self, document: Document, parent: QWidget, title: str, step: str = "") -> None:
        """`step` names the undo step, if the title does not."""
        super().__init__(parent)
        self._document, self._step = document, step or title
        self.setWindowTitle(title)
        self.setMinimumWidth(400)
        self.form = QFormLayout()
        self.problem = plain_label(parent=self, role="bad", wrap=True)
        kinds = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel, self)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.ok = self.buttons.button(kinds.Ok)
        self.body = column(self.form, self.problem, self.buttons, on=self)
        self.finished.connect(self.deleteLater)
        self._refused: RefusedNumbers | None = None

    def edited(self, pack: Pack) -> Pack:
        """`pack` with the changes in the form."""
        return pack

    def show_problem(self, text: str) -> None:
        """Say why the form cannot be accepted, or clear the problem with an empty text."""
        self.problem.setText(text[:1].upper() + text[1:])
        self.ok.setEnabled(not text)

    def showEvent(self, event: QShowEvent) -> None:
        self._refused = self._refused or RefusedNumbers(self, self.problem.setText)
        super().showEvent(event)

    def accept(self) -> None:
        if self._refused and not self._refused.may_go_on():
            return
        if self._document.apply(self._step, self.edited):
            super().accept()
