"""Edits the pack's skills, and the gap between characters that gets a level flagged."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QScrollArea, QWidget

from editor.features.characters import explanations
from editor.state.document import Document
from editor.widgets import plain_label
from editor.widgets.controls import ShareBox, icon_button, push_button
from editor.widgets.edit_dialog import EditDialog
from editor.widgets.layouts import NO_MARGINS, STRETCH, column, row
from solver_core.model import DEFAULT_SKILLS, Pack, Skill


class SkillRow(QWidget):
    def __init__(self, skill: Skill, parent: QWidget) -> None:
        super().__init__(parent)
        self.name = QLineEdit(skill.name, self, placeholderText="Name")
        self.name.setAccessibleName("Name")
        self.slip = ShareBox(skill.slip, "% of ticks", "Slip", self)
        self.remove_button = icon_button("delete", "Remove this skill", self)
        slips = plain_label("slips on", self, role="muted")
        row((self.name, 1), slips, self.slip, self.remove_button, on=self, margins=NO_MARGINS)

    @property
    def skill(self) -> Skill:
        return Skill(self.name.text().strip(), self.slip.share)


class SkillsDialog(EditDialog):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(document, parent, "Skills and balance", "Change skills and balance")
        self.rows: list[SkillRow] = []
        self._list = QWidget(self)
        self._column = column(STRETCH, on=self._list)
        self._scroll = QScrollArea(self, widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setWidget(self._list)
        self.add_button = push_button("&Add skill", self, self._add_new, "add")
        self.reset_button = push_button("&Usual skills", self, lambda: self._show(DEFAULT_SKILLS))
        self.gap_limit = ShareBox(document.pack.gap_limit, " points", "Gap limit", self)
        flag = plain_label("Flag a level when difficulties differ by more than", self)
        page = column(
            plain_label("Skills", self, role="heading"),
            plain_label(explanations.SKILLS, self, role="muted", wrap=True),
            (self._scroll, 1),
            row(self.add_button, self.reset_button, STRETCH),
            8,
            plain_label("Balance between characters", self, role="heading"),
            row((flag, 1), self.gap_limit),
        )
        self.body.insertLayout(0, page, 1)
        self.resize(460, 400)
        self._show(document.pack.skills)
        self.rows[0].name.setFocus()

    def edited(self, pack: Pack) -> Pack:
        skills = tuple(entry.skill for entry in self.rows)
        return replace(pack, skills=skills, gap_limit=self.gap_limit.share)

    def _show(self, skills: Iterable[Skill]) -> None:
        for entry in self.rows[:]:
            self._remove(entry)
        for skill in skills:
            self._add(skill)

    def _add_new(self) -> None:
        entry = self._add(Skill("", 0.5))
        entry.show()
        self._list.adjustSize()
        self._scroll.ensureWidgetVisible(entry)
        entry.name.setFocus()

    def _add(self, skill: Skill) -> SkillRow:
        entry = SkillRow(skill, self._list)
        entry.name.textChanged.connect(self._check)
        entry.remove_button.clicked.connect(lambda: self._remove(entry))
        self._column.insertWidget(len(self.rows), entry)
        before = (
            self.rows[-1].remove_button if self.rows else self.add_button.previousInFocusChain()
        )
        for field in (entry.name, entry.slip, entry.remove_button):
            self.setTabOrder(before or self, field)
            before = field
        self.rows.append(entry)
        self._check()
        return entry

    def _remove(self, entry: SkillRow) -> None:
        self.rows.remove(entry)
        entry.hide()
        entry.deleteLater()
        self._check()

    def _check(self) -> None:
        names = [entry.skill.name.casefold() for entry in self.rows]
        problem = ""
        if not names:
            problem = "A pack needs at least one skill."
        elif "" in names:
            problem = "Every skill needs a name."
        elif len(set(names)) < len(names):
            problem = "Two skills have the same name."
        self.show_problem(problem)
