"""Leapcount's engine: levels, movement and exact path counts, with no Qt.

The names in `__all__` are the public API, described in docs/api.md. The subpackages are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from solver_core.errors import FileError, InvalidValueError, LeapcountError
from solver_core.model import (
    STARTER_CHARACTERS,
    Cause,
    Character,
    Checkpoint,
    Enemy,
    Level,
    LevelAnalysis,
    Lift,
    Pack,
    Portal,
    Result,
    Skill,
    Spring,
    Status,
    Tile,
    digits,
)
from solver_core.runtime.job import Cancelled, Job

if TYPE_CHECKING:
    from solver_core.counting import analyze_level
    from solver_core.formats.pack import load_pack, save_pack
    from solver_core.playtest.adapt import Attempt, estimate_slip, pick_variant

__all__ = [
    "STARTER_CHARACTERS",
    "Attempt",
    "Cancelled",
    "Cause",
    "Character",
    "Checkpoint",
    "Enemy",
    "FileError",
    "InvalidValueError",
    "Job",
    "LeapcountError",
    "Level",
    "LevelAnalysis",
    "Lift",
    "Pack",
    "Portal",
    "Result",
    "Skill",
    "Spring",
    "Status",
    "Tile",
    "analyze_level",
    "digits",
    "estimate_slip",
    "load_pack",
    "pick_variant",
    "save_pack",
]

# Imported on first use: numba alone would double the time that the window takes to appear.
_LAZY = {
    "analyze_level": "counting",
    "load_pack": "formats.pack",
    "save_pack": "formats.pack",
    "Attempt": "playtest.adapt",
    "estimate_slip": "playtest.adapt",
    "pick_variant": "playtest.adapt",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
