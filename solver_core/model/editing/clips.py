"""Copying, moving and flipping a block of a level with whatever stands in it."""

from dataclasses import dataclass, replace
from functools import partial

from solver_core.model import Cell, Entity, Level, Rect
from solver_core.model.editing.painting import erase
from solver_core.model.editing.placing import add_entities
from solver_core.model.editing.shapes import bounds, clamped, overlap


@dataclass(frozen=True, slots=True)
class Clip:
    """A block of `source`, which holds only the entities, starts and locks that go with it.

    The whole grid is kept, not only the block, because routes may lead out of the block.
    """

    source: Level
    block: Rect
    flipped_across: bool = False
    flipped_down: bool = False
    indices: tuple[int, ...] = ()
    """For a move: each entity's index in `Level.entities`, so that the order is kept."""

    @property
    def rows(self) -> list[str]:
        x, y, width, height = self.block
        rows = [row[x : x + width] for row in self.source.rows[y : y + height]]
        rows = [row[::-1] for row in rows] if self.flipped_across else rows
        return rows[::-1] if self.flipped_down else rows

    def pasted_cell(self, corner: Cell, cell: Cell) -> Cell:
        """Where a cell of `source` lands when the block's top left is put at `corner`."""
        x, y = cell[0] - self.block.x, cell[1] - self.block.y
        return (
            corner[0] + (self.block.width - 1 - x if self.flipped_across else x),
            corner[1] + (self.block.height - 1 - y if self.flipped_down else y),
        )

    def pasted_entity(self, corner: Cell, entity: Entity) -> Entity:
        width, height = entity.size

        def move(cell: Cell) -> Cell:
            if not (entity.RIGID or self.block.covers(cell)):
                return cell
            # A position is a bottom left cell, and a flip makes it another of the corners.
            x, y = self.pasted_cell(corner, cell)
            return x - (width - 1) * self.flipped_across, y + (height - 1) * self.flipped_down

        return entity.mapped(move)


def copy(level: Level, block: Rect) -> Clip:
    """The tiles and the entities. A level has only one of each start, so those stay behind."""
    entities = (entity for entity in level.entities if block.covers(entity.at))
    return Clip(Level("clip", level.rows).with_entities(entities), block)


def cut_out(level: Level, block: Rect) -> tuple[Level, Clip]:
    """For a move: the level without the block, and the block with its starts and locks too."""
    entities = dict(enumerate(level.entities))
    taken = {
        index: entity
        for index, entity in entities.items()
        if any(map(block.covers, (entity.at,) if entity.RIGID else entity.points))
    }
    source = Level("clip", level.rows).with_entities(
        taken.values(),
        start=level.start if level.start and block.covers(level.start) else None,
        starts={id_: cell for id_, cell in level.starts.items() if block.covers(cell)},
        locks=tuple(lock for lock in level.locks if overlap(lock, block) == lock),
    )
    rest = erase(level, [block]).with_entities(
        (entity for index, entity in entities.items() if index not in taken),
        locks=tuple(lock for lock in level.locks if lock not in source.locks),
    )
    return rest, Clip(source, block, indices=tuple(taken))


def paste(level: Level, clip: Clip, corner: Cell) -> Level:
    """Replace the tiles and entities under `clip`. What falls outside the level is left out."""
    target = overlap(Rect(*corner, clip.block.width, clip.block.height), bounds(level))
    if target is None:
        return level
    rows, pasted, source = list(level.rows), clip.rows, clip.source
    left, right = target.x, target.x + target.width
    for y in range(target.y, target.y + target.height):
        piece = pasted[y - corner[1]][left - corner[0] : right - corner[0]]
        rows[y] = rows[y][:left] + piece + rows[y][right:]

    def place(cell: Cell) -> Cell:
        return clamped(level, clip.pasted_cell(corner, cell))

    def arrive(entity: Entity) -> Entity | None:
        moved = clip.pasted_entity(corner, entity)
        inside = overlap(moved.block_at(moved.at), bounds(level))
        return moved.mapped(partial(clamped, level)) if inside else None

    entities = [None if target.covers(entity.at) else entity for entity in level.entities]
    arrived = list(map(arrive, source.entities))
    for index, entity in zip(clip.indices, arrived, strict=False):
        entities.insert(index, entity)
    locks = (
        Rect.spanning(place((x, y)), place((x + width - 1, y + height - 1)))
        for x, y, width, height in source.locks
    )
    result = level.with_entities(
        filter(None, entities),
        rows=tuple(rows),
        start=place(source.start) if source.start else level.start,
        starts={**level.starts, **{id_: place(cell) for id_, cell in source.starts.items()}},
        locks=(*level.locks, *locks),
    )
    return result if clip.indices else add_entities(result, list(filter(None, arrived)))


def flipped(clip: Clip, *, vertically: bool = False) -> Clip:
    if vertically:
        return replace(clip, flipped_down=not clip.flipped_down)
    return replace(clip, flipped_across=not clip.flipped_across)
