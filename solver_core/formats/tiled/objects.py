"""Tiled's objects: their templates, outlines and guessed meanings."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from solver_core.errors import InvalidValueError
from solver_core.formats.maps.guessing import Clues, guess_symbol
from solver_core.formats.maps.map_format import ImportContext
from solver_core.formats.maps.meanings import MappingKey, Section
from solver_core.formats.maps.records import Integer, validate
from solver_core.formats.maps.shapes import Point, Shape
from solver_core.formats.maps.source_map import MapLayer, MapObject
from solver_core.formats.maps.sources import errors_at
from solver_core.formats.maps.vocabulary import meaning_of
from solver_core.formats.tiled import own_keys, records
from solver_core.formats.tiled.from_xml import as_json
from solver_core.formats.tiled.tile_data import GID_MASK
from solver_core.formats.tiled.tilesets import FoundTile, Tilesets
from solver_core.model import limits

_INHERITED = ("name", "width", "height", "rotation", "ellipse", "polygon", "polyline", "text")
_ELLIPSE_CORNERS = 16


class ObjectReader:
    """Reads the objects of one map."""

    def __init__(
        self, path: Path, map_: records.TiledMap, tilesets: Tilesets, context: ImportContext
    ) -> None:
        self._path, self._map, self._tilesets, self._context = path, map_, tilesets, context
        self._exported = own_keys.ID in map_.values
        self._templates: dict[str, tuple[records.TiledObject, FoundTile | None]] = {}

    def read(self, given: records.TiledObject, offset: Point, layer: MapLayer) -> MapObject | None:
        """The object, on a layer moved by `offset` pixels. None for a piece of text."""
        whole, tile = self._with_template(given)
        if whole.text is not None:
            return None
        inherited = tile.clues if tile else Clues()
        properties = {**inherited.properties, **whole.values}
        class_name = whole.type or whole.class_ or (tile.class_name if tile else "")
        clues = replace(
            inherited,
            classes=[class_name],
            name=whole.name or "",
            properties=properties,
            moves=_moves(properties),
        )
        label = _label(whole, class_name, tile)
        key = MappingKey(Section.OBJECTS, f"{layer.key.name if layer.key else ''}/{label}")
        shape = self._shape(whole, tile, offset)
        return MapObject(
            guess_symbol(key, label, clues, layer),
            shape,
            sprite=tile is not None,
            patrol=_patrol(shape, properties),
            speed=_speed(properties),
            character=str(properties.get(own_keys.CHARACTER, "")),
            exact=self._exported,
        )

    def _with_template(
        self, given: records.TiledObject
    ) -> tuple[records.TiledObject, FoundTile | None]:
        tile = _tile_of(given, self._tilesets)
        if not given.template:
            return given, tile
        if given.template not in self._templates:
            self._templates[given.template] = self._load_template(given.template)
        base, base_tile = self._templates[given.template]
        whole = msgspec.structs.replace(
            given,
            **{key: getattr(base, key) for key in _INHERITED if getattr(given, key) is None},
            type=given.type or given.class_ or base.type or base.class_,
            properties=base.values | given.values,
        )
        return whole, tile or base_tile

    def _load_template(self, name: str) -> tuple[records.TiledObject, FoundTile | None]:
        path = self._context.sources.named_by(self._path, name, "template")
        with errors_at(path):
            content = self._context.sources.content(path)
            template = validate(as_json(content, "template"), records.Template)
            own = Tilesets(path, [template.tileset] if template.tileset else [], self._context)
            return template.object, _tile_of(template.object, own)

    def _shape(self, whole: records.TiledObject, tile: FoundTile | None, offset: Point) -> Shape:
        outline = _outline(whole, tile)
        turn = math.radians(whole.rotation or 0)
        cos, sin = math.cos(turn), math.sin(turn)
        x, y = whole.x + offset[0], whole.y + offset[1]
        points = tuple(
            (
                round((x + dx * cos - dy * sin) / self._map.tilewidth, 4),
                round((y + dx * sin + dy * cos) / self._map.tileheight, 4),
            )
            for dx, dy in outline.points
        )
        return replace(outline, points=points)


def _tile_of(given: records.TiledObject, tilesets: Tilesets) -> FoundTile | None:
    gid = (given.gid or 0) & GID_MASK
    try:
        return tilesets.find(gid) if gid else None
    except InvalidValueError as error:
        raise InvalidValueError(f"object {given.id}: {error}") from None


def _outline(whole: records.TiledObject, tile: FoundTile | None) -> Shape:
    """In pixels from the object's position, before it is rotated."""
    width, height = whole.width or 0, whole.height or 0
    if tile:
        width, height = width or tile.size[0], height or tile.size[1]
        anchor, shift = tile.tileset.objectalignment, tile.tileset.tileoffset
        anchor = "bottomleft" if anchor in ("", "unspecified") else anchor
        left = 0 if "left" in anchor else width if "right" in anchor else width / 2
        top = 0 if "top" in anchor else height if "bottom" in anchor else height / 2
        return Shape.box(shift.x - left, shift.y - top, width, height)
    if corners := whole.polygon or whole.polyline:
        return Shape(tuple((it.x, it.y) for it in corners), closed=bool(whole.polygon))
    if whole.ellipse and width and height:
        turns = (math.tau * step / _ELLIPSE_CORNERS for step in range(_ELLIPSE_CORNERS))
        return Shape(
            tuple((width * (1 + math.cos(t)) / 2, height * (1 + math.sin(t)) / 2) for t in turns)
        )
    return Shape.box(0, 0, width, height)


def _label(whole: records.TiledObject, class_name: str, tile: FoundTile | None) -> str:
    """Its name in a mapping: its class, unless its name suggests a different meaning."""
    name = whole.name or ""
    if name and meaning_of(name) not in (None, meaning_of(class_name)):
        return name
    if class_name or name:
        return class_name or name
    if tile:
        return tile.label
    if whole.polygon or whole.polyline:
        return "polygon" if whole.polygon else "polyline"
    return "ellipse" if whole.ellipse else "rectangle" if whole.width or whole.height else "point"


def _moves(properties: dict[str, Any]) -> bool:
    return str(properties.get("speed", 0)) not in ("0", "0.0", "")


def _patrol(shape: Shape, properties: dict[str, Any]) -> tuple[Point, ...]:
    keys = (own_keys.PATROL_X, own_keys.PATROL_Y)
    if properties.keys().isdisjoint(keys):
        return ()
    dx, dy = (_number(properties, key) for key in keys)
    return ((shape.feet[0] + dx, shape.feet[1] + dy),)


def _speed(properties: dict[str, Any]) -> int | None:
    if own_keys.SPEED not in properties:
        return None
    speed = _number(properties, own_keys.SPEED)
    limits.require_range(own_keys.SPEED, speed, 0, limits.MAX_ENEMY_SPEED)
    return speed


def _number(properties: dict[str, Any], key: str) -> int:
    try:
        return int(msgspec.convert(properties.get(key, 0), Integer, strict=False))
    except msgspec.ValidationError:
        raise InvalidValueError(f"the property {key} must be a whole number") from None
