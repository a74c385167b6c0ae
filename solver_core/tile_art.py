"""Chooses the art of tiles, so that edges join, and of movers, for the window and reports."""

from collections.abc import Iterator
from enum import IntFlag
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.model import DOORS, GROUND, Enemy, Level, Mover, Rect, Tile


class Side(IntFlag):
    UP = 1
    DOWN = 2
    LEFT = 4
    RIGHT = 8
    UP_LEFT = 16
    UP_RIGHT = 32


class ArtLayer(NamedTuple):
    """One file of `resources/tiles/`, placed in a cell."""

    name: str
    mirror: bool = False
    turns: int = 0
    """Quarter turns clockwise."""
    erase: bool = False


class Sprite(NamedTuple):
    """One file of `resources/sprites/`, stretched over a block of cells."""

    name: str
    cells: Rect
    """Relative to the mover's position, which is its bottom left cell."""


_OFFSETS = {
    Side.UP: (0, -1),
    Side.DOWN: (0, 1),
    Side.LEFT: (-1, 0),
    Side.RIGHT: (1, 0),
    Side.UP_LEFT: (-1, -1),
    Side.UP_RIGHT: (1, -1),
}
_BLOCKS = (*GROUND, *DOORS)
"""Tiles that platforms and spikes attach to."""
_STRAIGHT = (Side.UP, Side.DOWN, Side.LEFT, Side.RIGHT)
_JOINS: dict[Tile, tuple[tuple[Tile, ...], tuple[Side, ...]]] = {
    Tile.SOLID: ((Tile.SOLID, Tile.SLOPE), tuple(Side)),
    Tile.SLOPE: (_BLOCKS, _STRAIGHT),
    Tile.WATER: ((Tile.WATER, *_BLOCKS), (Side.UP,)),
    Tile.PLATFORM: ((Tile.PLATFORM, *_BLOCKS), (Side.LEFT, Side.RIGHT)),
    Tile.LADDER: ((Tile.LADDER,), (Side.UP,)),
    Tile.SPIKES: ((Tile.PLATFORM, *_BLOCKS), _STRAIGHT),
    Tile.GOAL: ((Tile.GOAL,), (Side.UP, Side.DOWN)),
}
"""What each tile joins, and on which sides."""
_EARTHS = ("solid", "solid_plain", "solid_pebbles", "solid_plain")


def letters_of(level: Level) -> NDArray[np.uint8]:
    """The code of each tile's letter."""
    return np.frombuffer("".join(level.rows).encode("ascii"), np.uint8).reshape(level.height, -1)


def pieces(level: Level, cells: Rect, only: NDArray[np.bool_] | None = None) -> NDArray[np.uint16]:
    """A code for each cell, by row: the tile's letter, then 2 bits of variety and 6 of `Side`.

    Cells that `only` leaves out get the code of an empty cell.
    """
    letters = _with_border(level, cells)
    inner = letters[1:-1, 1:-1]
    first = inner * np.uint16(256)
    codes: NDArray[np.uint16] = first | _variety(cells) * (inner == ord(Tile.SOLID)) << 6
    for side, (dx, dy) in _OFFSETS.items():
        beside = letters[1 + dy : 1 + dy + cells.height, 1 + dx : 1 + dx + cells.width]
        codes |= _joined_on(side).take(first | beside)
    if only is not None:
        codes[~only] = ord(Tile.EMPTY) * 256
    return codes


def layers(code: int) -> tuple[ArtLayer, ...]:
    """The art of one of the codes from `pieces`, from the bottom up."""
    tile, joined = Tile(chr(code >> 8)), Side(code & 63)
    match tile:
        case Tile.SOLID:
            return (ArtLayer(_EARTHS[code >> 6 & 3]), *_earth_edges(joined))
        case Tile.SLOPE:
            return _slope(joined)
        case Tile.WATER if Side.UP not in joined:
            return (ArtLayer("water_surface"),)
        case Tile.PLATFORM:
            return (ArtLayer("platform"), *_platform_ends(joined))
        case Tile.LADDER if Side.UP not in joined:
            return ArtLayer("ladder"), ArtLayer("ladder_top")
        case Tile.SPIKES:
            for turns, side in ((0, Side.DOWN), (2, Side.UP), (1, Side.LEFT), (3, Side.RIGHT)):
                if side in joined:
                    return (ArtLayer("spikes", turns=turns),)
            return (ArtLayer("spikes_loose"),)
        case Tile.GOAL if joined:
            pole = ArtLayer("goal_pole" if Side.UP in joined else "goal_top")
            return (pole,) if Side.DOWN in joined else (pole, ArtLayer("goal_foot"))
    return (ArtLayer(tile.art),)


