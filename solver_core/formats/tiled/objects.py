"""Tiled's objects: their templates, outlines and guessed meanings."""

import math
from collections.abc import Hashable
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from solver_core.errors import InvalidValueError
from solver_core.formats.maps.guessing import Clues, guess_symbol
from solver_core.formats.maps.labels import object_label
from solver_core.formats.maps.meanings import MappingKey, Meaning, Section
from solver_core.formats.maps.object_guessing import refined
from solver_core.formats.maps.properties import as_number
from solver_core.formats.maps.records import Integer
from solver_core.formats.maps.shapes import Outline, Shape
from solver_core.formats.maps.source_map import MapLayer, MapObject, MapSymbol
from solver_core.formats.maps.sources import errors_at
from solver_core.formats.maps.transform import Point, Transform
from solver_core.formats.maps.vocabulary import meaning_of
from solver_core.formats.tiled import own_keys, records
from solver_core.formats.tiled.placement import shape_of, tile_on_object
from solver_core.formats.tiled.templates import Templates
from solver_core.formats.tiled.tile_data import GID_MASK
from solver_core.formats.tiled.tilesets import FoundTile, MapContext, Tilesets
from solver_core.model import limits


class ObjectReader:
    """Reads the objects of one map. `exact` is for maps that Leapcount exported."""

    def __init__(self, path: Path, map_: MapContext, tilesets: Tilesets, exact: bool) -> None:
        self._map, self._tilesets, self._exact = map_, tilesets, exact
        self._templates = Templates(path, map_.importing.sources)
        self._template_tiles: dict[str, FoundTile | None] = {}
        self._symbols: dict[Hashable, MapSymbol] = {}
        """A map's many objects are of few kinds, so each kind is guessed only once."""

    def completed(self, given: records.TiledObject) -> tuple[records.TiledObject, FoundTile | None]:
        """The object with what its template gives it, and its tile."""
        return self._templates.complete(given), self._tile(given)

    def read(
        self, given: records.TiledObject, index: int, offset: Point, layer: MapLayer
    ) -> MapObject | None:
        """The object, on a layer moved by `offset` pixels. None for a piece of text."""
        whole, tile = self.completed(given)
        if whole.text is not None:
            return None
        reader = self._map.properties
        class_name = whole.class_name or (tile.class_name if tile else "")
        inherited = tile.clues if tile else Clues()
        properties = {
            **reader.defaults(class_name),
            **inherited.properties,
            **reader.values(whole.listed),
        }
        label = _label(whole, class_name, tile)
        kind = layer.key, id(tile), class_name, whole.name, label, repr(properties)
        known = self._symbols.get(kind)
        outline = tile.outline if tile else Outline(shape_of(whole))
        to_layer = tile_on_object(tile.tileset, tile.size, whole) if tile else Transform()
        outline = outline.transformed(self._map.to_cells(to_layer.moved(*offset)))
        obj = MapObject(
            known or _symbol(label, class_name, whole.name or "", inherited, properties, layer),
            outline.frame,
            sprite=tile is not None,
            patrol=_patrol(outline.frame, properties),
            speed=_speed(properties),
            character=str(properties.get(own_keys.CHARACTER, "")),
            exact=self._exact,
            hitboxes=outline.hitboxes,
            id=str(given.id or ""),
            index=index,
            name=whole.name or "",
            class_name=class_name,
            layer=layer.key.name if layer.key else "",
            properties=properties,
        )
        if not known:
            obj = refined(obj, layer, inherited.image_name)
            self._symbols[kind] = obj.symbol
        return obj

    def _tile(self, given: records.TiledObject) -> FoundTile | None:
        if given.gid or not given.template:
            return _tile_of(given, self._tilesets)
        if given.template not in self._template_tiles:
            path, template = self._templates.load(given.template)
            with errors_at(path):
                own = Tilesets(path, [template.tileset] if template.tileset else [], self._map)
                self._template_tiles[given.template] = _tile_of(template.object, own)
        return self._template_tiles[given.template]


def _symbol(
    label: str,
    class_name: str,
    name: str,
    inherited: Clues,
    properties: dict[str, Any],
    layer: MapLayer,
) -> MapSymbol:
    # A player's shape may be called a hurt box, so shapes count only where names say little.
    named = {meaning_of(class_name), meaning_of(name)} - {None, Meaning.SOLID}
    clues = replace(
        inherited,
        classes=[class_name, *([] if named else inherited.classes[1:])],
        name=name,
        properties=properties,
        moves=_moves(properties),
    )
    key = MappingKey(Section.OBJECTS, f"{layer.key.name if layer.key else ''}/{label}")
    return guess_symbol(key, label, clues, layer)


def _tile_of(given: records.TiledObject, tilesets: Tilesets) -> FoundTile | None:
    try:
        return tilesets.find(given.gid) if given.gid and given.gid & GID_MASK else None
    except InvalidValueError as error:
        raise InvalidValueError(f"object {given.id}: {error}") from None


def _label(whole: records.TiledObject, class_name: str, tile: FoundTile | None) -> str:
    """Its name in a mapping."""
    if label := object_label(whole.name or "", class_name):
        return label
    if tile:
        return tile.label
    if whole.polygon or whole.polyline:
        return "polygon" if whole.polygon else "polyline"
    return "ellipse" if whole.ellipse else "rectangle" if whole.width or whole.height else "point"


def _moves(properties: dict[str, Any]) -> bool:
    speed = properties.get("speed", "")
    return speed != "" and as_number(speed) != 0


def _patrol(shape: Shape, properties: dict[str, Any]) -> tuple[Point, ...]:
    keys = (own_keys.PATROL_X, own_keys.PATROL_Y)
    if properties.keys().isdisjoint(keys):
        return ()
    dx, dy = (_number(properties, key) for key in keys)
    x, y = shape.middle
    return (x, y), (x + dx, y + dy)


def _speed(properties: dict[str, Any]) -> float | None:
    if own_keys.SPEED not in properties:
        return None
    if math.isnan(speed := as_number(properties[own_keys.SPEED])):
        raise InvalidValueError(f"the property {own_keys.SPEED} must be a number")
    limits.require_range(own_keys.SPEED, speed, 0, limits.MAX_ENEMY_SPEED)
    return speed


def _number(properties: dict[str, Any], key: str) -> int:
    try:
        return int(msgspec.convert(properties.get(key, 0), Integer, strict=False))
    except msgspec.ValidationError:
        raise InvalidValueError(f"the property {key} must be a whole number") from None
