"""Paints objects and entities, and stands something in for those that move."""

from collections.abc import Iterator
from dataclasses import replace

from solver_core.formats.importer.actors import OUTSIDE
from solver_core.formats.maps.draft import Draft
from solver_core.formats.maps.meanings import FLOOR_MEANINGS, Meaning
from solver_core.formats.maps.scene import MapObject
from solver_core.formats.maps.shapes import Shape
from solver_core.model import KEYS, Rect, Tile

PICKUPS = (Tile.COIN, Tile.HEART, *KEYS)
_LIFT_STOPS = 2
"""Rows between the platforms that stand in for a lift: few enough for any starter character."""

Actors = list[tuple[MapObject, Meaning]]


def paint_thing(draft: Draft, thing: MapObject, meaning: Meaning) -> Actors:
    """Paints the thing, or returns it if it has to wait for the terrain."""
    if meaning is Meaning.MOVING_HAZARD:
        if tracked := _on_track(thing):
            draft.note("moving hazards became spiky enemies", thing.mark.label)
            return [(tracked, meaning)]
        draft.note("moving hazards with no track became spikes", thing.mark.label)
    tile = meaning.tile
    if tile is None:
        return [(thing, meaning)]
    if tile is Tile.EMPTY:
        return []
    shape = thing.shape
    if thing.sprite and tile in PICKUPS:
        shape = Shape.box(*shape.centre, 1, 1)
    blocks = shape.blocks(draft.width, draft.height)
    if meaning is Meaning.MOVING_PLATFORM and thing.patrol:
        blocks = _swept(thing).blocks(draft.width, draft.height)
    if tile is Tile.GOAL and not blocks:
        frame = shape.frame()
        far = (frame.x + frame.width - 1, frame.y + frame.height - 1)
        blocks = [Rect.spanning(draft.clamped((frame.x, frame.y)), draft.clamped(far))]
        draft.note("goals beyond the edge were moved onto it", thing.mark.label)
    if not blocks:
        draft.note(OUTSIDE, thing.mark.label)
    elif shape.sloped and meaning in FLOOR_MEANINGS:
        draft.note("slopes and curves became steps", thing.mark.label)
    if tile is Tile.PLATFORM and not shape.sloped:
        blocks = [row for block in blocks for row in _platform_rows(block, thing, meaning)]
    if tile not in (Tile.SPIKES, Tile.GOAL):
        for block in blocks:
            draft.paint(block, ord(tile))
    elif blocks and not sum(draft.paint_around_walls(block, tile) for block in blocks):
        # It lies wholly in the terrain, so that must be where it is meant to be.
        for block in blocks:
            draft.paint(block, ord(tile))
    return []


def _platform_rows(block: Rect, thing: MapObject, meaning: Meaning) -> Iterator[Rect]:
    """A platform holds only at its top; a lift, all along its track."""
    lift = meaning is Meaning.MOVING_PLATFORM and (thing.patrol or not thing.sprite)
    for y in range(block.y, block.y + (block.height if lift else 1), _LIFT_STOPS):
        yield block._replace(y=y, height=1)


def _swept(thing: MapObject) -> Shape:
    """Around every place where a moving platform's top has been."""
    left, top, right, _ = thing.shape.bounds
    half = (right - left) / 2
    corners = [(left, top), (right, top + 1)]
    corners += [(x + side * half, y + side / 2) for x, y in thing.patrol for side in (-1, 1)]
    left, top, right, bottom = Shape(tuple(corners)).bounds
    return Shape.box(left, top, right - left, bottom - top)


def _on_track(thing: MapObject) -> MapObject | None:
    """The thing with a route, if it has one or is a long, thin rectangle."""
    if thing.patrol or not thing.shape.closed:
        return thing
    x, y, width, height = thing.shape.frame()
    if thing.sprite or min(width, height) > 1 or width == height:
        return None
    return replace(thing, shape=Shape(((x, y), (x + width - 1, y + height - 1)), closed=False))
