"""Paints objects and entities, and approximates those that move."""

from collections.abc import Iterator
from dataclasses import replace

from solver_core.formats.importer.actors import OUTSIDE
from solver_core.formats.importer.items import Item
from solver_core.formats.maps.draft import Draft
from solver_core.formats.maps.meanings import FLOOR_MEANINGS, Meaning
from solver_core.formats.maps.shapes import SLACK, Outline, Shape, clamped
from solver_core.formats.maps.source_map import MapObject
from solver_core.model import FLOORS, GROUND, HAZARDS, Rect, Tile
from solver_core.model.tiles import tiles_where

PICKUPS = tiles_where(lambda kind: kind.pickup)
FITTED = (*HAZARDS, Tile.GOAL)
"""Areas that designers draw loosely over the terrain, and that must not replace it."""
TERRAIN = (*GROUND, Tile.PLATFORM)
_LIFT_STOPS = 2
"""Rows between the platforms that stand in for a lift: few enough for any starter character."""


def paint_object(draft: Draft, item: Item) -> list[Item]:
    """Paints the object. A start or an enemy is returned, to be placed on the finished terrain."""
    obj, meaning = item.obj, item.meaning
    if meaning is Meaning.MOVING_HAZARD:
        if tracked := _on_track(obj):
            draft.note("moving hazards became spiky enemies", obj.symbol.label)
            return [replace(item, obj=tracked)]
        draft.note("moving hazards with no track became spikes", obj.symbol.label)
    tile = meaning.tile
    if tile is None:
        return [item]
    if tile is Tile.EMPTY:
        return []
    outline = obj.outline
    if obj.sprite and tile in PICKUPS:
        outline = Outline(Shape.box(*obj.shape.centre, 1, 1))
    elif meaning is Meaning.MOVING_PLATFORM and obj.patrol:
        outline = Outline(_swept(obj))
    blocks = outline.blocks(draft.bounds)
    if _is_on_surface(draft, obj, tile, blocks):
        blocks = [block._replace(y=block.y - 1) for block in blocks]
    if tile is Tile.GOAL and not blocks:
        blocks = [clamped(outline.frame.frame(), draft.bounds)]
        draft.note("goals beyond the edge were moved onto it", obj.symbol.label)
    if not blocks:
        draft.note(OUTSIDE, obj.symbol.label)
    elif outline.sloped and meaning in FLOOR_MEANINGS:
        draft.note("slopes and curves became steps", obj.symbol.label)
    elif tile in PICKUPS and all(draft.hides(it, tile) for block in blocks for it in block.cells()):
        draft.note("left out, being inside another tile", obj.symbol.label)
    if tile is Tile.PLATFORM and not outline.sloped:
        blocks = [row for block in blocks for row in _platform_rows(block, obj, meaning)]
    if tile not in FITTED:
        for block in blocks:
            draft.paint(block, ord(tile))
    elif blocks and not sum(draft.paint_around_walls(block, tile) for block in blocks):
        # It lies wholly inside the terrain, so it is meant to replace it.
        for block in blocks:
            draft.paint(block, ord(tile))
    return []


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


def _platform_rows(block: Rect, obj: MapObject, meaning: Meaning) -> Iterator[Rect]:
    """A platform holds only at its top; a lift, all along its track."""
    lift = meaning is Meaning.MOVING_PLATFORM and (obj.patrol or not obj.sprite)
    for y in range(block.y, block.y + (block.height if lift else 1), _LIFT_STOPS):
        yield block._replace(y=y, height=1)


def _swept(obj: MapObject) -> Shape:
    """The bounds of a moving platform's top over its whole route."""
    left, top, right, _ = obj.shape.bounds
    half = (right - left) / 2
    corners = [(left, top), (right, top + 1)]
    corners += [(x + side * half, y + side / 2) for x, y in obj.patrol for side in (-1, 1)]
    left, top, right, bottom = Shape(tuple(corners)).bounds
    return Shape.box(left, top, right - left, bottom - top)


def _on_track(obj: MapObject) -> MapObject | None:
    """The object with a route, if it has one or is a long, thin rectangle."""
    if obj.patrol or not obj.shape.closed:
        return obj
    x, y, width, height = obj.shape.frame()
    if obj.sprite or min(width, height) > 1 or width == height:
        return None
    return replace(obj, shape=Shape(((x, y), (x + width - 1, y + height - 1)), closed=False))
