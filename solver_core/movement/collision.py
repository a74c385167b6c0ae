"""What each cell and each place of a level means to one character, as bit flags.

Each flag of a cell applies to bodies in one position: over the cell, with a foot in it, above it
or beside it. The flags of a place are all those that the cells around the body give it.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.model import KEYS, TILES, Character, Level, Mover, Tile
from solver_core.movement.body import Body
from solver_core.movement.legs import WHOLE_LEVEL, Leg
from solver_core.movement.movers import covered_cells
from solver_core.runtime.compiled import inlined, kernel

# From any cell of the body. The three lowest bits are keys, as in a state.
ANY_KEY = (1 << len(KEYS)) - 1
BLOCKED = 1 << 3
GOAL = 1 << 4
HARMFUL = 1 << 5
HEART = 1 << 6
PATROLLED = 1 << 7
"""Some enemy passes here."""
STOMPABLE = 1 << 8
"""Some enemy that is not spiky passes here."""
TOUCH_PORTAL = 1 << 9
DOORWAY = 1 << 10
FROM_BODY = 0xFFF

# From the feet.
AFLOAT = 1 << 12
IN_PIT = 1 << 13
IN_SLOPE = 1 << 14
FROM_FEET = 0xF << 12

# From the cells below the feet.
ON_FLOOR = 1 << 16
ON_SPRING = 1 << 17
NO_WAY_DOWN = 1 << 18
DROPS_THROUGH = 1 << 19
ON_SLOPE = 1 << 20
OVER_LIFT = 1 << 21
"""Some lift passes below."""
FROM_BELOW = 0xFF << 16

# From the cells left and right of the feet.
BESIDE_WALL = FROM_SIDE = 1 << 24

WENT_THROUGH = 1 << 25
"""Of a move, not of a place: it has just gone through a portal."""

SUPPORTED = AFLOAT | ON_FLOOR
"""By the tiles alone."""

_OWN_FLAGS = {
    Tile.SPRING: ON_SPRING,
    Tile.HEART: HEART,
    Tile.GOAL: GOAL,
    Tile.SLOPE: IN_SLOPE | ON_SLOPE,
}
"""Of the tiles that have a rule of their own, beyond what the tile table says."""

SKY = 9
"""From this many rows above the level upward, all places are alike: no enemy is as tall."""
TOP, SIDE = SKY + 6, 6
"""The margins of the grids, which have room for the largest body."""

Flags = NDArray[np.int32]


class CollisionMap(NamedTuple):
    """The grids are by keys held & `keys`, by row + `TOP` and by column + `SIDE`."""

    cells: Flags
    places: Flags | None
    """None works a place's flags out whenever they are needed, so that cells can change."""
    keys: int
    """The keys that make a difference in this level, as bits."""
    anywhere: int
    """The flags that some cell has."""


def build_collision_map(level: Level, character: Character, leg: Leg = WHOLE_LEVEL) -> CollisionMap:
    letters, shared, keys = _shared_cells(level)
    keys |= leg.ends.key_bits if leg.ends else 0
    cells = np.zeros((keys + 1, *shared.shape), np.int32)
    for held in _subsets(keys):
        cells[held] = shared
        cells[held, TOP:-2, SIDE:-SIDE] |= tile_flags(character, held).take(letters)
        if checkpoint := leg.ends:
            (x, y), has_keys = checkpoint.at, not checkpoint.key_bits & ~held
            cells[held] &= ~GOAL
            cells[held, y + TOP, x + SIDE] |= GOAL * has_keys
    return CollisionMap(cells, None, keys, int(np.bitwise_or.reduce(cells[0], None)))


def precomputed(collision: CollisionMap, body: Body) -> CollisionMap:
    """The same map with the flags of every place worked out once, which is faster to read."""
    places = np.zeros_like(collision.cells)
    for held in _subsets(collision.keys):
        _fill_places(collision.cells[held], body, places[held])
    return collision._replace(places=places)


@lru_cache(maxsize=256)
def tile_flags(character: Character, keys: int) -> Flags:
    """The flags of a cell, by the code of its tile's letter."""
    table = np.zeros(128, np.int32)
    for tile, kind in TILES.items():
        way_down = DROPS_THROUGH if kind.lets_drop(character) else NO_WAY_DOWN
        table[ord(tile)] = (
            kind.is_solid(character, keys) * (BLOCKED | BESIDE_WALL * character.wall_jump)
            | kind.is_floor(keys) * (ON_FLOOR | way_down)
            | kind.harms(character) * HARMFUL
            | kind.floats(character) * AFLOAT
            | kind.pickup * kind.key
            | _OWN_FLAGS.get(tile, 0)
        )
    return table


