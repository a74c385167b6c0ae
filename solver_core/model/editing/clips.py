"""Copying, moving and flipping a block of a level with whatever stands in it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from solver_core.model import Cell, Level, Rect
from solver_core.model.editing.painting import erase
from solver_core.model.editing.shapes import bounds, clamped, overlap


@dataclass(frozen=True, slots=True)
class Clip:
    """A block, seen through a window on the level that it came from.

    Keeping the level, rather than cutting the block out, keeps routes that lead out of the block.
    """

    source: Level
    block: Rect

    @property
    def rows(self) -> list[str]:
        x, y, width, height = self.block
        return [row[x : x + width] for row in self.source.rows[y : y + height]]


def copy(level: Level, block: Rect) -> Clip:
    """The tiles and the enemies. A level has only one of each start, so those stay behind."""
    enemies = tuple(enemy for enemy in level.enemies if block.covers(enemy.at))
    return Clip(Level("clip", level.rows, enemies=enemies), block)


def lift(level: Level, block: Rect) -> tuple[Level, Clip]:
    """The level without the block, and the block with its enemies, starts and locks."""
    clip = copy(level, block)
    source = replace(
        clip.source,
        start=level.start if level.start and block.covers(level.start) else None,
        starts={id_: cell for id_, cell in level.starts.items() if block.covers(cell)},
        locks=tuple(lock for lock in level.locks if overlap(lock, block) == lock),
    )
    locks = tuple(lock for lock in level.locks if lock not in source.locks)
    return replace(erase(level, [block]), locks=locks), Clip(source, block)


def paste(level: Level, clip: Clip, corner: Cell) -> Level:
    """Replace the tiles and enemies under `clip`. What falls outside the level is left out."""
    target = overlap(Rect(*corner, clip.block.width, clip.block.height), bounds(level))
    if target is None:
        return level
    across, down = corner[0] - clip.block.x, corner[1] - clip.block.y
    rows, source = list(level.rows), clip.source
    left, right = target.x, target.x + target.width
    for y in range(target.y, target.y + target.height):
        piece = source.rows[y - down][left - across : right - across]
        rows[y] = rows[y][:left] + piece + rows[y][right:]

    def place(cell: Cell) -> Cell:
        return clamped(level, (cell[0] + across, cell[1] + down))

    arrived = (
        replace(enemy, at=place(enemy.at), to=place(enemy.to))
        for enemy in source.enemies
        if target.covers((enemy.at[0] + across, enemy.at[1] + down))
    )
    return replace(
        level,
        rows=tuple(rows),
        enemies=(*(enemy for enemy in level.enemies if not target.covers(enemy.at)), *arrived),
        start=place(source.start) if source.start else level.start,
        starts={**level.starts, **{id_: place(cell) for id_, cell in source.starts.items()}},
        locks=(*level.locks, *(_mapped(lock, place) for lock in source.locks)),
    )


def flipped(clip: Clip, *, vertically: bool = False) -> Clip:
    source = clip.source

    def mirror(cell: Cell) -> Cell:
        x, y = cell
        return (x, source.height - 1 - y) if vertically else (source.width - 1 - x, y)

    mirrored = replace(
        source,
        rows=source.rows[::-1] if vertically else tuple(row[::-1] for row in source.rows),
        enemies=tuple(replace(e, at=mirror(e.at), to=mirror(e.to)) for e in source.enemies),
        start=mirror(source.start) if source.start else None,
        starts={id_: mirror(cell) for id_, cell in source.starts.items()},
        locks=tuple(_mapped(lock, mirror) for lock in source.locks),
    )
    return Clip(mirrored, _mapped(clip.block, mirror))


def _mapped(block: Rect, move: Callable[[Cell], Cell]) -> Rect:
    x, y, width, height = block
    return Rect.spanning(move((x, y)), move((x + width - 1, y + height - 1)))
