"""How far each cell is from a goal for something that flies: round walls, and through doors."""

import numpy as np
from numpy.typing import NDArray

from solver_core.analysis.grids import letters_of
from solver_core.counting.distances import distances_from
from solver_core.counting.grouping import Groups
from solver_core.model import Cell, Character, Level, Tile
from solver_core.runtime.job import Job


class GoalDistance:
    def __init__(
        self, level: Level, character: Character, job: Job, *, through_walls: bool = False
    ) -> None:
        # A frame of one cell spares all checks of bounds. Its top is the sky.
        tiles = np.full((level.height + 3, level.width + 2), ord(Tile.SOLID), np.uint8)
        tiles[2:-1, 1:-1] = letters_of(level)
        if not level.ceiling:
            tiles[1, 1:-1] = ord(Tile.EMPTY)
        walls = [Tile.SOLID, Tile.SPRING] + ([] if character.smash else [Tile.BRICK])
        is_open = ~np.isin(tiles, list(map(ord, walls)))
        is_open[2:-1, 1:-1] |= through_walls

        # One more node, after the cells, leads to every goal.
        cells, row = np.arange(tiles.size)[:, None], tiles.shape[1]
        beside = (cells + np.array([-1, 1, -row, row])).clip(0, tiles.size - 1)
        beside = np.where(is_open.ravel()[beside], beside, cells)
        values = np.append(beside, np.flatnonzero(tiles == ord(Tile.GOAL))).astype(np.uint32)
        first = np.append(4 * np.arange(tiles.size + 1), len(values)).astype(np.uint32)
        steps = distances_from(tiles.size, Groups(first, values), job)
        self._steps = steps[:-1].reshape(tiles.shape)

    def at(self, x: int | NDArray[np.int64], y: int | NDArray[np.int64]) -> NDArray[np.int32]:
        """1 in a goal, and `NEVER` where walls shut the cell off from all."""
        return np.asarray(self._steps[np.maximum(y + 2, 0), x + 1])

    def way_from(self, cell: Cell) -> list[Cell]:
        """The cells after `cell` on a shortest way to a goal, going sideways where it can."""
        way = []
        x, y = cell
        for steps in range(int(self.at(x, y)) - 1, 0, -1):
            beside = ((x + 1, y), (x - 1, y), (x, y - 1), (x, y + 1))
            x, y = next(each for each in beside if self.at(*each) == steps)
            way.append((x, y))
        return way
