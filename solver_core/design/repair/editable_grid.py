"""A level's places, in a form in which a kernel can make a change and take it back.

An enemy that stands still and cannot be stomped harms just as spikes do, so it is kept as spikes
on a second layer. Other enemies harm no one here.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.design.repair.changes import Change
from solver_core.model import Cell, Character, Level, Tile
from solver_core.movement.collision import (
    ANY_KEY,
    BESIDE_WALL,
    BLOCKED,
    IN_PIT,
    SPIKES,
    CollisionMap,
    build_collision_map,
)
from solver_core.runtime.compiled import inlined

_TILES = tuple(Tile)
EMPTY, SOLID, SPIKE = (_TILES.index(tile) for tile in (Tile.EMPTY, Tile.SOLID, Tile.SPIKES))
TERRAIN, SENTRIES = range(2)
NO_CHANGE = -1

_EDIT = np.dtype([(name, np.int32) for name in ("layer", "row", "column", "old", "new")])


class EditableGrid(NamedTuple):
    """Grids have the rows and columns of `places.flags`. A tile is its position in `Tile`."""

    places: CollisionMap
    tiles: NDArray[np.uint8]
    """By layer, row and column."""
    bare: NDArray[np.int16]
    """The flags that owe nothing to tiles: edges, ceiling, pit and patrols."""
    stacks: NDArray[np.int16]
    """By doors opened and the tiles above, at and below the feet: the flags that they give."""
    sides: NDArray[np.int16]
    """By doors opened and a tile beside the feet: the flags that it gives."""
    options: NDArray[np.int32]
    """By layer, row and column: the indexes of up to two changes, and then `NO_CHANGE`."""
    edits: NDArray[np.void]
    """By change: its `_EDIT` record."""


def editable_grid_of(level: Level, character: Character, changes: Sequence[Change]) -> EditableGrid:
    places, sentries = build_collision_map(level, character), _sentries(level, character)
    stacks, sides = _samples(character)
    nothing = replace(level, rows=(Tile.EMPTY * level.width,) * level.height)
    bare = build_collision_map(nothing, character).flags[0] & ~stacks[0, EMPTY, EMPTY, EMPTY]
    layers = level, nothing.with_tiles(dict.fromkeys(sentries, Tile.SPIKES))
    places.flags[:] |= build_collision_map(layers[SENTRIES], character).flags[0] & SPIKES

    index_of = np.zeros(128, np.uint8)
    index_of[list(map(ord, _TILES))] = range(len(_TILES))
    tiles = np.full((len(layers), *bare.shape), EMPTY, np.uint8)
    for grid, layer in zip(tiles, layers, strict=True):
        letters = np.frombuffer("".join(layer.rows).encode("ascii"), np.uint8)
        grid[places.sky : -1, 1:-1] = index_of[letters].reshape(level.height, -1)

    options, edits = np.full((*tiles.shape, 2), NO_CHANGE, np.int32), np.zeros(len(changes), _EDIT)
    for index, ((x, y), tile, enemy) in enumerate(changes):
        if enemy < 0 or sentries.get((x, y)) == enemy:
            spot = TERRAIN if enemy < 0 else SENTRIES, y + places.sky, x + 1
            options[spot][int(options[spot][0] != NO_CHANGE)] = index
            edits[index] = *spot, tiles[spot], _TILES.index(tile)
    return EditableGrid(places, tiles, bare, stacks, sides, options, edits)


def _sentries(level: Level, character: Character) -> dict[Cell, int]:
    """By cell: the index of one enemy there that is as good as spikes."""
    return {
        enemy.at: index
        for index, enemy in enumerate(level.enemies)
        if not (enemy.span and enemy.speed) and (enemy.spiky or not character.stomp)
    }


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
    sample = build_collision_map(Level("sample", tuple(rows)), character)
    flags = sample.flags[:, sample.sky + 1 : -1 : 3, 2:-1:3].reshape(ANY_KEY + 1, *[count] * 3)
    return flags & ~BESIDE_WALL, flags[:, EMPTY, :, EMPTY] & BESIDE_WALL


@inlined
def paint(ground: EditableGrid, opened: int, change: int, made: bool) -> None:
    """Make a change or take it back, for a character that has opened these doors."""
    edit, tiles, stacks = ground.edits[np.uint64(change)], ground.tiles, ground.stacks
    tiles[edit["layer"], edit["row"], edit["column"]] = edit["new"] if made else edit["old"]
    # Unsigned indices spare numba its check for negative ones.
    doors, one = np.uint64(opened), np.uint64(1)
    for right, down in ((0, 0), (0, -1), (0, 1), (-1, 0), (1, 0)):
        y, x = np.uint64(edit["row"] + down), np.uint64(edit["column"] + right)
        if not ground.bare[y, x] & (BLOCKED | IN_PIT):
            head, feet, below = (
                tiles[TERRAIN, y - one, x],
                tiles[TERRAIN, y, x],
                tiles[TERRAIN, y + one, x],
            )
            flags = ground.bare[y, x] | stacks[doors, head, feet, below]
            head, feet = tiles[SENTRIES, y - one, x], tiles[SENTRIES, y, x]
            flags |= stacks[doors, head, feet, EMPTY] & SPIKES
            flags |= ground.sides[doors, tiles[TERRAIN, y, x - one]]
            flags |= ground.sides[doors, tiles[TERRAIN, y, x + one]]
            ground.places.flags[doors, y, x] = flags


@inlined
def blocks(ground: EditableGrid, opened: int, row: int, column: int) -> bool:
    tile = ground.tiles[TERRAIN, row, column]
    return bool(ground.stacks[opened, EMPTY, tile, EMPTY] & BLOCKED != 0)
