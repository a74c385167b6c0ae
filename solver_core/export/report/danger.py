"""Where each character's attempts end, as marks for a level's picture."""

import math
from typing import NamedTuple

import numpy as np

from solver_core.analysis.character_analysis import CharacterAnalysis, NoPlaysError
from solver_core.analysis.findings import Heat, Losses
from solver_core.analysis.flow import find_flow
from solver_core.counting.solver import LevelSolver
from solver_core.errors import TooLargeError
from solver_core.export.selection import Selection
from solver_core.model import Level
from solver_core.runtime.job import Job

_FAINTEST = 0.01
"""Of the worst cell's share. Anything less is not drawn."""
_SHADES = 4


class Spot(NamedTuple):
    x: int
    y: int
    share: float
    shade: int
    """From 1 to 4, against the worst cell for the same character and level."""


class Danger(NamedTuple):
    spots: list[Spot]
    losses: Losses


def dangers_of(level: Level, selection: Selection, slip: float, job: Job) -> dict[str, Danger]:
    """By the id of each character that can win. One that cannot has no route to die along."""
    solver, dangers = LevelSolver(level, selection.pack.characters), {}
    for character in selection.characters:
        try:
            study = CharacterAnalysis(solver, character.id, job.silent())
            if study.can_win:
                flow = find_flow(study, slip, job.silent())
                dangers[character.id] = Danger(_spots(flow.danger), flow.losses)
        except (NoPlaysError, TooLargeError):
            continue
    return dangers


def _spots(shares: Heat) -> list[Spot]:
    worst = shares.max()
    return [
        Spot(x, y, float(shares[y, x]), math.ceil(_SHADES * math.sqrt(shares[y, x] / worst)))
        for y, x in np.argwhere(shares > worst * _FAINTEST).tolist()
    ]
