"""One proposal in full: each character's figures before and after, and what changes."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from editor.widgets import ElidedLabel, badge_of, plain_label
from editor.widgets.layouts import STRETCH, column
from editor.widgets.text import Role
from solver_core.design.proposal import Proposal, budget_note, difficulty_text
from solver_core.model import Pack, Skill

_MOST_SENTENCES = 40


class ProposalDetails(QWidget):
    def __init__(self, proposal: Proposal, pack: Pack, skill: Skill, stale: bool) -> None:
        super().__init__()
        self._stale = stale
        self.figures: dict[str, tuple[QLabel, QLabel]] = {}
        """By character id: the labels for before and after."""
        sentences = list(proposal.explained) or ["No changes"]
        if len(sentences) > _MOST_SENTENCES:
            sentences[_MOST_SENTENCES:] = [f"and {len(sentences) - _MOST_SENTENCES:,} more"]
        self.changes = self._label("\n".join(f"• {each}" for each in sentences), wrap=True)
        self.changes.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

        parts = [self.changes]
        if note := f"{proposal.note} {budget_note(proposal)}".strip():
            parts.append(self._label(note, "muted", wrap=True))
        table = self._table(proposal, pack, skill)
        column(table, *parts, STRETCH, on=self, spacing=4, margins=(0, 0, 4, 0))

    def _table(self, proposal: Proposal, pack: Pack, skill: Skill) -> QGridLayout:
        table, right = QGridLayout(), Qt.AlignmentFlag.AlignRight
        table.setVerticalSpacing(0)
        table.setHorizontalSpacing(6)
        table.setColumnMinimumWidth(3, self.fontMetrics().horizontalAdvance("can't win") + 8)
        table.setColumnStretch(1, 1)
        heading = ElidedLabel(f"Difficulty, {skill.name}", self, role=self._role("muted"))
        table.addWidget(heading, 0, 0, 1, 2)
        for x, text in ((2, "before"), (3, "after")):
            table.addWidget(self._label(text, "muted"), 0, x, right)
        for y, character in enumerate(pack.characters, 1):
            before, after = (
                difficulty_text(analysis.results.get(character.id), skill.slip)
                for analysis in (proposal.before, proposal.after)
            )
            badge = QLabel(self)
            badge.setPixmap(badge_of(pack, character.id).icon().pixmap(14, 14))
            labels = self._label(before), self._label(after, "" if before == after else "heading")
            self.figures[character.id] = labels
            table.addWidget(badge, y, 0)
            table.addWidget(ElidedLabel(character.label, self, role=self._role("")), y, 1)
            table.addWidget(labels[0], y, 2, right)
            table.addWidget(labels[1], y, 3, right)
        return table

    def _label(self, text: str, role: Role = "", wrap: bool = False) -> QLabel:
        return plain_label(text, self, role=self._role(role), wrap=wrap)

    def _role(self, role: Role) -> Role:
        return "dimmed" if self._stale else role
