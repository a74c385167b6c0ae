"""Paints the objects that become tiles."""

from dataclasses import replace

from solver_core.formats.importer.items import Item
from solver_core.formats.maps.draft import OUTSIDE, Draft
from solver_core.formats.maps.properties import in_cells, number_of
from solver_core.formats.maps.shapes import SLACK, Outline, Shape, clamped
from solver_core.formats.maps.source_map import MapObject
from solver_core.formats.maps.transform import Transform
from solver_core.model import FLOORS, GROUND, Rect, Tile
from solver_core.model.tiles import tiles_where

PICKUPS = tiles_where(lambda kind: kind.pickup)
FITTED = (Tile.SPIKES, Tile.GOAL)
"""Areas that designers draw loosely over the terrain, and that must not replace it."""
TERRAIN = (*GROUND, Tile.PLATFORM)


def paint_object(draft: Draft, item: Item, tile: Tile, cell_pixels: float) -> None:
    obj = item.obj
    outline = _outline(item, tile, cell_pixels)
    blocks = outline.blocks(draft.bounds)
    if _is_on_surface(draft, obj, tile, blocks):
        blocks = [block._replace(y=block.y - 1) for block in blocks]
    if tile is Tile.GOAL and not blocks:
        blocks = [clamped(outline.frame.frame(), draft.bounds)]
        draft.note("goals beyond the edge were moved onto it", item.label)
    if not blocks:
        draft.note(OUTSIDE, item.label)
    elif tile in PICKUPS and all(draft.hides(it, tile) for block in blocks for it in block.cells()):
        note = draft.note if tile is Tile.COIN else draft.warn
        note("left out, being inside another tile", item.label)
    if tile is Tile.PLATFORM and not outline.sloped:
        blocks = [block._replace(height=1) for block in blocks]
    elif tile is Tile.SPRING:
        # Its picture is mostly air, and a tall spring would be a wall.
        blocks = [Rect(it.x, it.y + it.height - 1, it.width, 1) for it in blocks]
        item.cells = [cell for block in blocks for cell in block.cells()]
    item.painted = blocks
    if tile in (Tile.SOLID, Tile.SLOPE):
        _paint_ground(draft, item, outline, blocks, tile)
    elif tile not in FITTED or not sum(draft.paint_around_walls(it, tile) for it in blocks):
        # A hazard or a goal that lies wholly inside the terrain is meant to replace it.
        for block in blocks:
            draft.paint(block, ord(tile))


def _outline(item: Item, tile: Tile, cell_pixels: float) -> Outline:
    obj, shape = item.obj, item.obj.shape
    if tile in PICKUPS and obj.sprite:
        return Outline(Shape.box(*shape.centre, 1, 1))
    if tile is Tile.PLATFORM and not shape.closed and not shape.sloped:
        # A line drawn by hand may be just above the top of its row.
        return obj.outline.transformed(Transform().moved(0, 0.5))
    if tile is Tile.LADDER and (length := number_of(obj.properties, "length")):
        down = max(in_cells(length, cell_pixels), shape.size[1])
        return replace(obj.outline, frame=Shape.box(shape.centre[0], shape.bounds[1], 1, down))
    return obj.outline


def _paint_ground(
    draft: Draft, item: Item, outline: Outline, blocks: list[Rect], tile: Tile
) -> None:
    """The top cells under its slanting edges are slopes."""
    for block in blocks:
        draft.paint(block, ord(Tile.SOLID))
    ramps = [] if item.corrected and tile is Tile.SOLID else outline.ramps
    if tile is Tile.SLOPE and not ramps:
        ramps = [(0, draft.width)]
    for block in blocks if ramps else ():
        for x in range(block.x, block.x + block.width):
            is_top = draft.tile((x, block.y)) == Tile.SOLID and not draft.is_wall((x, block.y - 1))
            # A gentle slope's first whole cell may lie just past the end of its edge.
            if is_top and any(left - 1 < x + 0.5 < right + 1 for left, right in ramps):
                draft.letters[block.y, x] = ord(Tile.SLOPE)
    if outline.sloped and not ramps:
        draft.note("steep slopes and curves became steps", item.label)


def _is_on_surface(draft: Draft, obj: MapObject, tile: Tile, blocks: list[Rect]) -> bool:
    """Whether a point, a line or an item fell into the floor that it was put on top of."""
    _, top, _, bottom = obj.shape.bounds
    if not blocks or tile in TERRAIN or any(it.height > 1 for it in blocks):
        return False
    # An item is placed by its middle, which may be on the floor though its top is well above it.
    level = top if tile in PICKUPS and top < blocks[0].y else bottom
    return all(
        level <= y + SLACK and draft.tile((x, y)) in FLOORS and draft.can_stand((x, y - 1))
        for block in blocks
        for x, y in block.cells()
    )
