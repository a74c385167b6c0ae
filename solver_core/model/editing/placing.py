"""Placing starts, entities and marks."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from solver_core.model import (
    ENTITY_KINDS,
    FLOORS,
    Cell,
    Entity,
    Level,
    Mark,
    Mover,
    Rect,
    Spring,
    Tile,
    is_standing_place,
)
from solver_core.model.editing.shapes import overlap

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


def shifted(level: Level, mover: Mover, cell: Cell) -> Mover:
    """Moved towards `cell`, as far as its whole route stays in the level."""
    xs, ys = zip(*mover.points, strict=True)
    across = min(max(cell[0] - mover.at[0], -min(xs)), level.width - 1 - max(xs))
    down = min(max(cell[1] - mover.at[1], -min(ys)), level.height - 1 - max(ys))
    return mover.moved(across, down)


def shown_blocks(entity: Entity) -> list[Rect]:
    """Its cells at `at` and, for a mover with an offset, where a play finds it."""
    first = entity.cell_after(0) if isinstance(entity, Mover) and entity.offset else None
    return [entity.block_at(cell) for cell in (entity.at, first) if cell]


def spring_at(level: Level, cell: Cell) -> Spring | None:
    if level.tile(cell) is not Tile.SPRING:
        return None
    return next((spring for spring in level.springs if spring.at == cell), Spring(cell))


def with_spring_height(level: Level, cell: Cell, height: int) -> Level:
    """The default height needs no entry."""
    old = spring_at(level, cell) or Spring(cell)
    if old.height == height:
        return level
    new = replace(old, height=height)
    others = tuple(spring for spring in level.springs if spring.at != cell)
    return replace(level, springs=others if new == Spring(cell) else (*others, new))


def springs_in(level: Level, block: Rect) -> list[Spring]:
    """Each spring tile in the columns of `block`, at its top or below, with its height."""
    given, left = {spring.at: spring for spring in level.springs}, max(block.x, 0)
    cells = (
        (left + hit.start(), y)
        for y in range(max(block.y, 0), level.height)
        if Tile.SPRING in level.rows[y]
        for hit in re.finditer(Tile.SPRING, level.rows[y][left : block.x + block.width])
    )
    return [given.get(cell) or Spring(cell) for cell in cells]


def with_entity(level: Level, kind: type[Entity], index: int, entity: Entity | None) -> Level:
    """Replace or remove the entity at `index` of its kind. An index just past the last adds it."""
    entities = list(level.entities_of(kind))
    entities[index : index + 1] = [entity] if entity else []
    return level.with_entities([*entities, *(e for e in level.entities if not isinstance(e, kind))])


def with_mark(level: Level, old: Mark | None, new: Mark | None) -> Level:
    """Replace, remove or add a mark."""
    marks = [new if mark == old else mark for mark in level.marks]
    return replace(level, marks=tuple(dict.fromkeys(filter(None, (*marks, new)))))


def marks_within(level: Level, blocks: Sequence[Rect]) -> tuple[Mark, ...]:
    """Those that lie wholly in one of the blocks."""
    return tuple(it for it in level.marks if any(overlap(it.area, b) == it.area for b in blocks))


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
