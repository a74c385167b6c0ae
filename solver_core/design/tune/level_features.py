"""A level as the tuner reads it: its floors, ledges and spikes, and where players go and lose."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from solver_core.analysis.best_routes import shortest_route
from solver_core.analysis.clusters import bounds
from solver_core.analysis.findings import is_tall
from solver_core.analysis.flow import find_flow
from solver_core.analysis.grids import grounded, places_of
from solver_core.analysis.route import Route
from solver_core.design.clearance import body_cells, reserved_cells
from solver_core.design.evaluator import LevelEvaluator
from solver_core.design.tile_sets import FOOTING, OPEN
from solver_core.design.tune.edit import Edit
from solver_core.model import TILES, Cell, Level, Lift, Tile
from solver_core.runtime.job import Job

_SAFE_RADIUS = 3
"""No hazard is added within this many columns of a start, goal, checkpoint or portal."""
_WIDEST_GAP = 24
_NEAR_THE_PEAK = 2
_LEAST_TRAFFIC, _ROWS_OF_A_JUMP = 0.2, 6


class RiskPeak(NamedTuple):
    """The column, or the row of a tall level, in which most plays are lost."""

    is_row: bool
    line: int

    def __str__(self) -> str:
        return f"{'row' if self.is_row else 'column'} {self.line}"

    def is_near(self, edit: Edit) -> bool:
        distance = min(abs(cell[self.is_row] - self.line) for cell in edit.cells)
        return distance <= _NEAR_THE_PEAK and not edit.helps_later


class TileRun(NamedTuple):
    xs: range
    y: int

    @property
    def cells(self) -> list[Cell]:
        return [(x, self.y) for x in self.xs]


class Ledge(NamedTuple):
    """The end of a floor, with a pit or spikes beyond it."""

    x: int
    y: int
    """Of the floor's tile."""
    gap: range
    """The deadly columns, from the nearest outward."""
    floor_length: int


class LevelFeatures:
    def __init__(
        self,
        evaluator: LevelEvaluator,
        slip: float,
        job: Job,
        original: Level | None = None,
        followed: Collection[str] | None = None,
    ) -> None:
        """`original` is the level before any earlier edits.

        `followed` limits the traffic and the danger to those of some characters.
        """
        level = self.level = evaluator.level
        self.original = original or level
        self._evaluator, self._job, characters = evaluator, job.silent(), evaluator.characters
        standing = np.zeros((level.height, level.width), np.bool_)
        self.traffic, self.danger = np.zeros((2, level.height, level.width))
        for id_ in evaluator.ids:
            analysis = evaluator.analysis(id_)
            standing |= places_of(analysis.graph, grounded(analysis.graph))
            if followed is None or id_ in followed:
                flow = find_flow(analysis, slip, job.silent())
                self.traffic += flow.traffic
                self.danger += flow.danger
        places = ((x, y) for y, x in np.argwhere(standing).tolist())
        self.floor_cells = [
            (x, y) for x, y in places if self.is_open((x, y)) and level.tile((x, y + 1)) in FOOTING
        ]
        """The places that some character can stand in, row by row."""
        self.floors = _runs(self.floor_cells)
        self.spike_beds = _runs(level.find(Tile.SPIKES))
        self.patrolled = {cell for enemy in level.enemies for cell in enemy.bounds.cells()}
        starts = [cell for cell in (level.start, *level.starts.values()) if cell]
        self._reserved = body_cells(starts, characters) | reserved_cells(level, characters)
        self._hazards = {tile for tile, kind in TILES.items() if any(map(kind.harms, characters))}
        near = range(-_SAFE_RADIUS, _SAFE_RADIUS + 1)
        fixtures = [cell for each in (*level.portals, *level.checkpoints) for cell in each.points]
        ends = (*body_cells([*starts, *fixtures], characters), *level.find(Tile.GOAL))
        self._safe = {(x + dx, y + dy) for x, y in ends for dx in near for dy in range(-4, 3)}

    @property
    def peak(self) -> RiskPeak | None:
        tall = is_tall(self.level)
        risks = self.danger.sum(axis=int(tall))
        return RiskPeak(tall, int(risks.argmax())) if risks.any() else None

    def shortest_routes(self) -> list[Route]:
        """Of the characters that can win."""
        analyses = map(self._evaluator.analysis, self._evaluator.ids)
        routes = (shortest_route(each.graph, each.budget, self._job) for each in analyses)
        return [route for route in routes if route]

    def is_open(self, cell: Cell) -> bool:
        return self.level.contains(cell) and self.level.tile(cell) in OPEN

    def are_empty(self, cells: Iterable[Cell]) -> bool:
        return all(self.level.contains(c) and self.level.tile(c) is Tile.EMPTY for c in cells)

    def allows(self, edit: Edit) -> bool:
        cells, is_hazard = edit.cells, edit.harder and not isinstance(edit.added, Lift)
        return (
            self._reserved.isdisjoint(cell for cell, tile in edit.tiles if tile is not Tile.EMPTY)
            and (not is_hazard or self._safe.isdisjoint(cells))
            and not self.is_locked(edit)
            # An entity changes once, so that any edit can be left out of a set.
            and (edit.removed is None or edit.removed in self.original.entities)
        )

    def is_locked(self, edit: Edit) -> bool:
        return any(map(self.level.is_locked, edit.cells))

    def is_astray(self, edit: Edit) -> bool:
        """Whether it adds footing that hardly any winner passes over, as behind the start."""
        if edit.subject != Tile.SOLID or not self.traffic.any():
            return False
        x, y, width, _ = bounds(edit.cells)
        above = self.traffic[max(y - _ROWS_OF_A_JUMP, 0) : y + 1, x : x + width]
        return bool(above.sum(axis=0).min() < _LEAST_TRAFFIC)

    def relevance(self, edit: Edit) -> float:
        """The share of players who pass a new hazard, or who lose near one that is eased."""
        grid = self.traffic if edit.harder or edit.helps_later else self.danger
        xs, ys = zip(*edit.cells, strict=True)
        top, left = max(min(ys) - 2, 0), max(min(xs) - 1, 0)
        bottom = max(ys) + 3 if edit.harder else None  # A fall ends in the bottom row.
        return float(grid[top:bottom, left : max(xs) + 2].sum(axis=0).mean())

    def ledges(self) -> Iterator[Ledge]:
        for xs, y in self.floors:
            for x, step in ((xs[0], -1), (xs[-1], 1)):
                end = x + step
                while abs(end - x) <= _WIDEST_GAP and self._is_deadly(end, y + 1):
                    end += step
                if gap := range(x + step, end, step):
                    yield Ledge(x, y + 1, gap, len(xs))

    def _is_deadly(self, x: int, y: int) -> bool:
        """Whether a fall from this empty cell ends in harm or the pit."""
        if not self.are_empty([(x, y)]):
            return False
        while self.is_open((x, y)):
            y += 1
        return y == self.level.height or self.level.tile((x, y)) in self._hazards


def _runs(cells: Iterable[Cell]) -> list[TileRun]:
    """`cells` come row by row."""
    runs = []
    for (y, _), run in groupby(enumerate(cells), lambda each: (each[1][1], each[1][0] - each[0])):
        xs = [x for _, (x, _) in run]
        runs.append(TileRun(range(xs[0], xs[-1] + 1), y))
    return runs
