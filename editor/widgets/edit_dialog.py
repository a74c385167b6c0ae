"""A dialog that applies its form to the pack as one undo step."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QWidget

from editor.state.document import Document
from editor.widgets.layouts import column
from editor.widgets.text import plain_label
from solver_core.model import Pack


class EditDialog(QDialog):
    def __init__(self, document: Document, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self._document = document
        self.setWindowTitle(title)
        self.setMinimumWidth(400)
        self.form = QFormLayout()
        self.problem = plain_label(parent=self, role="bad", wrap=True)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel, self)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.ok = buttons.button(kinds.Ok)
        column(self.form, self.problem, buttons, on=self)
        self.finished.connect(self.deleteLater)

    def edited(self, pack: Pack) -> Pack:
        """`pack` with the changes in the form."""
        return pack

    def show_problem(self, text: str) -> None:
        """Say why the form cannot be accepted, or clear the problem with an empty text."""
        self.problem.setText(text[:1].upper() + text[1:])
        self.ok.setEnabled(not text)

    def accept(self) -> None:
        if self._document.apply(self.windowTitle(), self.edited):
            super().accept()
