"""The cells that each drawing tool covers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from solver_core.model import Cell, Level, Rect


def straightened(start: Cell, end: Cell) -> Cell:
    """`end`, snapped to the row or the column of `start`, whichever is nearer."""
    if abs(end[0] - start[0]) >= abs(end[1] - start[1]):
        return end[0], start[1]
    return start[0], end[1]


def border(block: Rect) -> list[Rect]:
    """The four edges of a block."""
    x, y, width, height = block
    return [
        Rect(x, y, width, 1),
        Rect(x, y + height - 1, width, 1),
        Rect(x, y, 1, height),
        Rect(x + width - 1, y, 1, height),
    ]


def overlap(a: Rect, b: Rect) -> Rect | None:
    x, y = max(a.x, b.x), max(a.y, b.y)
    width = min(a.x + a.width, b.x + b.width) - x
    height = min(a.y + a.height, b.y + b.height) - y
    return Rect(x, y, width, height) if width > 0 and height > 0 else None


def meet(a: Rect, b: Rect) -> bool:
    """Whether they `overlap`. It is quick enough to ask of every mover and room in every frame."""
    return -b.width < b.x - a.x < a.width and -b.height < b.y - a.y < a.height


def around(blocks: Sequence[Rect]) -> Rect:
    """The smallest block that holds them all."""
    x, y = min(block.x for block in blocks), min(block.y for block in blocks)
    right = max(block.x + block.width for block in blocks)
    return Rect(x, y, right - x, max(block.y + block.height for block in blocks) - y)


def runs(numbers: Iterable[int]) -> list[range]:
    """The numbers in rising order, with consecutive ones joined."""
    groups = groupby(enumerate(sorted(set(numbers))), lambda each: each[1] - each[0])
    members = ([number for _, number in group] for _, group in groups)
    return [range(run[0], run[-1] + 1) for run in members]


def bounds(level: Level) -> Rect:
    return Rect(0, 0, level.width, level.height)


def clamped(level: Level, cell: Cell) -> Cell:
    """The cell of the level that is nearest to `cell`."""
    return min(max(cell[0], 0), level.width - 1), min(max(cell[1], 0), level.height - 1)


def flood(level: Level, cell: Cell) -> Iterator[Rect]:
    """A flood fill from `cell`, as horizontal runs. It does not spread diagonally."""
    if not level.contains(cell):
        return
    tile = level.tile(cell)
    run_of_tile = re.compile(f"{re.escape(tile)}+")
    unvisited = list(level.rows)
    seeds = [cell]
    while seeds:
        x, y = seeds.pop()
        row = unvisited[y]
        if run := run_of_tile.match(row, x):
            left, right = len(row[:x].rstrip(tile)), run.end()
            unvisited[y] = row[:left] + " " * (right - left) + row[right:]
            yield Rect(left, y, right - left, 1)
            for next_y in (y - 1, y + 1):
                if 0 <= next_y < level.height:
                    found = run_of_tile.finditer(unvisited[next_y], left, right)
                    seeds += ((each.start(), next_y) for each in found)
