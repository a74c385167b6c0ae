"""The game's art for a level as it is now. What the art does not show is left to our own tiles."""

import threading
from collections.abc import Iterable
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from solver_core.formats.importer.merging import alignment, shifted_letters
from solver_core.formats.importer.objects import PICKUPS
from solver_core.formats.maps.shapes import view_of
from solver_core.game_art.art import GameArt
from solver_core.game_art.collage import Flags, Numbers, Pieces
from solver_core.game_art.sampling import CellSize, Pixels, packed
from solver_core.model import GROUND, Cell, Level, Rect, Tile
from solver_core.model.editing.shapes import bounds, overlap
from solver_core.tile_art import letters_of

_PART_PIXELS, _PART_CELLS = 512, 96
"""A large picture is drawn in squares no wider than this, which bounds the memory in use."""
_SMALLEST_OUTLINED = 6
_LIGHT, _DARK = packed(np.array([(255, 255, 255, 255), (43, 48, 64, 255)], np.uint8))


def _table(tiles: Iterable[str]) -> Flags:
    return np.isin(np.arange(256), [ord(tile) for tile in tiles])


_IS_PICKUP, _IS_GROUND = _table(PICKUPS), _table(GROUND)
_IS_TERRAIN = _table((*GROUND, Tile.PLATFORM))


class DrawnArt(NamedTuple):
    pixels: Pixels
    stand_ins: Flags
    """By row, the cells that need our own tile on top."""


