"""Each cell's distance to a goal, ignoring gravity: around walls, but through doors and portals."""

import numpy as np
from numpy.typing import NDArray

from solver_core.analysis.grids import tile_mask
from solver_core.counting.distances import distances_from
from solver_core.counting.grouping import group
from solver_core.model import Cell, Character, Level, Tile
from solver_core.runtime.job import Job
from solver_core.tile_art import letters_of


class GoalDistance:
    def __init__(
        self, level: Level, character: Character, job: Job, *, through_walls: bool = False
    ) -> None:
        # A closed border saves bounds checks. The extra row at the top is the sky.
        is_open, is_goal = np.zeros((2, level.height + 3, level.width + 2), np.bool_)
        walls = tile_mask(level, lambda kind: kind.is_solid(character, keys=kind.key))
        is_open[2:-1, 1:-1] = ~walls | through_walls
        is_open[1, 1:-1] = not level.ceiling
        is_goal[2:-1, 1:-1] = letters_of(level) == ord(Tile.GOAL)

        # One more node, after the cells, leads to every goal.
        cells, row = np.arange(is_open.size)[:, None], is_open.shape[1]
        beside = (cells + np.array([-1, 1, -row, row])).clip(0, is_open.size - 1)
        beside = np.where(is_open.ravel()[beside], beside, cells)
        self._portals = level.portals
        exits, entrances = (
            np.array([(y + 2) * row + x + 1 for x, y in ends], np.intp)
            for ends in ([p.to for p in level.portals], [p.at for p in level.portals])
        )
        goals = np.flatnonzero(is_goal)
        edges = [
            (cells.repeat(4), beside.ravel()),
            (exits, entrances),
            (np.full(len(goals), is_open.size), goals),
        ]
        pairs = [(near.astype(np.uint32), far.astype(np.uint32)) for near, far in edges]
        steps = distances_from(is_open.size, group(pairs, is_open.size + 1, job), job)
        self._steps = steps[:-1].reshape(is_open.shape)

    def at(self, x: int | NDArray[np.int64], y: int | NDArray[np.int64]) -> NDArray[np.int32]:
        """1 in a goal, and `NEVER` where walls cut the cell off from every goal."""
        return np.asarray(self._steps[np.maximum(y + 2, 0), x + 1])

    def way_from(self, cell: Cell) -> list[Cell]:
        """The cells after `cell` on a shortest way to a goal, going sideways where it can."""
        way = []
        x, y = cell
        for steps in range(int(self.at(x, y)) - 1, 0, -1):
            beside = [(x + 1, y), (x - 1, y), (x, y - 1), (x, y + 1)]
            beside += [portal.to for portal in self._portals if portal.at == (x, y)]
            x, y = next(each for each in beside if self.at(*each) == steps)
            way.append((x, y))
        return way
