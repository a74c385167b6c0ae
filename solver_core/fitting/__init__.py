"""Characters from a game's physics: arcs that reach as far on the grid as the real jump does."""

from solver_core.fitting.estimate import physics_for_reach
from solver_core.fitting.fit import (
    FITTED_TRAITS,
    Fit,
    FittedReach,
    JumpTable,
    edited_traits,
    fit_physics,
    fitted_character,
    mismatch_note,
)
from solver_core.fitting.trajectory import MARGIN, Trajectory

__all__ = [
    "FITTED_TRAITS",
    "MARGIN",
    "Fit",
    "FittedReach",
    "JumpTable",
    "Trajectory",
    "edited_traits",
    "fit_physics",
    "fitted_character",
    "mismatch_note",
    "physics_for_reach",
]
