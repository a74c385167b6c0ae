"""Immutable packs, levels, characters and results. Building one checks every rule and limit."""

from solver_core.model.character import (
    AGILE,
    RUNNER,
    STARTER_CHARACTERS,
    TANK,
    TRAITS,
    Character,
    Trait,
)
from solver_core.model.level import Cell, Enemy, Level, Rect, Source
from solver_core.model.pack import DEFAULT_SKILLS, REGULAR, Pack, Skill, fresh_id
from solver_core.model.results import Cause, LevelAnalysis, Result, Status, digits
from solver_core.model.target import TargetCurve
from solver_core.model.tiles import DOORS, FLOORS, KEYS, Tile

__all__ = [
    "AGILE",
    "DEFAULT_SKILLS",
    "DOORS",
    "FLOORS",
    "KEYS",
    "REGULAR",
    "RUNNER",
    "STARTER_CHARACTERS",
    "TANK",
    "TRAITS",
    "Cause",
    "Cell",
    "Character",
    "Enemy",
    "Level",
    "LevelAnalysis",
    "Pack",
    "Rect",
    "Result",
    "Skill",
    "Source",
    "Status",
    "TargetCurve",
    "Tile",
    "Trait",
    "digits",
    "fresh_id",
]