def mover_sprites(level: Level, mover: Mover) -> list[Sprite]:
    """A long mover is a row or a column of sprites, so that none is stretched far."""
    width, height = mover.size
    if not isinstance(mover, Enemy):
        names = ["lift_left", *["lift_middle"] * (width - 2), "lift_right"]
        return [
            Sprite(name if width > 1 else "lift", Rect(x, 0, 1, 1))
            for x, name in enumerate(names[:width])
        ]
    name, side = enemy_sprite(level, mover), min(width, height)
    across = width if name == "timed_spikes" else width // side
    down = 1 if name == "timed_spikes" or height <= 2 * side else height // side
    return [
        Sprite(name, Rect(x, y + 1 - height, columns, rows))
        for x, columns in _shares(width, across)
        for y, rows in _shares(height, down)
    ]


def enemy_sprite(level: Level, enemy: Enemy) -> str:
    if enemy.repeat == "restart" and enemy.span:
        return "shot"
    if enemy.spiky and enemy.repeat != "bounce":
        return "saw" if enemy.repeat == "loop" else "timed_spikes"
    return level.kind_of(enemy)


@cache
def _joined_on(side: Side) -> NDArray[np.uint8]:
    """By a tile's letter × 256 + that of its neighbour on `side`: `side` if they join, or 0."""
    table = np.zeros((128, 256), np.uint8)
    for tile, (partners, sides) in _JOINS.items():
        table[ord(tile), list(map(ord, partners))] = side if side in sides else 0
    return table


def _shares(length: int, count: int) -> list[tuple[int, int]]:
    """The start and length of each of `count` nearly equal parts."""
    cuts = (length * part // count for part in range(count + 1))
    return [(start, end - start) for start, end in pairwise(cuts)]


def _earth_edges(joined: Side) -> Iterator[ArtLayer]:
    top, bottom = Side.UP not in joined, Side.DOWN not in joined
    bare = [side is Side.RIGHT for side in (Side.LEFT, Side.RIGHT) if side not in joined]
    if bottom:
        yield ArtLayer("solid_bottom")
    for right in bare:
        yield ArtLayer("solid_side", right)
    if top:
        yield ArtLayer("solid_top")
    for right in bare:
        if top:
            yield ArtLayer("solid_top_corner", right)
            yield ArtLayer("corner_cut", right, erase=True)
        if bottom:
            yield ArtLayer("solid_bottom_corner", right)
            yield ArtLayer("corner_cut", not right, turns=2, erase=True)
    for side, corner in ((Side.LEFT, Side.UP_LEFT), (Side.RIGHT, Side.UP_RIGHT)):
        if not top and side in joined and corner not in joined:
            yield ArtLayer("solid_inner_corner", side is Side.RIGHT)


def _slope(joined: Side) -> tuple[ArtLayer, ...]:
    """It rises towards the ground beside it. With ground on both sides it is level."""
    left, right = Side.LEFT in joined, Side.RIGHT in joined
    if left and right:
        top = () if Side.UP in joined else (ArtLayer("solid_top"),)
        return ArtLayer("slope_level"), *top
    if not (left or right) and Side.DOWN in joined:
        return (ArtLayer("slope_peak"),)
    return (ArtLayer("slope", mirror=left),)


def _platform_ends(joined: Side) -> Iterator[ArtLayer]:
    for side in (Side.LEFT, Side.RIGHT):
        if side not in joined:
            yield ArtLayer("platform_cut", side is Side.RIGHT, erase=True)
            yield ArtLayer("platform_end", side is Side.RIGHT)


def _with_border(level: Level, cells: Rect) -> NDArray[np.uint8]:
    """The letters of `cells` and of one more cell all round. Earth continues past the edges."""
    left, right = cells.x - 1, cells.x + cells.width + 1
    top, bottom = cells.y - 1, cells.y + cells.height + 1
    rows = [level.rows[min(max(y, 0), level.height - 1)] for y in range(top, bottom)]
    before, after = left < 0, right > level.width
    text = "".join([row[0] * before + row[max(left, 0) : right] + row[-1] * after for row in rows])
    letters = np.frombuffer(bytearray(text, "ascii"), np.uint8).reshape(len(rows), -1)
    if top < 0:
        letters[0] = ord(Tile.SOLID if level.ceiling else Tile.EMPTY)
    if bottom > level.height:
        # Spikes along the bottom row stand up, and a flagpole there gets its foot.
        last = letters[-1]
        last[last == ord(Tile.SPIKES)] = ord(Tile.BRICK)
        last[last == ord(Tile.GOAL)] = ord(Tile.EMPTY)
    return letters


def _variety(cells: Rect) -> NDArray[np.uint8]:
    """A hash of each cell's position, from 0 to 3, so that earth looks varied but stable."""
    xs = np.arange(cells.x, cells.x + cells.width, dtype=np.uint32)
    ys = np.arange(cells.y, cells.y + cells.height, dtype=np.uint32)[:, None]
    mixed = (xs * np.uint32(0x9E3779B1) ^ ys * np.uint32(0x85EBCA6B)) * np.uint32(0xC2B2AE35)
    return (mixed >> 30).astype(np.uint8)
