"""Placing starts and enemies."""

from dataclasses import replace

from solver_core.model import FLOORS, Cell, Enemy, Level, is_standing_place
from solver_core.model.editing.shapes import clamped

LONGEST_PATROL = 12
"""A route that fills in by itself stops here, so that its handle stays within reach."""


def with_start(level: Level, cell: Cell | None, character_id: str | None = None) -> Level:
    """Set, or with no cell remove, one character's start or the shared one."""
    if character_id is None:
        return replace(level, start=cell)
    starts = {**level.starts, character_id: cell}
    return replace(level, starts={id_: place for id_, place in starts.items() if place})


def surfaced(level: Level, cell: Cell) -> Cell:
    """`cell`, or if that is buried, the first free cell above it."""
    x, y = cell
    return next(((x, row) for row in range(y, -1, -1) if level.tile((x, row)) not in FLOORS), cell)


def patrol_end(level: Level, cell: Cell) -> Cell:
    """The farther end of the floor that `cell` stands on, or `cell` if it is in the air."""
    if not _can_walk(level, cell):
        return cell
    x, y = cell

    def reach(step: int) -> int:
        ahead = range(1, LONGEST_PATROL + 1)
        blocked = (n - 1 for n in ahead if not _can_walk(level, (x + n * step, y)))
        return step * next(blocked, LONGEST_PATROL)

    return x + max(reach(-1), reach(1), key=abs), y


def moved_enemy(level: Level, enemy: Enemy, cell: Cell) -> Enemy:
    """A route that filled in from the floor fills in again; one that was drawn moves along."""
    if cell == enemy.at:
        return enemy
    if enemy.to == patrol_end(level, enemy.at):
        return replace(enemy, at=cell, to=patrol_end(level, cell))
    to = (enemy.to[0] + cell[0] - enemy.at[0], enemy.to[1] + cell[1] - enemy.at[1])
    return replace(enemy, at=cell, to=clamped(level, to))


def with_enemy(level: Level, index: int, enemy: Enemy | None) -> Level:
    """Replace or remove an enemy. An `index` just past the last one adds it."""
    middle = (enemy,) if enemy else ()
    return replace(level, enemies=(*level.enemies[:index], *middle, *level.enemies[index + 1 :]))


def _can_walk(level: Level, cell: Cell) -> bool:
    below = level.tile((cell[0], cell[1] + 1))
    return level.contains(cell) and is_standing_place(level.tile(cell), below)
