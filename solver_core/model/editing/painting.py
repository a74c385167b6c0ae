"""Painting and erasing blocks of cells."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from solver_core.model import Cell, Level, Rect, Tile
from solver_core.model.editing.placing import marks_within, shown_blocks
from solver_core.model.editing.shapes import bounds, overlap

_FILLED = bytes(0 if chr(code) == Tile.EMPTY else 0xFF for code in range(256))


def paint(level: Level, blocks: Iterable[Rect], tile: Tile) -> Level:
    """Cells outside the level are ignored. A tile's settings go when it is painted over."""
    return _with_rows(level, _painted_rows(level, blocks, tile))


def paint_pattern(
    level: Level, blocks: Iterable[Rect], pattern: Sequence[str], origin: Cell
) -> Level:
    """Repeat `pattern` over `blocks`, with its top left at `origin`."""
    rows, whole, length = list(level.rows), bounds(level), len(pattern[0])
    for x, top, width, height in filter(None, (overlap(block, whole) for block in blocks)):
        skipped = (x - origin[0]) % length
        for y in range(top, top + height):
            repeated = pattern[(y - origin[1]) % len(pattern)] * (width // length + 2)
            rows[y] = overlaid(rows[y], x, repeated[skipped : skipped + width])
    return _with_rows(level, tuple(rows))


def overlaid(row: str, x: int, piece: str) -> str:
    """`row` with `piece` laid on it at `x`. It shows through the empty cells."""
    # Each row is one big number, as a loop over the cells is too slow to drag a large block.
    end, letters = x + len(piece), piece.encode()
    over, under, mask = map(
        int.from_bytes, (letters, row[x:end].encode(), letters.translate(_FILLED))
    )
    return row[:x] + (over & mask | under & ~mask).to_bytes(len(piece)).decode() + row[end:]


def _with_rows(level: Level, rows: tuple[str, ...]) -> Level:
    painted = replace(level, rows=rows)
    kept = [
        entity
        for entity in level.entities
        if not entity.TILE or painted.tile(entity.at) is level.tile(entity.at)
    ]
    return painted if len(kept) == len(level.entities) else painted.with_entities(kept)


def erase(level: Level, blocks: Sequence[Rect]) -> Level:
    """Remove tiles, entities, marks and characters' own starts. The shared start stays."""

    def spared(cell: Cell) -> bool:
        return not any(block.covers(cell) for block in blocks)

    erased = marks_within(level, blocks)
    return level.with_entities(
        (entity for entity in level.entities if spared(entity.at)),
        marks=tuple(mark for mark in level.marks if mark not in erased),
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
