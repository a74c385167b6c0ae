"""Reads the entities of a map that Leapcount exported, and that may have been edited since."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from msgspec import Struct

from solver_core.errors import InvalidValueError
from solver_core.formats.maps.meanings import Meaning
from solver_core.formats.maps.records import Integer, validate
from solver_core.formats.maps.source_map import MapLayer, MapObject
from solver_core.formats.tiled import own_keys
from solver_core.formats.tiled.own_tileset import OwnClass
from solver_core.model import Cell, Checkpoint, Enemy, Entity, Lift, Portal, Spring

_MEANINGS: dict[str, Meaning] = {
    OwnClass.WALKER: Meaning.WALKER,
    OwnClass.SPIKY_WALKER: Meaning.SPIKY_WALKER,
    OwnClass.LIFT: Meaning.MOVING_PLATFORM,
    OwnClass.DOORWAY: Meaning.PORTAL,
    OwnClass.PORTAL: Meaning.PORTAL,
    OwnClass.CHECKPOINT: Meaning.CHECKPOINT,
    OwnClass.SPRING_HEIGHT: Meaning.SPRING,
}


class _OwnProperties(Struct):
    """Named as in `own_keys`."""

    tiles_per_second: float = 2
    patrol_x: Integer | None = None
    patrol_y: Integer | None = None
    route: Integer = 0
    repeat: str = "bounce"
    wait: Integer = 0
    gone: Integer = 1
    offset: Integer = 0
    exit: Integer = 0
    rows: Integer = Spring.height
    keys: str = ""
    number: Integer = 0


def attach_entities(layers: Sequence[MapLayer]) -> list[str]:
    """Gives objects their `entity`, and drops those that are only parts. Returns notes."""
    reader = _EntityReader([obj for layer in layers for obj in layer.objects])
    read = [[reader.with_entity(obj) for obj in layer.objects] for layer in layers]
    for layer, objects in zip(layers, read, strict=True):
        layer.objects = _checkpoints_in_order(
            [it for it in objects if it.class_name not in (OwnClass.ROUTE, OwnClass.PORTAL_EXIT)]
        )
    return list(reader.unused_parts())


class _EntityReader:
    def __init__(self, objects: Sequence[MapObject]) -> None:
        self._by_id = {obj.id: obj for obj in objects}
        self._used: set[str] = set()

    def with_entity(self, obj: MapObject) -> MapObject:
        if obj.class_name not in _MEANINGS:
            return obj
        try:
            entity = self._entity(obj, validate(dict(obj.properties), _OwnProperties))
        except InvalidValueError as error:
            raise InvalidValueError(f"object {obj.id} ({obj.class_name}): {error}") from None
        symbol = replace(obj.symbol, guess=_MEANINGS[obj.class_name], unmodelled="")
        return replace(obj, symbol=symbol, entity=entity)

    def unused_parts(self) -> Iterator[str]:
        keys = {OwnClass.ROUTE.value: own_keys.ROUTE, OwnClass.PORTAL_EXIT.value: own_keys.EXIT}
        for id_, obj in self._by_id.items():
            if (key := keys.get(obj.class_name)) and id_ not in self._used:
                yield f"object {id_} ({obj.class_name}) is left out: no property {key} names it"

    def _entity(self, obj: MapObject, given: _OwnProperties) -> Entity | None:
        at = _corner(obj)
        match obj.class_name:
            case OwnClass.CHECKPOINT:
                return Checkpoint(at, given.keys)
            case OwnClass.SPRING_HEIGHT:
                return Spring(at, given.rows)
            case OwnClass.DOORWAY | OwnClass.PORTAL:
                way_out = self._named(own_keys.EXIT, given.exit)
                return Portal(at, _corner(way_out), obj.class_name == OwnClass.PORTAL)
            case OwnClass.LIFT:
                return Lift(**self._movement(obj, given))
        if not given.route and given.patrol_x is None and given.patrol_y is None:
            return None  # It was placed in Tiled, and patrols like any other game's enemy.
        spiky = obj.class_name == OwnClass.SPIKY_WALKER
        return Enemy(**self._movement(obj, given), height=obj.shape.frame().height, spiky=spiky)

    def _movement(self, obj: MapObject, given: _OwnProperties) -> dict[str, Any]:
        """A route begins where its mover is, whatever the first point of its line."""
        at, repeat = _corner(obj), given.repeat.strip().lower()
        stops = [(at[0] + (given.patrol_x or 0), at[1] + (given.patrol_y or 0))]
        if given.route:
            line = self._named(own_keys.ROUTE, given.route).shape
            stops = [(math.floor(x), math.floor(y)) for x, y in line.points[1:] or line.points]
            repeat = "loop" if line.closed and len(stops) > 1 else repeat
        return {
            "at": at,
            "via": stops[:-1],
            "to": stops[-1],
            "width": obj.shape.frame().width,
            "speed": given.tiles_per_second,
            "repeat": repeat,
            "wait": given.wait,
            "gone": given.gone,
            "offset": given.offset,
        }

    def _named(self, key: str, id_: int) -> MapObject:
        if not id_ or str(id_) not in self._by_id:
            raise InvalidValueError(f"its property {key} must name an object of this map")
        self._used.add(str(id_))
        return self._by_id[str(id_)]


def _corner(obj: MapObject) -> Cell:
    """Its bottom left cell."""
    x, y, _, height = obj.shape.frame()
    return x, y + height - 1


def _checkpoints_in_order(objects: list[MapObject]) -> list[MapObject]:
    """Checkpoints go last, by their numbers. One with no number follows those that have one."""

    def place(obj: MapObject) -> float:
        if not isinstance(obj.entity, Checkpoint):
            return -math.inf
        return validate(dict(obj.properties), _OwnProperties).number or math.inf

    return sorted(objects, key=place)