@inlined
def flags_at(collision: CollisionMap, body: Body, keys: int, x: int, y: int) -> int:
    """The flags of the place (x, y) for a character that holds `keys`."""
    layer, row = keys & collision.keys, max(y, -SKY) + TOP
    return _look_up(collision.cells, collision.places, body, layer, row, x + SIDE)


@inlined
def flags_given(body: Body, right: int, down: int) -> int:
    """Which of a cell's flags count for a body, by where the cell is from the body's place."""
    if not 0 <= right < body.width:
        return FROM_SIDE if down == 0 and -1 <= right <= body.width else 0
    if down == 0:
        return FROM_BODY | FROM_FEET
    return FROM_BELOW if down == 1 else FROM_BODY if -body.height < down < 0 else 0


@inlined
def _look_up(
    cells: Flags, places: Flags | None, body: Body, layer: int, row: int, column: int
) -> int:
    # numba drops the branch that an argument's type rules out.
    if places is None:
        return _combine(cells[layer], body, row, column)
    # Unsigned indices spare numba its check for negative ones.
    return int(places[np.uint64(layer), np.uint64(row), np.uint64(column)])


@inlined
def _combine(cells: Flags, body: Body, row: int, column: int) -> int:
    feet, below = cells[np.uint64(row)], cells[np.uint64(row + 1)]
    flags = (feet[np.uint64(column - 1)] | feet[np.uint64(column + body.width)]) & FROM_SIDE
    for x in range(column, column + body.width):
        flags |= feet[np.uint64(x)] & (FROM_BODY | FROM_FEET) | below[np.uint64(x)] & FROM_BELOW
        for up in range(1, body.height):
            flags |= cells[np.uint64(row - up), np.uint64(x)] & FROM_BODY
    return int(flags)


@kernel
def _fill_places(cells: Flags, body: Body, places: Flags) -> None:
    for row in range(TOP - SKY, len(cells) - 1):
        for column in range(SIDE - 1, cells.shape[1] - SIDE + 1):
            places[np.uint64(row), np.uint64(column)] = _combine(cells, body, row, column)


@lru_cache(maxsize=4)
def _shared_cells(level: Level) -> tuple[NDArray[np.uint8], Flags, int]:
    """The codes of the letters, the flags that are the same for everyone, and the doors' keys."""
    text = "".join(level.rows)
    letters = np.frombuffer(text.encode("ascii"), np.uint8).reshape(level.height, -1)
    cells = np.zeros((TOP + level.height + 2, level.width + 2 * SIDE), np.int32)
    cells[:, :SIDE] = cells[:, -SIDE:] = BLOCKED
    cells[:TOP] |= BLOCKED * level.ceiling
    cells[-2] |= IN_PIT
    for tile, kind in TILES.items():
        if kind.top_is_floor and tile in text:
            tops = letters == ord(tile)
            tops[1:] &= letters[:-1] != ord(tile)
            cells[TOP:-2, SIDE:-SIDE][tops] |= ON_FLOOR
    enemies = [PATROLLED | (0 if enemy.spiky else STOMPABLE) for enemy in level.enemies]
    _mark_routes(level.enemies, enemies, cells)
    _mark_routes(level.lifts, [OVER_LIFT] * len(level.lifts), cells)
    for portal in level.portals:
        cells[portal.at[1] + TOP, portal.at[0] + SIDE] |= TOUCH_PORTAL if portal.touch else DOORWAY
    doors = sum(kind.key for tile, kind in TILES.items() if kind.solid and tile in text)
    return letters, cells, doors


def _mark_routes(movers: Sequence[Mover], flags: list[int], cells: Flags) -> None:
    """Add each mover's flags to the cells that it ever covers."""
    for kind in set(flags):
        covered = [covered_cells(it) for it, own in zip(movers, flags, strict=True) if own == kind]
        x, y = np.concatenate(covered).T
        cells[y + TOP, np.minimum(x + SIDE, cells.shape[1] - 1)] |= kind


def _subsets(keys: int) -> list[int]:
    return [held for held in range(keys + 1) if held & keys == held]
