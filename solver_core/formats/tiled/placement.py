"""Where Tiled draws a tile or an object. Everything here is in pixels.

A tile's transform starts from its image, or from the part of the image that the tile uses. Its
collision shapes have the same coordinates, so one transform places both.
"""

import math

from solver_core.formats.maps.shapes import Shape
from solver_core.formats.maps.transform import Point, Transform
from solver_core.formats.tiled import records

FLIPPED_HORIZONTALLY, FLIPPED_VERTICALLY, FLIPPED_DIAGONALLY = 1 << 31, 1 << 30, 1 << 29

_ELLIPSE_CORNERS = 16


def tile_on_layer(tileset: records.Tileset, size: Point, gid: int, grid: Point) -> Transform:
    """To the top left corner of the tile's cell. A tile stands on the cell's bottom left."""
    box = grid if tileset.tilerendersize == "grid" else size
    return _tile_in_box(tileset, size, gid, box).moved(0, grid[1] - box[1])


def tile_on_object(tileset: records.Tileset, size: Point, obj: records.TiledObject) -> Transform:
    """To the object's layer."""
    width, height = obj.width or size[0], obj.height or size[1]
    anchor = tileset.objectalignment
    anchor = "bottomleft" if anchor in ("", "unspecified") else anchor
    left = 0 if "left" in anchor else width if "right" in anchor else width / 2
    top = 0 if "top" in anchor else height if "bottom" in anchor else height / 2
    in_box = _tile_in_box(tileset, size, obj.gid or 0, (width, height))
    return in_box.moved(-left, -top).then(_position(obj))


def _tile_in_box(tileset: records.Tileset, size: Point, gid: int, box: Point) -> Transform:
    """To the top left corner of the box that the tile is scaled to."""
    x_scale, y_scale = box[0] / size[0], box[1] / size[1]
    if tileset.fillmode == "preserve-aspect-fit":
        x_scale = y_scale = min(x_scale, y_scale)
    centred = Transform().moved(-size[0] / 2, -size[1] / 2).scaled(x_scale, y_scale)
    x, y = box[0] / 2, box[1] / 2
    if gid & FLIPPED_DIAGONALLY:
        # The box swaps its sides too, and keeps its bottom left corner.
        centred, x, y = centred.transposed(), y, box[1] - x
    flipped = centred.scaled(
        -1 if gid & FLIPPED_HORIZONTALLY else 1, -1 if gid & FLIPPED_VERTICALLY else 1
    )
    # The tileset's offset is scaled with the tile, but never flipped.
    return flipped.moved(x + tileset.tileoffset.x * x_scale, y + tileset.tileoffset.y * y_scale)


def shape_of(obj: records.TiledObject) -> Shape:
    """The outline of an object that has no tile, on its layer or in a tile's image."""
    width, height = obj.width or 0, obj.height or 0
    if corners := obj.polygon or obj.polyline:
        shape = Shape(tuple((it.x, it.y) for it in corners), closed=bool(obj.polygon))
    elif obj.ellipse and width and height:
        turns = (math.tau * step / _ELLIPSE_CORNERS for step in range(_ELLIPSE_CORNERS))
        shape = Shape(
            tuple((width * (1 + math.cos(t)) / 2, height * (1 + math.sin(t)) / 2) for t in turns)
        )
    else:
        shape = Shape.box(0, 0, width, height)
    return shape.transformed(_position(obj))


def _position(obj: records.TiledObject) -> Transform:
    return (Transform().rotated(obj.rotation) if obj.rotation else Transform()).moved(obj.x, obj.y)
