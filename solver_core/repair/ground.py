"""A level's places, in a form in which a kernel can make a change and take it back."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.compiled import inlined
from solver_core.model import Character, Level, Tile
from solver_core.movement.places import ANY_KEY, BESIDE_WALL, BLOCKED, Places, survey
from solver_core.repair.changes import Change

_TILES = tuple(Tile)
EMPTY, SOLID, SPIKE = (_TILES.index(tile) for tile in (Tile.EMPTY, Tile.SOLID, Tile.SPIKES))
NO_CHANGE = -1

EDIT = np.dtype([(name, np.int32) for name in ("row", "column", "old", "new")])


class Ground(NamedTuple):
    """Grids have the rows and columns of `places.flags`. A tile is its position in `Tile`."""

    places: Places
    tiles: NDArray[np.uint8]
    bare: NDArray[np.int16]
    """The flags that owe nothing to tiles: edges, ceiling, pit and patrols."""
    stacks: NDArray[np.int16]
    """By doors opened and the tiles above, at and below the feet: the flags that they give."""
    sides: NDArray[np.int16]
    """By doors opened and a tile beside the feet: the flags that it gives."""
    options: NDArray[np.int32]
    """By row and column: the indexes of up to two changes, and then `NO_CHANGE`."""
    edits: NDArray[np.void]
    """By change: its `EDIT` record."""


def ground_of(level: Level, character: Character, changes: Sequence[Change]) -> Ground:
    places = survey(level, character)
    shape = places.flags.shape[1:]
    index_of = np.zeros(128, np.uint8)
    index_of[list(map(ord, _TILES))] = range(len(_TILES))
    tiles = np.full(shape, EMPTY, np.uint8)
    letters = np.frombuffer("".join(level.rows).encode("ascii"), np.uint8)
    tiles[places.sky : -1, 1:-1] = index_of[letters].reshape(level.height, -1)
    options, edits = np.full((*shape, 2), NO_CHANGE, np.int32), np.zeros(len(changes), EDIT)
    for index, change in enumerate(changes):
        if not change.removes_enemy:
            row, column = change.cell[1] + places.sky, change.cell[0] + 1
            options[row, column, int(options[row, column, 0] != NO_CHANGE)] = index
            edits[index] = row, column, tiles[row, column], _TILES.index(change.tile)
    nothing = replace(level, rows=(Tile.EMPTY * level.width,) * level.height)
    stacks, sides = _samples(character)
    bare = survey(nothing, character).flags[0] & ~stacks[0, EMPTY, EMPTY, EMPTY]
    return Ground(places, tiles, bare, stacks, sides, options, edits)


@lru_cache(maxsize=16)
def _samples(character: Character) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """`stacks` and `sides`, read off a survey of every stack of three tiles."""
    count = len(_TILES)
    # Each stack is two columns wide, so its right half has only its own tile for a wall.
    pairs = list(product(_TILES, repeat=2))
    rows = [
        "".join((head, feet, below)[part] * 2 + Tile.EMPTY for feet, below in pairs)
        for head in _TILES
        for part in range(3)
    ]
    sample = survey(Level("sample", tuple(rows)), character)
    flags = sample.flags[:, sample.sky + 1 : -1 : 3, 2:-1:3].reshape(ANY_KEY + 1, *[count] * 3)
    return flags & ~BESIDE_WALL, flags[:, EMPTY, :, EMPTY] & BESIDE_WALL


@inlined
def paint(ground: Ground, opened: int, change: int, made: bool) -> None:
    """Make a change or take it back, for a character that has opened these doors."""
    edit, tiles = ground.edits[np.uint64(change)], ground.tiles
    tiles[edit["row"], edit["column"]] = edit["new"] if made else edit["old"]
    for right, down in ((0, 0), (0, -1), (0, 1), (-1, 0), (1, 0)):
        y, x = edit["row"] + down, edit["column"] + right
        if y < tiles.shape[0] - 1 and not ground.bare[y, x] & BLOCKED:
            stack = ground.stacks[opened, tiles[y - 1, x], tiles[y, x], tiles[y + 1, x]]
            sides = ground.sides[opened, tiles[y, x - 1]] | ground.sides[opened, tiles[y, x + 1]]
            ground.places.flags[opened, y, x] = ground.bare[y, x] | stack | sides


@inlined
def blocks(ground: Ground, opened: int, tile: int) -> bool:
    return bool(ground.stacks[opened, EMPTY, tile, EMPTY] & BLOCKED != 0)
