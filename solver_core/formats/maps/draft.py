"""A level being put together from layers, and the list of what was changed on the way."""

from collections import Counter, defaultdict
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.formats.maps.shapes import view_of
from solver_core.model import SOLIDS, TILES, Cell, Enemy, Entity, Rect, Tile, is_standing_place

_RANK = np.zeros(128, np.uint8)
_RANK[[ord(tile) for tile in TILES]] = [kind.overlap_rank for kind in TILES.values()]
_MAX_SINK = 2
"""How far a sprite may overlap the floor, in cells, and still count as standing on it."""

OUTSIDE = "left out, being outside the level"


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
    def __init__(self, width: int, height: int, body: tuple[int, int] = (1, 1)) -> None:
        self.body = body
        """The width and height that every character fits into."""
        self.letters = np.full((height, width), ord(Tile.EMPTY), np.uint8)
        self.is_exported = False
        """Leapcount wrote its map, so nothing in it needs a guess."""
        self.is_water_certain = False
        """A mapping or a legend says what is water."""
        self.start: Cell | None = None
        self.starts: dict[str, Cell] = {}
        self.enemies: list[Enemy] = []
        self.others: list[Entity] = []
        self.stops: set[Cell] = set()
        """Where enemies turn round."""
        self._hazards = np.zeros((height, width), np.bool_)
        """Every cell on which spikes were painted."""
        self._set_tiles: set[Cell] = set()
        self._counts: Counter[type[Entity]] = Counter()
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

    def lifted(self, cell: Cell) -> Cell:
        """Out of the floor that it has sunk into."""
        x, y = cell
        rows = range(y, max(y - _MAX_SINK, 0) - 1, -1)
        return next(((x, row) for row in rows if not self.is_wall((x, row))), cell)

    def fitted(self, cell: Cell) -> Cell:
        """The place for a body whose middle stands there: the nearest in which it fits."""
        (x, y), (width, height) = self.lifted(cell), self.body

        def fits(place: Cell) -> bool:
            block = Rect(place[0], place[1] + 1 - height, width, height)
            is_inside = self.contains(place) and place[0] + width <= self.width
            return is_inside and not any(map(self.is_wall, block.cells()))

        columns = sorted(range(x + 1 - width, x + 1), key=lambda it: abs(x - it - (width - 1) // 2))
        return next(
            filter(fits, ((it, y + down) for down in range(height) for it in columns)), (x, y)
        )

    def add(self, entity: Entity) -> bool:
        """False if the level has no room for more of its kind."""
        if isinstance(entity, Enemy):
            self.enemies.append(entity)
            return True
        self._counts[type(entity)] += 1
        if entity.TILE:  # There is at most one in a cell.
            if entity.at in self._set_tiles:
                return False
            self._set_tiles.add(entity.at)
        if self._counts[type(entity)] > entity.LIMIT:
            self.warn(f"left out, past the limit of {entity.LIMIT} in a level", entity.KEY)
            return False
        self.others.append(entity)
        return True

    def view(self, block: Rect) -> NDArray[np.uint8]:
        """The letters of a block inside the grid."""
        return view_of(self.letters, block)

    def paint(self, block: Rect, letters: NDArray[np.uint8] | int) -> None:
        view = self.view(block)
        np.copyto(view, letters, where=_RANK[letters] >= _RANK[view])
        view_of(self._hazards, block)[:] |= letters == ord(Tile.SPIKES)

    def uncover_hazards(self) -> None:
        """Lava is often drawn on behind its banks. A patch that is all covered only collides."""
        covered = self._hazards & (self.letters == ord(Tile.SOLID))
        left = {(x, y) for y, x in np.argwhere(covered).tolist()}
        while left:
            patch, shows = [left.pop()], False
            for x, y in patch:
                for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                    shows |= self.tile(cell) == Tile.SPIKES
                    if cell in left:
                        left.remove(cell)
                        patch.append(cell)
            for x, y in () if shows else patch:
                self.letters[y, x] = ord(Tile.SPIKES)
            if shows and (exposed := sum(not self.is_wall((x, y - 1)) for x, y in patch)):
                self.warn("hazards behind the terrain are left out", "cells", exposed)

    def drain_seas(self) -> None:
        """Water with no floor is a pit. Swimming it would get round any gap."""
        bottom = self.height - 1
        sea = [(x, bottom) for x in np.flatnonzero(self.letters[-1] == ord(Tile.WATER)).tolist()]
        drained = 0
        while sea:
            x, y = sea.pop()
            if self.tile((x, y)) == Tile.WATER:
                self.letters[y, x], drained = ord(Tile.EMPTY), drained + 1
                sea += (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)
        if drained:
            note = "water that is open at the bottom is a pit; to swim in it, map it to water"
            self.warn(note, "cells", drained)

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
