"""Immutable packs, levels, characters and results. Building one checks every rule and limit."""

from solver_core.model.acceptance import AcceptedProblem
from solver_core.model.character import (
    AGILE,
    RUNNER,
    STARTER_CHARACTERS,
    TANK,
    TRAITS,
    Character,
    Trait,
)
from solver_core.model.entity import Entity
from solver_core.model.fixtures import Checkpoint, Portal, Spring
from solver_core.model.grid import Cell, Rect
from solver_core.model.intent import Mark, MarkRule
from solver_core.model.level import ENTITY_KINDS, Level, Source
from solver_core.model.movers import Enemy, Lift, Mover
from solver_core.model.pack import DEFAULT_SKILLS, REGULAR, Pack, Skill, fresh_id
from solver_core.model.physics import PHYSICS_FIELDS, Physics
from solver_core.model.results import Cause, LegResult, LevelAnalysis, Result, Status, digits
from solver_core.model.rooms import Room
from solver_core.model.target import TargetCurve
from solver_core.model.tiles import (
    DOORS,
    FLOORS,
    GROUND,
    HAZARDS,
    KEYS,
    SOLIDS,
    TILES,
    Tile,
    TileKind,
    is_standing_place,
)

__all__ = [
    "AGILE",
    "DEFAULT_SKILLS",
    "DOORS",
    "ENTITY_KINDS",
    "FLOORS",
    "GROUND",
    "HAZARDS",
    "KEYS",
    "PHYSICS_FIELDS",
    "REGULAR",
    "RUNNER",
    "SOLIDS",
    "STARTER_CHARACTERS",
    "TANK",
    "TILES",
    "TRAITS",
    "AcceptedProblem",
    "Cause",
    "Cell",
    "Character",
    "Checkpoint",
    "Enemy",
    "Entity",
    "LegResult",
    "Level",
    "LevelAnalysis",
    "Lift",
    "Mark",
    "MarkRule",
    "Mover",
    "Pack",
    "Physics",
    "Portal",
    "Rect",
    "Result",
    "Room",
    "Skill",
    "Source",
    "Spring",
    "Status",
    "TargetCurve",
    "Tile",
    "TileKind",
    "Trait",
    "digits",
    "fresh_id",
    "is_standing_place",
]
