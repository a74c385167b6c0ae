"""Turns moving platforms into lifts."""

from solver_core.formats.importer.enemies import stops_around
from solver_core.formats.importer.items import Item
from solver_core.formats.importer.movers import on_route, way_along, way_of
from solver_core.formats.maps.draft import OUTSIDE, Draft
from solver_core.formats.maps.shapes import SLACK, nearest
from solver_core.model import Lift, Tile, limits

_UNKNOWN_WIDTH = 2
_WIDEST_BODY, _THINNEST_BODY = 6, 0.3
"""In cells. A longer or thinner rectangle is a track."""


def place_lift(draft: Draft, item: Item) -> None:
    """One that has no route becomes fixed platforms."""
    shape, way = item.obj.shape, way_of(item)
    is_track = not way and _is_track(item)
    has_body = shape.closed and shape.size[0] > 0 and not is_track
    width = item.settings.width or (max(nearest(shape.size[0]), 1) if has_body else _UNKNOWN_WIDTH)
    width = min(width, limits.MAX_MOVER_WIDTH)
    if is_track:
        way = way_along(item, width, 1)
    if way and not has_body and not item.settings.width:
        draft.note(f"the file gives no width, so lifts are {width} cells wide", item.label)
    # What counts is its top. On an upright track, that begins at the track's top.
    to_top = 0 if not shape.closed else 0.5 if is_track else shape.size[1] / 2
    if is_track and shape.size[0] >= shape.size[1]:
        to_top = min(shape.size[1], 1) / 2
    placed, *cells = [
        (nearest(x - width / 2), nearest(y - to_top)) for x, y in (shape.middle, *way)
    ]
    if not cells and (ends := stops_around(draft, placed, width, on_floor=False)):
        cells = list(ends)
    if not cells:
        draft.warn("moving platforms with no route became fixed ones", item.label)
        for block in item.obj.outline.blocks(draft.bounds):
            draft.paint(block._replace(height=1), ord(Tile.PLATFORM))
    elif any(map(draft.contains, cells)):
        lift = on_route(
            draft, item, Lift(placed, placed, width=width), cells, has_body and not item.obj.seconds
        )
        item.add(draft, lift)
    else:
        draft.warn(OUTSIDE, item.label)


def _is_track(item: Item) -> bool:
    obj, (across, down) = item.obj, item.obj.shape.size
    if obj.sprite or max(across, down) < 2:
        return False
    if down > across:
        return True
    is_long = across > (_WIDEST_BODY if obj.speed is None else 3) or down < _THINNEST_BODY
    return down <= 1 + SLACK and (is_long or item.settings.width is not None)
