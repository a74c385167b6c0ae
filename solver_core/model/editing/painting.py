"""Painting and erasing blocks of cells."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from solver_core.model import Cell, Level, Rect, Tile
from solver_core.model.editing.placing import shown_blocks
from solver_core.model.editing.shapes import bounds, overlap


def paint(level: Level, blocks: Iterable[Rect], tile: Tile) -> Level:
    """Cells outside the level are ignored. A tile's settings go when it is painted over."""
    painted = replace(level, rows=_painted_rows(level, blocks, tile))
    kept = [
        entity
        for entity in level.entities
        if not entity.TILE or painted.tile(entity.at) is level.tile(entity.at)
    ]
    return painted if len(kept) == len(level.entities) else painted.with_entities(kept)


def erase(level: Level, blocks: Sequence[Rect]) -> Level:
    """Remove tiles, entities and characters' own starts. The shared start stays."""

    def spared(cell: Cell) -> bool:
        return not any(block.covers(cell) for block in blocks)

    return level.with_entities(
        (entity for entity in level.entities if spared(entity.at)),
        rows=_painted_rows(level, blocks, Tile.EMPTY),
        starts={id_: cell for id_, cell in level.starts.items() if spared(cell)},
    )


def rub_out(level: Level, blocks: Sequence[Rect]) -> Level:
    """As `erase`, and also any entity of which `blocks` touch only a part."""
    return erase(level, blocks).with_entities(
        entity
        for entity in level.entities
        if not any(overlap(shown, block) for shown in shown_blocks(entity) for block in blocks)
    )


def _painted_rows(level: Level, blocks: Iterable[Rect], tile: Tile) -> tuple[str, ...]:
    rows, whole = list(level.rows), bounds(level)
    for block in blocks:
        if inside := overlap(block, whole):
            x, top, width, height = inside
            for y in range(top, top + height):
                rows[y] = rows[y][:x] + tile * width + rows[y][x + width :]
    return tuple(rows)
