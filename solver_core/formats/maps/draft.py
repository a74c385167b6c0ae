"""A level being put together from layers, and the list of what was changed on the way."""

from collections import Counter, defaultdict
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.model import SOLIDS, TILES, Cell, Enemy, Rect, Tile, is_standing_place

_RANK = np.zeros(128, np.uint8)
_RANK[[ord(tile) for tile in TILES]] = [kind.overlap_rank for kind in TILES.values()]


class Concern(IntEnum):
    """How much a note matters. Notes are listed in this order."""

    LEFT_OUT = auto()
    """Something is missing that could change a verdict."""
    UNKNOWN = auto()
    """Something was left out that may or may not matter."""
    ASSUMED = auto()
    HARMLESS = auto()


class DraftNote(NamedTuple):
    text: str
    concern: Concern = Concern.ASSUMED


class Draft:
    def __init__(self, width: int, height: int) -> None:
        self.letters = np.full((height, width), ord(Tile.EMPTY), np.uint8)
        self.start: Cell | None = None
        self.starts: dict[str, Cell] = {}
        self.enemies: list[Enemy] = []
        self._notes: defaultdict[DraftNote, Counter[str]] = defaultdict(Counter)

    @property
    def width(self) -> int:
        return int(self.letters.shape[1])

    @property
    def height(self) -> int:
        return int(self.letters.shape[0])

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(row.tobytes().decode() for row in self.letters)

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def clamped(self, cell: Cell) -> Cell:
        return min(max(cell[0], 0), self.width - 1), min(max(cell[1], 0), self.height - 1)

    def tile(self, cell: Cell) -> str:
        return chr(self.letters[cell[1], cell[0]]) if self.contains(cell) else Tile.EMPTY

    def find(self, tile: Tile) -> list[Cell]:
        return [(x, y) for y, x in np.argwhere(self.letters == ord(tile)).tolist()]

    def has(self, tile: Tile) -> bool:
        return bool((self.letters == ord(tile)).any())

    def is_wall(self, cell: Cell) -> bool:
        return self.tile(cell) in SOLIDS

    def can_stand(self, cell: Cell) -> bool:
        below = self.tile((cell[0], cell[1] + 1))
        return self.contains(cell) and is_standing_place(self.tile(cell), below)

    def view(self, block: Rect) -> NDArray[np.uint8]:
        """The letters of a block inside the grid."""
        return self.letters[block.y : block.y + block.height, block.x : block.x + block.width]

    def paint(self, block: Rect, letters: NDArray[np.uint8] | int) -> None:
        view = self.view(block)
        np.copyto(view, letters, where=_RANK[letters] >= _RANK[view])

    def paint_all(self, edges: NDArray[np.int64], tile: Tile) -> int:
        """Paint blocks given as left, top, right and bottom. Returns how many lie outside."""
        cut = edges.clip(0, [self.width, self.height] * 2)
        inside = cut[(cut[:, :2] < cut[:, 2:]).all(axis=1)]
        if len(inside):
            x, y = inside[:, :2].min(axis=0).tolist()
            left, top, right, bottom = (inside - [x, y] * 2).T
            # Running sums of signed corners count the blocks over each cell, whatever their size.
            corners = np.zeros((bottom.max() + 1, right.max() + 1), np.int64)
            np.add.at(corners, (np.r_[top, bottom], np.r_[left, right]), 1)
            np.add.at(corners, (np.r_[top, bottom], np.r_[right, left]), -1)
            covered = corners.cumsum(axis=0).cumsum(axis=1)[:-1, :-1] > 0
            letters = np.where(covered, ord(tile), ord(Tile.EMPTY)).astype(np.uint8)
            self.paint(Rect(x, y, *covered.shape[::-1]), letters)
        return len(edges) - len(inside)

    def hides(self, cell: Cell, tile: Tile) -> bool:
        """Whether painting the tile there would have no effect."""
        return bool(_RANK[ord(self.tile(cell))] > _RANK[ord(tile)])

    def paint_around_walls(self, block: Rect, tile: Tile) -> int:
        """For an area drawn loosely over the terrain, such as lava. Returns the cells painted."""
        view = self.view(block)
        free = (_RANK[view] < _RANK[ord(Tile.SOLID)]) | (view == ord(tile))
        view[free] = ord(tile)
        return int(free.sum())

    def note(
        self, text: str, label: str = "", count: int = 1, concern: Concern = Concern.ASSUMED
    ) -> None:
        """Record a change. Notes with the same text become one, which counts by label."""
        self._notes[DraftNote(text, concern)][label] += count

    def warn(self, text: str, label: str = "", count: int = 1) -> None:
        """Record that something is left out that could change a verdict."""
        self.note(text, label, count, Concern.LEFT_OUT)

    @property
    def notes(self) -> list[DraftNote]:
        def listed(counts: Counter[str]) -> str:
            return ", ".join(f"{label} ×{count:,}" for label, count in counts.items() if label)

        return [
            DraftNote(f"{text}: {labels}" if (labels := listed(counts)) else text, concern)
            for (text, concern), counts in self._notes.items()
        ]
