"""Cells, and blocks of them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

Cell = tuple[int, int]
"""Column and row, from the top left."""


class Rect(NamedTuple):
    """A block of cells."""

    x: int
    y: int
    width: int
    height: int

    @classmethod
    def spanning(cls, a: Cell, b: Cell) -> "Rect":
        return cls(min(a[0], b[0]), min(a[1], b[1]), abs(a[0] - b[0]) + 1, abs(a[1] - b[1]) + 1)

    def covers(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.x < self.width and 0 <= cell[1] - self.y < self.height

    def cells(self) -> Iterator[Cell]:
        for y in range(self.y, self.y + self.height):
            for x in range(self.x, self.x + self.width):
                yield x, y


def describe_area(area: Rect) -> str:
    """Such as "columns 4–9, row 12"."""
    return ", ".join(
        f"{line}s {first}–{first + count - 1}" if count > 1 else f"{line} {first}"
        for line, first, count in (("column", area.x, area.width), ("row", area.y, area.height))
    )


def line_length(start: Cell, end: Cell) -> int:
    """The steps from `start` to `end`, where a diagonal step counts as one."""
    return max(abs(end[0] - start[0]), abs(end[1] - start[1]))


def line_cells(start: Cell, end: Cell, steps: Iterable[int]) -> list[Cell]:
    """The cells after each of `steps` from `start` towards `end`. Halves round up."""
    (x, y), across, down = start, 2 * (end[0] - start[0]), 2 * (end[1] - start[1])
    length = line_length(start, end) or 1
    twice = 2 * length
    return [(x + (across * n + length) // twice, y + (down * n + length) // twice) for n in steps]


def line(start: Cell, end: Cell) -> list[Cell]:
    """From `start` to `end`, each cell touching the last at a side or a corner."""
    return line_cells(start, end, range(line_length(start, end) + 1))
