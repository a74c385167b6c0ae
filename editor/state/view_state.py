"""What the designer is looking at, which is not saved in the pack."""

from PySide6.QtCore import QObject, Signal

from editor.state.document import Document
from solver_core.model import Character, Skill


class ViewState(QObject):
    """The shown skill and the chosen character. Both follow the pack through its edits."""

    skill_changed = Signal()
    character_changed = Signal()
    """Another character was chosen, or the chosen one was edited."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.skill = document.pack.regular_skill
        self.character = document.pack.characters[0]
        self._characters = document.pack.characters
        self._before_variant: Skill | None = None
        document.changed.connect(self._follow_pack)
        document.level_opened.connect(self._follow_level)

    @property
    def slip(self) -> float:
        return self.skill.slip

    def show_skill(self, skill: Skill) -> None:
        self._select(skill, self.character)

    def choose_character(self, character_id: str) -> None:
        self._select(self.skill, self._document.pack.character(character_id))

    def _follow_level(self) -> None:
        """A variant opens at the skill nearest its own. Leaving it brings the old one back."""
        skills, slip = self._document.pack.skills, self._document.level.variant_slip
        if slip is not None:
            self._before_variant = self._before_variant or self.skill
            self.show_skill(min(skills, key=lambda skill: abs(skill.slip - slip)))
        elif old := self._before_variant:
            self._before_variant = None
            self.show_skill(old if old in skills else self._document.pack.regular_skill)

    def _follow_pack(self) -> None:
        pack = self._document.pack
        by_name = (skill for skill in pack.skills if skill.name == self.skill.name)
        by_slip = (skill for skill in pack.skills if skill.slip == self.slip)
        by_id = (each for each in pack.characters if each.id == self.character.id)
        # One whose id has changed is still in its place.
        old, self._characters = self._characters, pack.characters
        renamed = len(old) == len(pack.characters) and self._document.previous is not None
        self._select(
            next(by_name, None) or next(by_slip, pack.regular_skill),
            next(by_id, pack.characters[old.index(self.character) if renamed else 0]),
        )

    def _select(self, skill: Skill, character: Character) -> None:
        old_skill, old_character = self.skill, self.character
        self.skill, self.character = skill, character
        if skill != old_skill:
            self.skill_changed.emit()
        if character != old_character:
            self.character_changed.emit()
