"""Copying, moving and flipping a block of a level with whatever stands in it."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

from solver_core.model import Cell, Entity, Level, Rect, Tile
from solver_core.model.acceptance import moved_acceptances
from solver_core.model.editing.painting import erase, overlaid
from solver_core.model.editing.placing import add_entities, marks_within
from solver_core.model.editing.shapes import around, bounds, clamped, overlap
from solver_core.model.intent import moved_marks


@dataclass(frozen=True)
class Clip:
    """Blocks of `source`, which holds only the entities, marks and so on that go along.

    The whole grid is kept, not only the blocks, because routes may lead out of them.
    """

    source: Level
    parts: tuple[Rect, ...]
    flipped_across: bool = False
    flipped_down: bool = False
    indices: tuple[int, ...] = ()
    """For a move: each entity's index in `Level.entities`, so that the order is kept."""
    opaque: bool = False
    """Whether its empty cells erase what they are pasted on."""

    @cached_property
    def block(self) -> Rect:
        return around(self.parts)

    @cached_property
    def rows(self) -> list[str]:
        """Of `block`, empty between the parts."""
        rows = [Tile.EMPTY * self.block.width] * self.block.height
        for x, top, width, height in self.parts:
            for y in range(top, top + height):
                row, piece = y - self.block.y, self.source.rows[y][x : x + width]
                rows[row] = overlaid(rows[row], x - self.block.x, piece)
        rows = [row[::-1] for row in rows] if self.flipped_across else rows
        return rows[::-1] if self.flipped_down else rows

    def covers(self, cell: Cell) -> bool:
        return any(part.covers(cell) for part in self.parts)

    def pasted_cell(self, corner: Cell, cell: Cell) -> Cell:
        """Where a cell of `source` lands when the block's top left is put at `corner`."""
        x, y = cell[0] - self.block.x, cell[1] - self.block.y
        return (
            corner[0] + (self.block.width - 1 - x if self.flipped_across else x),
            corner[1] + (self.block.height - 1 - y if self.flipped_down else y),
        )

    def pasted_block(self, corner: Cell, block: Rect) -> Rect:
        x, y, width, height = block
        ends = (x, y), (x + width - 1, y + height - 1)
        return Rect.spanning(*(self.pasted_cell(corner, cell) for cell in ends))

    def pasted_parts(self, corner: Cell) -> tuple[Rect, ...]:
        return tuple(self.pasted_block(corner, part) for part in self.parts)

    def pasted_entity(self, corner: Cell, entity: Entity) -> Entity:
        width, height = entity.size

        def move(cell: Cell) -> Cell:
            if not (entity.RIGID or self.covers(cell)):
                return cell
            # A position is a bottom left cell, and a flip makes it another of the corners.
            x, y = self.pasted_cell(corner, cell)
            return x - (width - 1) * self.flipped_across, y + (height - 1) * self.flipped_down

        return entity.mapped(move)


def copy(level: Level, *parts: Rect) -> Clip:
    """The tiles, entities and marks. A level has only one of each start, so those stay behind."""
    covers = Clip(level, parts).covers
    entities = (entity for entity in level.entities if covers(entity.at))
    source = Level("clip", level.rows, marks=marks_within(level, parts))
    return Clip(source.with_entities(entities), parts)


def cut_out(level: Level, *parts: Rect) -> tuple[Level, Clip]:
    """For a move: the level without the parts, and the parts with all else that is there."""
    entities, covers = dict(enumerate(level.entities)), Clip(level, parts).covers
    taken = {
        index: entity
        for index, entity in entities.items()
        if any(map(covers, (entity.at,) if entity.RIGID else entity.points))
    }

    def is_within(block: Rect) -> bool:
        return any(overlap(block, part) == block for part in parts)

    places = {each: each.places(bounds(level)) for each in level.accepted}
    source = Level("clip", level.rows).with_entities(
        taken.values(),
        marks=marks_within(level, parts),
        start=level.start if level.start and covers(level.start) else None,
        starts={id_: cell for id_, cell in level.starts.items() if covers(cell)},
        locks=tuple(filter(is_within, level.locks)),
        accepted=tuple(it for it, named in places.items() if named and all(map(is_within, named))),
    )
    rest = erase(level, parts).with_entities(
        (entity for index, entity in entities.items() if index not in taken),
        locks=tuple(lock for lock in level.locks if lock not in source.locks),
        accepted=tuple(each for each in level.accepted if each not in source.accepted),
    )
    return rest, Clip(source, parts, indices=tuple(taken))


def paste(level: Level, clip: Clip, corner: Cell) -> Level:
    """The level shows through the empty cells of `clip`. What falls outside it is left out."""
    target = overlap(Rect(*corner, clip.block.width, clip.block.height), bounds(level))
    if target is None:
        return level
    if clip.opaque:
        level = replace(erase(level, clip.pasted_parts(corner)), starts=level.starts)
    rows, pasted, source = list(level.rows), clip.rows, clip.source
    left, right = target.x, target.x + target.width
    for y in range(target.y, target.y + target.height):
        piece = pasted[y - corner[1]][left - corner[0] : right - corner[0]]
        rows[y] = overlaid(rows[y], left, piece)

    def place(cell: Cell) -> Cell:
        return clamped(level, clip.pasted_cell(corner, cell))

    def place_block(block: Rect) -> Rect | None:
        return overlap(clip.pasted_block(corner, block), bounds(level))

    def arrive(entity: Entity) -> Entity | None:
        moved = clip.pasted_entity(corner, entity)
        inside = overlap(moved.block_at(moved.at), bounds(level))
        return moved.mapped(partial(clamped, level)) if inside else None

    def is_replaced(entity: Entity) -> bool:
        x, y = entity.at
        return target.covers(entity.at) and (
            pasted[y - corner[1]][x - corner[0]] != Tile.EMPTY or (type(entity), entity.at) in taken
        )

    arrived = list(map(arrive, source.entities))
    taken = {(type(entity), entity.at) for entity in arrived if entity}
    entities = [None if is_replaced(entity) else entity for entity in level.entities]
    for index, entity in zip(clip.indices, arrived, strict=False):
        entities.insert(index, entity)
    result = level.with_entities(
        filter(None, entities),
        rows=tuple(rows),
        start=place(source.start) if source.start else level.start,
        starts={**level.starts, **{id_: place(cell) for id_, cell in source.starts.items()}},
        locks=(*level.locks, *filter(None, map(place_block, source.locks))),
        marks=tuple(dict.fromkeys((*level.marks, *moved_marks(source.marks, place_block)))),
        accepted=level.accepted + moved_acceptances(source.accepted, bounds(source), place_block),
    )
    return result if clip.indices else add_entities(result, list(filter(None, arrived)))


def flipped(clip: Clip, *, vertically: bool = False) -> Clip:
    if vertically:
        return replace(clip, flipped_down=not clip.flipped_down)
    return replace(clip, flipped_across=not clip.flipped_across)
