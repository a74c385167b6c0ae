"""Paints the tiles of a layer."""

from collections.abc import Sequence

import numpy as np

from solver_core.formats.importer.actors import OUTSIDE
from solver_core.formats.importer.items import Item
from solver_core.formats.importer.objects import PICKUPS
from solver_core.formats.maps.correction import Correction
from solver_core.formats.maps.draft import Draft
from solver_core.formats.maps.meanings import ENEMIES, Meaning
from solver_core.formats.maps.shapes import Outline, Shape, clamped
from solver_core.formats.maps.source_map import OWN_CELL, Grid, MapObject
from solver_core.model import Rect, Tile, limits
from solver_core.model.editing.shapes import overlap

_REACH = Rect(-limits.MAX_SIDE, -limits.MAX_SIDE, 2 * limits.MAX_SIDE, 2 * limits.MAX_SIDE)
"""Around a tile's own cell. No level is large enough to hold more of the tile."""


def paint_grid(draft: Draft, grid: Grid, resolved: Sequence[Correction]) -> list[Item]:
    """Given each symbol's meaning. Starts and enemies are returned, to be placed later."""
    meanings = [it.meaning for it in resolved]
    footprints = [_footprint(*it) for it in zip(grid.outlines, meanings, strict=False)]
    footprints = footprints or [[OWN_CELL]] * len(meanings)
    tiles = [meaning.tile or Tile.EMPTY for meaning in meanings]
    plain = [it == [OWN_CELL] for it in footprints]
    lost = 0
    # Large tiles go first, so that a tile that was placed on top of one still counts.
    for tile in dict.fromkeys(it for it, fits in zip(tiles, plain, strict=True) if not fits):
        if tile is not Tile.EMPTY:
            chosen = zip(footprints, tiles, plain, strict=True)
            edges = grid.placed([found * (it is tile and not fits) for found, it, fits in chosen])
            lost += draft.paint_all(edges, tile)
    own = [it if fits else Tile.EMPTY for it, fits in zip(tiles, plain, strict=True)]
    if lost := lost + _paint_own_cells(draft, grid, own):
        draft.note(OUTSIDE, "tiles", lost)
    return _actors(grid, meanings, footprints)


def _footprint(outline: Outline, meaning: Meaning) -> list[Rect]:
    """The cells that a tile affects, relative to its own."""
    if meaning.tile in (None, Tile.EMPTY, *PICKUPS):
        return [clamped(OWN_CELL, outline.frame.frame())]
    blocks = outline.blocks(_REACH)
    return [it._replace(height=1) for it in blocks] if meaning.tile is Tile.PLATFORM else blocks


def _paint_own_cells(draft: Draft, grid: Grid, tiles: Sequence[Tile]) -> int:
    """Returns how many tiles lie outside the level."""
    # The entry after the last serves the cells that hold -1.
    letters = np.array([*map(ord, tiles), ord(Tile.EMPTY)], np.uint8)[grid.cells]
    (left, top), (height, width) = grid.corner, grid.cells.shape
    lost = int((letters != ord(Tile.EMPTY)).sum())
    if block := overlap(Rect(left, top, width, height), draft.bounds):
        inside = letters[block.y - top :, block.x - left :][: block.height, : block.width]
        draft.paint(block, inside)
        lost -= int((inside != ord(Tile.EMPTY)).sum())
    return lost


def _actors(
    grid: Grid, meanings: Sequence[Meaning], footprints: Sequence[list[Rect]]
) -> list[Item]:
    is_enemy = np.array([it in ENEMIES for it in meanings] + [False])[grid.cells]
    is_start = np.array([it is Meaning.START for it in meanings] + [False])[grid.cells]
    limits.require_at_most(int(is_enemy.sum()), limits.MAX_ENEMIES, "enemies in a level")
    actors = []
    for x, y in np.argwhere((is_enemy | is_start).T).tolist():
        index = int(grid.cells[y, x])
        [shift] = footprints[index]
        shape = Shape.box(grid.corner[0] + x + shift.x, grid.corner[1] + y + shift.y, 1, 1)
        actors.append(Item(MapObject(grid.symbols[index], shape), meanings[index]))
    return actors