class LevelArt:
    """Blocks are in the level's cells, and must lie inside it."""

    def __init__(self, game: GameArt, level: Level) -> None:
        self.game, self._size = game, (level.width, level.height)
        self.shift = alignment(game.level, level)
        """Where the art's corner is in the level, which may have been resized."""
        self._letters = letters_of(level)
        self._edited = self._letters != shifted_letters(game.level, self.shift, level)
        self._erased = self._pictures_erased()

    def draw(self, block: Rect, size: CellSize, *, bare: bool = False) -> DrawnArt:
        """`bare` has no background colour or outlines, and leaves movers where they are placed."""
        pixels = np.zeros((block.height, size[1], block.width, size[0]), np.uint32)
        stand_ins = np.zeros((block.height, block.width), bool)
        side = min(max(_PART_PIXELS // max(size), 1), _PART_CELLS)
        for y, x in product(range(0, block.height, side), range(0, block.width, side)):
            part = overlap(Rect(block.x + x, block.y + y, side, side), block) or block
            cells = pixels[y : y + side, :, x : x + side].swapaxes(1, 2)
            stand_ins[y : y + side, x : x + side] = self._draw_cells(part, cells, bare)
        return DrawnArt(pixels.reshape(block.height * size[1], -1), stand_ins)

    def draws_alike(self, other: "LevelArt", block: Rect) -> bool:
        """Whether both give the same picture of a block, in and around which their tiles agree."""
        if self.shift != other.shift:
            return False
        if self.game is other.game:
            return np.array_equal(self._erased_over(block), other._erased_over(block))
        return self._contents(block) == other._contents(block)

    def erased_around(self, cell: Cell) -> Rect:
        """The cell, with the whole of every picture that is gone from it."""
        blocks = self.game.collage.blocks[self._erased_over(Rect(*cell, 1, 1))]
        firsts = blocks[:, :2] + self.shift
        corners = np.vstack((firsts, firsts + blocks[:, 2:] - 1, cell))
        return Rect.spanning(corners.min(axis=0).tolist(), corners.max(axis=0).tolist())

    def _erased_over(self, block: Rect) -> Numbers:
        x, y, width, height = self.game.collage.blocks[self._erased].T
        left, top, across, down = self._in_art(block)
        near = (x < left + across) & (left < x + width) & (y < top + down) & (top < y + height)
        return self._erased.compress(near)

    def _contents(self, block: Rect) -> list[bytes]:
        parts, collage = [view_of(self._edited, block)], self.game.collage
        if seen := overlap(self._in_art(block), collage.area):
            x, y, owner = self._kept(seen, bare=False)
            parts += x, y, collage.homes[owner], collage.fingerprints[collage.kinds[owner]]
            parts.append(self.game.stands_for[owner])
        return [it.tobytes() for it in parts]

    def _in_art(self, block: Rect) -> Rect:
        return block._replace(x=block.x - self.shift[0], y=block.y - self.shift[1])

    def _kept(self, in_art: Rect, bare: bool) -> Pieces:
        pieces = self.game.collage.pieces_in(in_art)
        left_out = (self.game.is_colour if bare else self.game.costumes.worn)[pieces.owner]
        return pieces.where(~(left_out | self._is_erased[pieces.owner]))

    @cached_property
    def _is_erased(self) -> Flags:
        flags = np.zeros(len(self.game.stands_for), bool)
        flags[self._erased] = True
        return flags

    def _pictures_erased(self) -> Numbers:
        """The pictures of tiles that the level no longer has."""
        game, collage = self.game, self.game.collage
        y, x = np.nonzero(self._edited)
        x, y = x - self.shift[0], y - self.shift[1]
        inside = (x >= 0) & (x < game.level.width) & (y >= 0) & (y < game.level.height)
        x, y, owner = collage.pieces_at(x[inside], y[inside])
        was, shows = game.letters[y, x], game.stands_for[owner]
        home_x, home_y = collage.homes[owner].T
        at_home = (home_x == x) & (home_y == y)
        home_letters = game.letters[
            home_y.clip(0, game.level.height - 1), home_x.clip(0, game.level.width - 1)
        ]
        # A picture that overhangs its neighbour is not the neighbour's picture.
        spans = (collage.blocks[owner, 2:].max(axis=1) > 2) & ~_IS_PICKUP[was]
        own = (shows == was) & (at_home | spans | (home_letters != was))
        # Terrain that has no picture of its own is drawn by the scenery in its cell.
        cells = y * game.level.width + x
        scenic = _IS_TERRAIN[was] & ~np.isin(cells, cells[(shows == was) & game.is_visible[owner]])
        covered = at_home & np.where(shows, ~_IS_PICKUP[was], scenic & ~spans)
        now = self._letters[y + self.shift[1], x + self.shift[0]]
        return np.unique(owner[(own | covered) & (shows != now) & ~game.is_colour[owner]])

    def _draw_cells(self, block: Rect, cells: Pixels, bare: bool) -> Flags:
        """Fills `cells`, a picture for each cell, and returns the stand-ins."""
        game, size = self.game, (cells.shape[3], cells.shape[2])
        in_art = self._in_art(block)
        letters, edited = (view_of(it, block) for it in (self._letters, self._edited))
        needed: Flags = letters != ord(Tile.EMPTY)
        if not (seen := overlap(in_art, bounds(game.level))):
            return needed & (not bare)
        pieces = self._kept(seen, bare)
        drawn = game.collage.draw(pieces.where(~game.is_missing[pieces.owner]), seen, size)
        view_of(cells, seen, in_art[:2])[:] = drawn

        x, y, owner = Pieces(pieces.x - in_art.x, pieces.y - in_art.y, pieces.owner)

        def cells_with(chosen: Flags) -> Flags:
            found = np.zeros(letters.shape, bool)
            found[y[chosen], x[chosen]] = True
            return found

        visible = game.is_visible[owner] & ~game.is_colour[owner]
        needed &= edited | ~cells_with(visible & (game.stands_for[owner] == letters[y, x]))
        # Collision that lies under scenery is only outlined, or it would hide the game's terrain.
        outlined: Flags = needed & _IS_TERRAIN[letters] & ~edited & cells_with(visible)
        missing: Flags = cells_with(game.is_missing[owner])
        outlined &= ~missing
        if bare:
            return needed & missing
        if outlined.any() and min(size) >= _SMALLEST_OUTLINED:
            self._outline(block, cells, outlined)
        return needed & ~outlined

    def _outline(self, block: Rect, cells: Pixels, outlined: Flags) -> None:
        """Dashes along the open sides of the ground, and along the tops of platforms."""
        y, x = np.nonzero(outlined)
        is_ground = _IS_GROUND[self._letters[y + block.y, x + block.x]]
        for across, down in ((0, -1), (0, 1), (-1, 0), (1, 0)):
            beside = self._letters[
                (y + block.y + down).clip(0, self._size[1] - 1),
                (x + block.x + across).clip(0, self._size[0] - 1),
            ]
            is_open = np.where(is_ground, ~_IS_GROUND[beside], down < 0)
            lines = cells.swapaxes(2, 3) if across else cells
            length, width = lines.shape[3], lines.shape[2] // 40 + 1
            edge = slice(0, width) if across + down < 0 else slice(-width, None)
            dashes = np.where(np.arange(length) * 4 // length % 2, _LIGHT, _DARK)
            lines[y[is_open], x[is_open], edge] = dashes


@cached(LRUCache(4), lambda game, level: (game, level.rows), threading.Lock())
def level_art(game: GameArt, level: Level) -> LevelArt:
    """The latest few are kept: the open level, a preview, and a level in play."""
    return LevelArt(game, level)
