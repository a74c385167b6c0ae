"""Paints the tiles of a layer."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from solver_core.formats.importer.items import Item
from solver_core.formats.importer.objects import PICKUPS
from solver_core.formats.maps.correction import Correction
from solver_core.formats.maps.draft import OUTSIDE, Draft
from solver_core.formats.maps.meanings import ENEMIES, Meaning
from solver_core.formats.maps.shapes import Outline, Shape, clamped, view_of
from solver_core.formats.maps.source_map import OWN_CELL, Grid, MapObject, MapSymbol
from solver_core.model import Rect, Tile, limits
from solver_core.model.editing.shapes import overlap

_REACH = Rect(-limits.MAX_SIDE, -limits.MAX_SIDE, 2 * limits.MAX_SIDE, 2 * limits.MAX_SIDE)
"""Around a tile's own cell. No level is large enough to hold more of the tile."""
_PLACED = ENEMIES | {
    Meaning.START,
    Meaning.SHOOTER,
    Meaning.ENEMY_STOP,
    Meaning.CHECKPOINT,
    Meaning.SPRING,
}


def paint_grid(draft: Draft, grid: Grid, resolved: Sequence[Correction]) -> list[Item]:
    """Given each symbol's meaning. What is more than a tile is returned, to be placed later."""
    meanings = [it.meaning for it in resolved]
    footprints = [_footprint(*it) for it in zip(grid.outlines, meanings, strict=False)]
    footprints = footprints or [[OWN_CELL]] * len(meanings)
    tiles = list(map(_tile, resolved, grid.symbols))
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
    return _items(grid, resolved, footprints)


def _tile(correction: Correction, symbol: MapSymbol) -> Tile:
    meaning, settings = correction
    if meaning is Meaning.SHOOTER or (
        symbol.collides and meaning is symbol.guess is Meaning.ENEMY_STOP
    ):
        return Tile.SOLID
    return Tile.EMPTY if settings.route else meaning.tile or Tile.EMPTY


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
    lost = int((letters != ord(Tile.EMPTY)).sum())
    if block := overlap(grid.area, draft.bounds):
        inside = view_of(letters, block, grid.corner)
        draft.paint(block, inside)
        lost -= int((inside != ord(Tile.EMPTY)).sum())
    return lost


def _items(
    grid: Grid, resolved: Sequence[Correction], footprints: Sequence[list[Rect]]
) -> list[Item]:
    def holding(test: Callable[[Correction], object]) -> NDArray[np.bool_]:
        found: NDArray[np.bool_] = np.array([*map(bool, map(test, resolved)), False])[grid.cells]
        return found

    enemies = int(holding(lambda it: it.meaning in (*ENEMIES, Meaning.SHOOTER)).sum())
    limits.require_at_most(enemies, limits.MAX_ENEMIES, "enemies in a level")
    lifts = holding(lambda it: it.meaning is Meaning.MOVING_PLATFORM and it.settings.route)
    wanted = holding(lambda it: it.meaning in _PLACED or it.settings.route)
    wanted[:, 1:] &= ~(lifts[:, 1:] & lifts[:, :-1])  # A row of tiles is one lift.
    items = []
    for x, y in np.argwhere(wanted.T).tolist():
        index = int(grid.cells[y, x])
        blocks = [
            it._replace(x=grid.corner[0] + x + it.x, y=grid.corner[1] + y + it.y)
            for it in footprints[index]
        ]
        width = int(np.argmin(np.append(lifts[y, x:], False))) if lifts[y, x] else 1
        for block in blocks[:1]:
            obj = MapObject(grid.symbols[index], Shape.box(block.x, block.y, width, 1), sprite=True)
            items.append(
                Item(obj, *resolved[index], cells=[c for it in blocks for c in it.cells()])
            )
    return items
