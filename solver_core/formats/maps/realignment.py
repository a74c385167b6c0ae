"""Works out where each cell of a map has gone, after its content was shifted or spliced."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from solver_core.model import Cell, Entity, Level, Rect, Tile
from solver_core.tile_art import letters_of

Letters = NDArray[np.uint8]
_Scores = NDArray[np.float32]

IN_DOUBT = "its content has moved, and it is unclear where some edits made here belong"

_EMPTY = ord(Tile.EMPTY)
_CUT = 2
"""The cells that must agree to make up for a cut inside the map. One at an edge costs half."""
_NEAR = 2
_NEARBY_CHANGES = 3
"""So many changes within `_NEAR` cells may mean that a piece of the map has moved."""


class _LinePairing(NamedTuple):
    """For each old column, or each old row."""

    shifts: NDArray[np.int64]
    is_kept: NDArray[np.bool_]
    is_sure: NDArray[np.bool_]

    @property
    def pairs(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The old and the new numbers of the lines that are kept."""
        old = np.flatnonzero(self.is_kept)
        return old, old + self.shifts[old]


class Realignment(NamedTuple):
    """A cell outside the old map goes with the nearest one inside it."""

    across: NDArray[np.int64]
    down: NDArray[np.int64]
    doubts: NDArray[np.bool_]

    @classmethod
    def by(cls, shift: Cell) -> "Realignment":
        return cls(np.array(shift[:1]), np.array(shift[1:]), np.zeros((1, 1), np.bool_))

    def cell(self, cell: Cell) -> Cell:
        x, y = self._nearest(cell)
        return cell[0] + int(self.across[x]), cell[1] + int(self.down[y])

    def block(self, block: Rect) -> Rect:
        """It grows or shrinks with the lines inside it."""
        x, y = self.cell((block.x, block.y))
        right, bottom = self.cell((block.x + block.width - 1, block.y + block.height - 1))
        return Rect(x, y, max(right - x, 0) + 1, max(bottom - y, 0) + 1)

    def entities(self, entities: Iterable[Entity]) -> list[Entity]:
        return one_to_a_tile(it.mapped(self.cell) for it in entities)

    def is_in_doubt(self, cell: Cell) -> bool:
        """Whether its new place is only a guess: it is gone, or another fits as well."""
        return bool(self.doubts[self._nearest(cell)[::-1]])

    def _nearest(self, cell: Cell) -> Cell:
        return min(max(cell[0], 0), len(self.across) - 1), min(max(cell[1], 0), len(self.down) - 1)


def one_to_a_tile(entities: Iterable[Entity]) -> list[Entity]:
    """Two cells may have become one, which holds the settings of only one tile."""
    unique = {(it.KEY, it.at if it.TILE else index): it for index, it in enumerate(entities)}
    return list(unique.values())


def landmarks(level: Level) -> Letters:
    """The level's letters, with one more for wherever a start or an entity is."""
    letters = letters_of(level).copy()
    for x, y in filter(None, (level.start, *(it.at for it in level.entities))):
        letters[y, x] = ord("@")
    return letters


def realign(old: Letters, new: Letters, expected: Cell = (0, 0)) -> Realignment:
    """Pairs columns, and rows, so that most cells agree. `expected` is the likeliest shift."""
    if np.array_equal(old, new):
        return Realignment.by((0, 0))
    # Rows can be compared only once the columns are paired, so at first their tiles are counted.
    rows = _paired(_shared_tiles(old, new), expected[1])
    for _ in range(2):
        before, after = rows.pairs
        columns = _paired(_agreement(old[before].T, new[after].T), expected[0])
        before, after = columns.pairs
        rows = _paired(_agreement(old[:, before], new[:, after]), expected[1])
    doubts = ~np.outer(rows.is_sure, columns.is_sure)
    kept, there = (np.ix_(*lines) for lines in zip(rows.pairs, columns.pairs, strict=True))
    doubts[kept] |= _moved_pieces(old[kept], new[there])
    return Realignment(columns.shifts, rows.shifts, doubts)


def _tiles_in(letters: Letters) -> Letters:
    return np.unique(letters[letters != _EMPTY])


def _shared_tiles(old: Letters, new: Letters) -> _Scores:
    """For each old and each new row, the most tiles that could agree."""
    scores = np.zeros((len(old), len(new)), np.float32)
    for tile in _tiles_in(old):
        scores += np.minimum.outer(*((it == tile).sum(1, np.float32) for it in (old, new)))
    return scores


def _agreement(old: Letters, new: Letters) -> _Scores:
    """For each old and each new row, the tiles that agree."""
    scores = np.zeros((len(old), len(new)), np.float32)
    for tile in _tiles_in(old):
        scores += (old == tile).astype(np.float32) @ (new == tile).astype(np.float32).T
    return scores


def _paired(scores: _Scores, expected: int) -> _LinePairing:
    count, growth = len(scores), scores.shape[1] - len(scores)
    lines = np.arange(count)
    # At each end of the map, one shift needs no cut. From the far end, shifts count backwards.
    totals = _best_up_to(scores, expected) - scores
    totals += _best_up_to(scores[::-1, ::-1], growth - (expected or growth))[::-1, ::-1]
    best = totals.max()
    if not growth:  # Tiled's Offset Map can wrap the content round.
        turns = sum(np.roll(row, -line) for line, row in enumerate(scores))
        if np.max(turns) - _CUT > best:
            there = (lines + np.argmax(turns)) % count
            # If something has stayed behind, it may be only one piece that has moved.
            is_whole = (scores[lines, there] >= scores.diagonal()).all()
            return _LinePairing(there - lines, np.full(count, True), np.full(count, is_whole))
    fits = totals == best
    is_kept, has_rival = fits.any(axis=1), fits[:, fits.sum(axis=0) > 1].any(axis=1)
    shifts = np.interp(lines, lines[is_kept], (totals.argmax(axis=1) - lines)[is_kept])
    return _LinePairing(shifts.astype(np.int64), is_kept, (fits.sum(axis=1) == 1) & ~has_rival)


def _best_up_to(scores: _Scores, free_shift: int) -> _Scores:
    """For each old and each new line, the best score of a pairing in order that ends with them."""
    best = np.empty_like(scores)
    earlier = np.full(scores.shape[1], -np.inf, np.float32)
    for line, row in enumerate(best):
        row[:] = np.where(np.arange(len(row)) == line + free_shift, 0, -_CUT / 2)
        if line:
            earlier = np.maximum(earlier, np.maximum.accumulate(best[line - 1]))
            row[1:] = np.maximum(row[1:], np.maximum(best[line - 1], earlier - _CUT)[:-1])
        row += scores[line]
    return best


def _moved_pieces(old: Letters, new: Letters) -> NDArray[np.bool_]:
    """The cells whose surroundings have changed, and have turned up somewhere else."""
    side = 2 * _NEAR + 1
    before, after = (
        sliding_window_view(np.pad(it, _NEAR, constant_values=_EMPTY), (side, side))
        for it in (old, new)
    )
    changed = (before != after).sum(axis=(2, 3)) >= _NEARBY_CHANGES
    arrived = {it.tobytes() for it in after[changed]} - {bytes([_EMPTY]) * side**2}
    moved = np.zeros(old.shape, np.bool_)
    moved[changed] = [it.tobytes() in arrived for it in before[changed]]
    return moved
