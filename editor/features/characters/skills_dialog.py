"""Edits the pack's skills, and the gap between characters that gets a level flagged."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from editor.features.characters import explanations
from editor.state.document import Document
from editor.widgets import icon, plain_label
from editor.widgets.fields import ShareBox
from solver_core.model import DEFAULT_SKILLS, Skill

_Button = QDialogButtonBox.StandardButton


class SkillRow(QWidget):
    def __init__(self, skill: Skill, parent: QWidget) -> None:
        super().__init__(parent)
        self.name = QLineEdit(skill.name, self, placeholderText="Name")
        self.name.setAccessibleName("Name")
        self.slip = ShareBox(skill.slip, "% of ticks", "Slip", self)
        self.remove_button = QToolButton(self)
        self.remove_button.setIcon(icon("delete"))
        self.remove_button.setToolTip("Remove this skill")
        self.remove_button.setAccessibleName("Remove this skill")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.name, 1)
        row.addWidget(plain_label("slips on", self, role="muted"))
        row.addWidget(self.slip)
        row.addWidget(self.remove_button)

    @property
    def skill(self) -> Skill:
        return Skill(self.name.text().strip(), self.slip.share)


class SkillsDialog(QDialog):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Skills and balance")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._document = document
        self.rows: list[SkillRow] = []
        self._list = QWidget(self)
        self._column = QVBoxLayout(self._list)
        self._column.addStretch()
        self._scroll = QScrollArea(self, widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setWidget(self._list)
        self.add_button = QPushButton(icon("add"), "&Add skill", self, autoDefault=False)
        self.gap_limit = ShareBox(document.pack.gap_limit, " points", "Gap limit", self)
        self.complaint = plain_label(parent=self, role="bad", wrap=True)
        self.buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel, self)
        self.reset_button = QPushButton("&Usual skills", self, autoDefault=False)
        self._lay_out()
        self.add_button.clicked.connect(self._add_new)
        self.reset_button.clicked.connect(lambda: self._show(DEFAULT_SKILLS))
        self.buttons.accepted.connect(self._apply)
        self.buttons.rejected.connect(self.reject)
        self._show(document.pack.skills)
        self.rows[0].name.setFocus()

    def _lay_out(self) -> None:
        tools = QHBoxLayout()
        tools.addWidget(self.add_button)
        tools.addWidget(self.reset_button)
        tools.addStretch()
        gap = QHBoxLayout()
        gap.addWidget(plain_label("Flag a level when difficulties differ by more than", self), 1)
        gap.addWidget(self.gap_limit)
        column = QVBoxLayout(self)
        column.addWidget(plain_label("Skills", self, role="heading"))
        column.addWidget(plain_label(explanations.SKILLS, self, role="muted", wrap=True))
        column.addWidget(self._scroll, 1)
        column.addLayout(tools)
        column.addSpacing(8)
        column.addWidget(plain_label("Balance between characters", self, role="heading"))
        column.addLayout(gap)
        column.addWidget(self.complaint)
        column.addWidget(self.buttons)
        self.setTabOrder(self.add_button, self.reset_button)
        self.resize(460, 400)

    def _show(self, skills: Iterable[Skill]) -> None:
        for row in self.rows[:]:
            self._remove(row)
        for skill in skills:
            self._add(skill)

    def _add_new(self) -> None:
        row = self._add(Skill("", 0.5))
        row.show()
        self._list.adjustSize()
        self._scroll.ensureWidgetVisible(row)
        row.name.setFocus()

    def _add(self, skill: Skill) -> SkillRow:
        row = SkillRow(skill, self._list)
        row.name.textChanged.connect(self._check)
        row.remove_button.clicked.connect(lambda: self._remove(row))
        self._column.insertWidget(len(self.rows), row)
        before = (
            self.rows[-1].remove_button if self.rows else self.add_button.previousInFocusChain()
        )
        for field in (row.name, row.slip, row.remove_button):
            self.setTabOrder(before or self, field)
            before = field
        self.rows.append(row)
        self._check()
        return row

    def _remove(self, row: SkillRow) -> None:
        self.rows.remove(row)
        row.hide()
        row.deleteLater()
        self._check()

    def _check(self) -> None:
        names = [row.skill.name.casefold() for row in self.rows]
        complaint = ""
        if not names:
            complaint = "A pack needs at least one skill."
        elif "" in names:
            complaint = "Every skill needs a name."
        elif len(set(names)) < len(names):
            complaint = "Two skills have the same name."
        self.complaint.setText(complaint)
        self.buttons.button(_Button.Ok).setEnabled(not complaint)

    def _apply(self) -> None:
        skills, limit = tuple(row.skill for row in self.rows), self.gap_limit.share
        if self._document.apply(
            "Change skills and balance", lambda pack: replace(pack, skills=skills, gap_limit=limit)
        ):
            self.accept()
