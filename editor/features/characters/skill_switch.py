"""Chooses the kind of player that figures are shown for."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QTabBar, QWidget

from editor.features.characters import explanations
from editor.features.characters.skills_dialog import SkillsDialog
from editor.shell.workbench import Workbench
from editor.widgets import menu_text, plain_label, tooltip
from editor.widgets.controls import icon_button
from editor.widgets.layouts import row
from solver_core import phrasing
from solver_core.model import Skill

_MOST_WITH_A_CAPTION = 3
"""A fourth skill, as calibrating adds, needs the caption's room."""


class SkillSwitch(QWidget):
    def __init__(self, workbench: Workbench, parent: QWidget) -> None:
        super().__init__(parent)
        self._workbench = workbench
        self._skills: tuple[Skill, ...] = ()
        caption = self._caption = plain_label("Skill", self, role="muted")
        caption.setToolTip(tooltip(explanations.SKILLS))
        self.tabs = QTabBar(self, expanding=False, usesScrollButtons=True)
        self.tabs.setElideMode(Qt.TextElideMode.ElideNone)
        self.tabs.setAccessibleName("Skill")
        self.edit_button = icon_button("tune", "Skills and balance", self)
        caption.setContentsMargins(0, 0, 0, 2)  # The tabs have a line under them.
        row(caption, (self.tabs, 1), self.edit_button, on=self, spacing=3, margins=(2, 0, 0, 0))

        self.tabs.currentChanged.connect(self._show_skill)
        self.edit_button.clicked.connect(self.edit)
        workbench.document.changed.connect(self._follow)
        workbench.view.skill_changed.connect(self._follow)
        self._follow()

    def show_next(self) -> None:
        self._show_skill((self.tabs.currentIndex() + 1) % len(self._skills))

    def edit(self) -> None:
        SkillsDialog(self._workbench.document, self._workbench.window).open()

    def _show_skill(self, index: int) -> None:
        self._workbench.view.show_skill(self._skills[index])

    def _follow(self) -> None:
        skills, shown = self._workbench.document.pack.skills, self._workbench.view.skill
        with QSignalBlocker(self.tabs):
            if skills != self._skills:
                self._skills = skills
                self._caption.setVisible(len(skills) <= _MOST_WITH_A_CAPTION)
                while self.tabs.count():
                    self.tabs.removeTab(0)
                for skill in skills:
                    tip = f"Makes a random move on {phrasing.percent(skill.slip)} of ticks"
                    index = self.tabs.addTab(menu_text(skill.name))
                    self.tabs.setTabToolTip(index, tooltip(tip, skill.name))
            if shown in skills:
                self.tabs.setCurrentIndex(skills.index(shown))
