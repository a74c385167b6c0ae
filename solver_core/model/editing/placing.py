"""Placing starts and entities."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from solver_core.model import (
    ENTITY_KINDS,
    FLOORS,
    Cell,
    Enemy,
    Entity,
    Level,
    Rect,
    Spring,
    Tile,
    is_standing_place,
)
from solver_core.model.editing.shapes import clamped

LONGEST_PATROL = 12
"""The longest automatic route, so that the handle at its end stays in view."""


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
    """An automatic route is fitted to the new floor. A drawn one moves with the enemy."""
    if cell == enemy.at:
        return enemy
    if not enemy.via and enemy.to == patrol_end(level, enemy.at):
        return replace(enemy, at=cell, to=patrol_end(level, cell))
    moved = enemy.moved(cell[0] - enemy.at[0], cell[1] - enemy.at[1])
    return moved.mapped(partial(clamped, level))


def springs_in(level: Level, block: Rect) -> list[Spring]:
    """Each spring tile in the columns of `block`, at its top or below, with its height."""
    given, left = {spring.at: spring for spring in level.springs}, max(block.x, 0)
    cells = (
        (left + hit.start(), y)
        for y in range(max(block.y, 0), level.height)
        for hit in re.finditer(Tile.SPRING, level.rows[y][left : block.x + block.width])
    )
    return [given.get(cell) or Spring(cell) for cell in cells]


def with_entity(level: Level, kind: type[Entity], index: int, entity: Entity | None) -> Level:
    """Replace or remove the entity at `index` of its kind. An index just past the last adds it."""
    entities = list(level.entities_of(kind))
    entities[index : index + 1] = [entity] if entity else []
    return level.with_entities([*entities, *(e for e in level.entities if not isinstance(e, kind))])


def add_entities(level: Level, added: Sequence[Entity]) -> Level:
    """Each goes last of its kind, but checkpoints go where they fit in the order of play."""
    entities: list[Entity] = []
    for kind in ENTITY_KINDS:
        old, new = level.entities_of(kind), [each for each in added if isinstance(each, kind)]
        index = _shortest_detour(level, old, new) if new and kind.IN_PLAY_ORDER else len(old)
        entities += (*old[:index], *new, *old[index:])
    return level.with_entities(entities)


def _shortest_detour(level: Level, old: Sequence[Entity], new: Sequence[Entity]) -> int:
    """The index at which `new` adds least to the straight lines from the start to the goal."""

    def distance(a: Cell | None, b: Cell | None) -> float:
        return math.dist(a, b) if a and b else 0

    def detour(index: int) -> float:
        before, after = stops[index : index + 2]
        return distance(before, new[0].at) + distance(new[-1].at, after) - distance(before, after)

    stops = (level.start, *(each.at for each in old), next(iter(level.find(Tile.GOAL)), None))
    return min(range(len(old), -1, -1), key=detour)


def _can_walk(level: Level, cell: Cell) -> bool:
    below = level.tile((cell[0], cell[1] + 1))
    return level.contains(cell) and is_standing_place(level.tile(cell), below)
