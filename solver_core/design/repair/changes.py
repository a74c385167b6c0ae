"""The changes that a repair may make, and how natural each would look."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from solver_core.design.clearance import reserved_cells
from solver_core.model import FLOORS, HAZARDS, TILES, Cell, Character, Enemy, Level, Rect, Tile
from solver_core.model.editing.shapes import meet


class Change(NamedTuple):
    """Puts `tile` in `cell`, or else removes the enemy with this index, which starts there."""

    cell: Cell
    tile: Tile = Tile.EMPTY
    enemy: int = -1

    @property
    def removes_enemy(self) -> bool:
        return self.enemy >= 0


Changes = frozenset[Change]


def changes_within(
    level: Level, window: Sequence[Rect], characters: Sequence[Character]
) -> Iterator[Change]:
    """Every change in a window that the locks allow. A lock on its route protects an enemy."""
    kept_clear = {level.start, *level.starts.values(), *reserved_cells(level, characters)}
    for cell in sorted({cell for area in window for cell in area.cells()}):
        if not level.is_locked(cell):
            for tile in TILES[level.tile(cell)].replacements:
                if tile is Tile.EMPTY or cell not in kept_clear:
                    yield Change(cell, tile)
    for index, enemy in enumerate(level.enemies):
        if _route_meets(enemy, window) and not _route_meets(enemy, level.locks):
            yield Change(enemy.at, enemy=index)


def changed(level: Level, changes: Iterable[Change]) -> Level:
    """If a cell is given both a platform and a solid tile, it gets the solid one."""
    ordered = sorted(changes, key=lambda change: change.tile is Tile.SOLID)
    level = level.with_tiles({each.cell: each.tile for each in ordered if not each.removes_enemy})
    if gone := {each.enemy for each in ordered if each.removes_enemy}:
        kept = (enemy for index, enemy in enumerate(level.enemies) if index not in gone)
        return replace(level, enemies=tuple(kept))
    return level


class ChangeScorer:
    """Scores how out of place a change looks, from about 0.5 for the natural to 4. A rule of thumb.

    Natural changes go with the shapes that are there: a step on the ground, a longer ledge, a
    lower wall. Floating blocks, holes in walls and new pits are not.
    """

    def __init__(self, level: Level) -> None:
        self._level = level
        self._routes = {cell for enemy in level.enemies for cell in enemy.bounds.cells()}

    def awkwardness(self, change: Change) -> float:
        if change.removes_enemy:
            return 0.4
        level, (x, y) = self._level, change.cell
        above, below = level.tile((x, y - 1)), level.tile((x, y + 1))
        sides = level.tile((x - 1, y)), level.tile((x + 1, y))
        at_the_bottom = y == level.height - 1
        if change.tile is Tile.EMPTY:
            old = level.tile(change.cell)
            if old in HAZARDS:
                return 0.5 if Tile.EMPTY in sides else 0.8
            base = {Tile.SOLID: 0.7, Tile.BRICK: 1.6}.get(old, 1.2)
            return base + 0.8 * (above is not Tile.EMPTY) + 3 * at_the_bottom
        adjoins = any(side in FLOORS for side in sides)
        cramped = 0.7 * (above is not Tile.EMPTY)
        if change.tile is Tile.PLATFORM:
            return (0.7 if adjoins else 1) + 0.5 * (at_the_bottom or below in FLOORS) + cramped
        rests = at_the_bottom or below in FLOORS
        return (0.8 if rests else 1.6) - 0.3 * adjoins + cramped + 3 * (change.cell in self._routes)


def _route_meets(enemy: Enemy, areas: Iterable[Rect]) -> bool:
    return any(meet(enemy.bounds, area) for area in areas)
