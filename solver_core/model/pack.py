"""A pack: the characters, the levels in order of play, and the designer's settings."""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from solver_core.errors import InvalidValueError
from solver_core.model import limits
from solver_core.model.character import STARTER_CHARACTERS, Character
from solver_core.model.level import Level
from solver_core.model.target import TargetCurve

CHARACTER_COLOURS = ("#e69f00", "#3a9bdc", "#cc79a7", "#009e73", "#d55e00", "#8172d9", "#b0a51f")
"""Hues after Okabe and Ito's palette for colour-blind eyes, legible on light and on dark."""


@dataclass(frozen=True, slots=True)
class Skill:
    """A kind of player. `slip` is their chance, on each tick, of making a random move."""

    name: str
    slip: float

    def __post_init__(self) -> None:
        limits.require_range("slip", self.slip, 0, 1)


REGULAR = Skill("regular", 0.25)
DEFAULT_SKILLS = (Skill("expert", 0.1), REGULAR, Skill("novice", 0.4))


@dataclass(frozen=True, slots=True, kw_only=True)
class Pack:
    name: str = ""
    characters: tuple[Character, ...] = STARTER_CHARACTERS
    levels: tuple[Level, ...] = ()
    """In order of play."""
    variants: tuple[Level, ...] = ()
    """Easier and harder versions of `levels`, outside the order of play."""
    skills: tuple[Skill, ...] = DEFAULT_SKILLS
    gap_limit: float = 0.3
    """Characters whose difficulties on a level differ by more than this are flagged."""
    target: TargetCurve | None = None
    mapping: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """The designer's corrections to what imported layers, tiles and objects mean."""
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Keys of the pack file that this version does not know."""

    def __post_init__(self) -> None:
        limits.require_at_most(len(self.characters), limits.MAX_CHARACTERS, "characters")
        limits.require_at_most(len(self.all_levels), limits.MAX_LEVELS, "levels")
        limits.require_unique((character.id for character in self.characters), "characters")
        limits.require_unique((level.id for level in self.all_levels), "levels")
        limits.require_range("gap_limit", self.gap_limit, 0, 1)
        if not self.skills:
            raise InvalidValueError("a pack needs at least one skill")

    @property
    def all_levels(self) -> tuple[Level, ...]:
        return (*self.levels, *self.variants)

    @property
    def regular_skill(self) -> Skill:
        """The skill named "regular", or else the middle one."""
        named = (skill for skill in self.skills if skill.name.casefold() == REGULAR.name)
        return next(named, self.skills[len(self.skills) // 2])

    def level(self, level_id: str) -> Level:
        """The level or variant with this id."""
        for level in self.all_levels:
            if level.id == level_id:
                return level
        raise _unknown("level", level_id, [level.id for level in self.all_levels])

    def character(self, character_id: str) -> Character:
        for character in self.characters:
            if character.id == character_id:
                return character
        raise _unknown("character", character_id, [each.id for each in self.characters])

    def variants_of(self, level_id: str) -> tuple[Level, ...]:
        return tuple(variant for variant in self.variants if variant.variant_of == level_id)

    def colour_of(self, character_id: str) -> str:
        character = self.character(character_id)
        position = self.characters.index(character)
        return character.colour or CHARACTER_COLOURS[position % len(CHARACTER_COLOURS)]

    def with_level(self, level: Level) -> "Pack":
        """A copy in which `level` replaces the level or variant that has its id."""
        self.level(level.id)

        def swapped(levels: tuple[Level, ...]) -> tuple[Level, ...]:
            return tuple(level if old.id == level.id else old for old in levels)

        return replace(self, levels=swapped(self.levels), variants=swapped(self.variants))


def fresh_id(name: str, taken: Container[str]) -> str:
    """An id made from `name`, in any script, that is not in `taken`."""
    stem = re.sub(r"[\W_]+", "-", name.casefold()).strip("-") or "untitled"
    if stem not in taken:
        return stem
    return next(id_ for number in count(2) if (id_ := f"{stem}-{number}") not in taken)


def _unknown(kind: str, id_: str, known: list[str]) -> InvalidValueError:
    shown = ", ".join(map(repr, known[:12])) + (", …" if len(known) > 12 else "")
    return InvalidValueError(f"there is no {kind} {id_!r}; the pack has {shown or 'none'}")
