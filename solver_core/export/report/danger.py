"""Where each character's plays end, as marks for a level's picture."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from solver_core.analysis.character_analysis import CharacterAnalysis, NoPlaysError
from solver_core.analysis.findings import Heat, Losses
from solver_core.analysis.flow import find_flow
from solver_core.counting.solver import LevelSolver
from solver_core.errors import TooLargeError
from solver_core.export.selection import Selection
from solver_core.model import Character, Level
from solver_core.runtime.job import Job

_FAINTEST = 0.01
"""A cell with less than this fraction of the worst cell's share is not drawn."""
_SHADES = 4


class DangerCell(NamedTuple):
    x: int
    y: int
    share: float
    shade: int
    """From 1 to 4, against the worst cell for the same character and level."""


class DangerMap(NamedTuple):
    cells: list[DangerCell]
    losses: Losses


def danger_maps(selection: Selection, slip: float, job: Job) -> list[dict[str, DangerMap]]:
    """By level and character id. A character that cannot win follows no route, so it has no map."""
    return selection.map(partial(_maps, selection.pack.characters, selection.characters, slip), job)


def _maps(
    characters: Sequence[Character], shown: Sequence[Character], slip: float, level: Level, job: Job
) -> dict[str, DangerMap]:
    solver, dangers = LevelSolver(level, characters), {}
    for character in shown:
        try:
            analysis = CharacterAnalysis(solver, character.id, job.silent())
            if analysis.can_win:
                flow = find_flow(analysis, slip, job.silent())
                dangers[character.id] = DangerMap(_danger_cells(flow.danger), flow.losses)
        except (NoPlaysError, TooLargeError):
            continue
    return dangers


def _danger_cells(shares: Heat) -> list[DangerCell]:
    worst = shares.max()
    return [
        DangerCell(x, y, float(shares[y, x]), math.ceil(_SHADES * math.sqrt(shares[y, x] / worst)))
        for y, x in np.argwhere(shares > worst * _FAINTEST).tolist()
    ]
