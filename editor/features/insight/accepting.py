"""Accepting a problem with a reason, and the list of those that were accepted."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget

from editor.features.insight.inspector import Inspector
from editor.shell.workbench import Workbench
from editor.widgets import plain_label
from editor.widgets.controls import push_button
from editor.widgets.edit_dialog import EditDialog
from editor.widgets.layouts import STRETCH, column, row
from solver_core.analysis.problems import Problem
from solver_core.model import AcceptedProblem, Level, Pack, limits


class AcceptDialog(EditDialog):
    def __init__(self, workbench: Workbench, problem: Problem) -> None:
        super().__init__(workbench.document, workbench.window, "Accept problem")
        self._about = problem
        self.reason = QLineEdit(self, maxLength=limits.MAX_NOTE, placeholderText="Why this is fine")
        quiet = "It stays out of the list and passes “leapcount check” until it changes."
        self.form.addRow(plain_label(problem.text, self, wrap=True))
        self.form.addRow("&Reason", self.reason)
        self.form.addRow(plain_label(quiet, self, role="muted", wrap=True))
        self.reason.textChanged.connect(lambda text: self.ok.setEnabled(bool(text.strip())))
        self.ok.setEnabled(False)
        self.reason.setFocus()

    def edited(self, pack: Pack) -> Pack:
        level, problem = pack.level(self._about.level_id), self._about
        entry = AcceptedProblem(problem.kind.value, problem.text, self.reason.text().strip())
        return pack.with_level(replace(level, accepted=(*level.accepted, entry)))


class AcceptedDialog(QDialog):
    def __init__(self, workbench: Workbench, inspector: Inspector) -> None:
        super().__init__(workbench.window)
        self._document, self._inspector = workbench.document, inspector
        self._entries: list[tuple[Level, AcceptedProblem]] = []
        self.setWindowTitle("Accepted problems")
        self.resize(620, 340)
        self.list = QListWidget(self)
        self.list.setSpacing(3)
        self.list.setAccessibleName("Accepted problems")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.details = plain_label(parent=self, wrap=True)
        self.list.currentTextChanged.connect(self.details.setText)  # The list cuts long lines.
        self.take_back = push_button("&Take back", self, self._take_back)
        buttons = row(self.take_back, STRETCH, push_button("Close", self, self.accept))
        column((self.list, 1), self.details, buttons, on=self)
        inspector.changed.connect(self._show)
        self._document.changed.connect(self._show)
        self.finished.connect(self.deleteLater)
        self._show()

    def _show(self) -> None:
        levels, current = self._document.pack.all_levels, max(self.list.currentRow(), 0)
        self._entries = [(level, entry) for level in levels for entry in level.accepted]
        self.list.clear()
        self.list.addItems([self._describe(*each) for each in self._entries])
        self.list.setCurrentRow(min(current, len(self._entries) - 1))
        self.take_back.setEnabled(bool(self._entries))

    def _describe(self, level: Level, entry: AcceptedProblem) -> str:
        found = self._inspector.problems_of(level)
        gone = found is not None and not any(problem.matches(entry) for problem in found)
        state = " (no longer found)" if gone else ""
        return f"{level.label}{state}\n{entry.text}\nReason: {entry.reason}"

    def _take_back(self) -> None:
        level, entry = self._entries[self.list.currentRow()]
        changed = replace(level, accepted=tuple(it for it in level.accepted if it != entry))
        self._document.apply("Take back acceptance", lambda pack: pack.with_level(changed))
