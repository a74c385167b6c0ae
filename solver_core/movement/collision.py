"""What each place of a level means to one character's body, surveyed once as bit flags."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.model import DOORS, KEYS, Character, Level, Tile
from solver_core.movement.arcs import SPRING_ARC
from solver_core.runtime.compiled import inlined

# What a body cell touches. The three lowest bits are keys, as in a state.
ANY_KEY = 7
GOAL = 1 << 3
SPIKES = 1 << 4
HEART = 1 << 5
PATROLLED = 1 << 6
"""Some enemy passes here."""
STOMPABLE = 1 << 7
"""Some enemy that is not spiky passes here."""
_TOUCHES = (1 << 8) - 1

# What the place is to the whole body.
BLOCKED = 1 << 8
SUPPORTED = 1 << 9
CLIMBS_UP = 1 << 10
STEPS_DOWN = 1 << 11
OVER_SPRING = 1 << 12
BESIDE_WALL = 1 << 13
IN_PIT = 1 << 14

# A lone cell uses three of those bits for what it is to the place above it.
_FLOOR, _LADDER = SUPPORTED, CLIMBS_UP


class CollisionMap(NamedTuple):
    flags: NDArray[np.int16]
    """By doors opened, row + `sky` and column + 1. The last row is the pit."""
    sky: int
    doors: int
    """The keys that have a door in this level, as bits."""


@inlined
def look(places: CollisionMap, keys: int, x: int, y: int) -> int:
    """The flags of the place (x, y) for a character that holds `keys`."""
    # Unsigned indices spare numba its check for negative ones.
    opened, row = np.uint64(keys & places.doors), np.uint64(y + places.sky)
    return int(places.flags[opened, row, np.uint64(x + 1)])


def build_collision_map(level: Level, character: Character) -> CollisionMap:
    text = "".join(level.rows)
    doors = sum(1 << bit for bit, door in enumerate(DOORS) if door in text)
    jump = character.jump_height
    sky = max(jump, sum(SPRING_ARC)) + jump * character.air_jumps + 3

    letters = np.full((sky + level.height + 1, level.width + 2), ord(Tile.EMPTY), np.uint8)
    grid = np.s_[sky:-1, 1:-1]
    letters[grid] = np.frombuffer(text.encode("ascii"), np.uint8).reshape(level.height, -1)
    patrols = np.zeros(letters.shape, np.int16)
    _mark_patrols(level, patrols[grid])

    flags = np.zeros((doors + 1, *letters.shape), np.int16)
    for opened in range(doors + 1):
        if opened & doors == opened:
            cells = _legend(character, opened).take(letters) | patrols
            _survey_layer(cells, character, flags[opened])
    flags[:, :, 0] = flags[:, :, -1] = BLOCKED
    if level.ceiling:
        flags[:, : sky + character.height - 1] = BLOCKED
    flags[:, -1] = IN_PIT
    return CollisionMap(flags, sky, doors)


def _mark_patrols(level: Level, grid: NDArray[np.int16]) -> None:
    for enemy in level.enemies:
        ends = (enemy.at, enemy.to if enemy.speed else enemy.at)
        (left, top), (right, bottom) = sorted(ends)
        grid[top : bottom + 1, left : right + 1] |= PATROLLED | (0 if enemy.spiky else STOMPABLE)


@lru_cache(maxsize=256)
def _legend(character: Character, opened: int) -> NDArray[np.int16]:
    """The flags of a lone cell, by the code of its letter."""
    solid = BLOCKED | _FLOOR
    meanings = {
        Tile.SOLID: solid,
        Tile.BRICK: _FLOOR if character.smash else solid,
        Tile.PLATFORM: _FLOOR,
        Tile.LADDER: _LADDER,
        Tile.SPRING: solid | OVER_SPRING,
        Tile.SPIKES: SPIKES,
        Tile.HEART: HEART,
        Tile.GOAL: GOAL,
        **{key: 1 << bit for bit, key in enumerate(KEYS)},
        **{door: solid for bit, door in enumerate(DOORS) if not opened >> bit & 1},
    }
    lets_down = {Tile.PLATFORM: character.drop_through, Tile.BRICK: False}
    legend = np.zeros(128, np.int16)
    for tile in Tile:
        down = STEPS_DOWN if lets_down.get(tile, character.climb) else 0
        legend[ord(tile)] = meanings.get(tile, 0) | down
    return legend


def _survey_layer(cells: NDArray[np.int16], character: Character, out: NDArray[np.int16]) -> None:
    """Fill `out` with the flags of every place, from the flags of the cells around it."""
    head, feet, below = cells[:-2], cells[1:-1], cells[2:]
    place = out[1:-1]
    place |= (feet | head if character.height == 2 else feet) & (_TOUCHES | BLOCKED)
    place |= below & (_FLOOR | STEPS_DOWN | OVER_SPRING)
    place[below & ~feet & _LADDER != 0] |= SUPPORTED
    if character.climb:
        place[feet & _LADDER != 0] |= SUPPORTED | CLIMBS_UP
    if character.wall_jump:
        place[:, 1:-1][(feet[:, :-2] | feet[:, 2:]) & BLOCKED != 0] |= BESIDE_WALL
