"""The level, character, skill and colours that an overlay is built for."""

from dataclasses import dataclass

from PySide6.QtGui import QColor

from editor.widgets import Badge, Colours, badge_of
from solver_core.model import Character, Level, Pack, Skill


@dataclass(frozen=True, slots=True)
class Subject:
    """Equal subjects give equal scenes, so it holds nothing of the pack's other levels."""

    level: Level
    characters: tuple[Character, ...]
    badges: tuple[Badge, ...]
    character: Character
    skill: Skill
    colours: Colours

    @classmethod
    def of(
        cls, pack: Pack, level: Level, character: Character, skill: Skill, colours: Colours
    ) -> "Subject":
        badges = tuple(badge_of(pack, each.id) for each in pack.characters)
        return cls(level, pack.characters, badges, character, skill, colours)

    @property
    def colour(self) -> QColor:
        return QColor(self.badges[self.characters.index(self.character)].colour)

    @property
    def player(self) -> str:
        """Such as "Runner, regular"."""
        return f"{self.character.label}, {self.skill.name}"
