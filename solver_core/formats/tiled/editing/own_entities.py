"""Patches the objects of a map that Leapcount exported, which can hold any entity exactly."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from solver_core.formats.maps.editable import Addition, LinkTo, MapPatch, ObjectPatch, ObjectRef
from solver_core.formats.maps.records import validate
from solver_core.formats.tiled import own_keys, records
from solver_core.formats.tiled.from_xml import layer_as_json
from solver_core.formats.tiled.object_writer import TILE_PROPERTIES, ObjectWriter
from solver_core.model import Cell, Entity, Level

_LINKS = (own_keys.ROUTE, own_keys.EXIT)


class OwnObjects:
    """`model_of` turns an object with no properties into something that can be added."""

    def __init__(
        self,
        objects: Mapping[ObjectRef, records.TiledObject],
        layer: int,
        tile_size: int,
        model_of: Callable[[records.TiledObject], object | None],
    ) -> None:
        self._objects, self._layer, self._size, self._model_of = objects, layer, tile_size, model_of

    def start(self, character: str, cell: Cell) -> MapPatch | None:
        return self._added(self._written(lambda it: it.add_start(character, cell)), MapPatch())

    def entity(self, ref: ObjectRef | None, entity: Entity | None) -> MapPatch | None:
        """The object keeps its id and the game's own properties, unless its class changes."""
        made = self._written(lambda it: it.add_entity(entity)) if entity else []
        if ref is None:
            return self._added(made, MapPatch())
        old = self._objects[ref]
        ids = {str(it.value) for it in old.listed if it.name in _LINKS}
        parts = [part for part, it in self._objects.items() if str(it.id) in ids]
        patch = MapPatch(objects=dict.fromkeys([ref, *parts]))
        if not made or made[-1].class_name != old.class_name:
            return self._added(made, patch)
        *new_parts, new = made
        unset: dict[str, Any] = {own_keys.ROUTE: 0, own_keys.PATROL_X: 0, own_keys.PATROL_Y: 0}
        unset |= {
            k: it
            for k, it in TILE_PROPERTIES.get(new.class_name, {}).items()
            if k != own_keys.NUMBER
        }
        values = {it.name: unset[it.name] for it in old.listed if it.name in unset} | _values(new)
        values.pop(own_keys.NUMBER, None)
        if (
            parts
            and new_parts
            and bool(self._objects[parts[0]].polygon) == bool(new_parts[0].polygon)
        ):
            patch.objects[parts[0]] = self._towards(self._objects[parts[0]], new_parts.pop(), {})
            values = {key: it for key, it in values.items() if key not in _LINKS}
        patch.objects[ref] = self._towards(old, new, values)
        return self._added(new_parts, patch)

    def settings(self, level: Level, fields: Sequence[str]) -> MapPatch:
        values = {
            own_keys.NAME: level.name,
            own_keys.CEILING: level.ceiling,
            own_keys.MOVES: level.moves or 0,
            own_keys.CHARACTERS: "\n".join(level.characters or ()),
        }
        return MapPatch(
            properties={key: values[key] for key in (f"leapcount_{it}" for it in fields)}
        )

    def _written(self, write: Callable[[ObjectWriter], object]) -> list[records.TiledObject]:
        """An entity's parts, and then the entity."""
        write(ObjectWriter(layer := Element("objectgroup"), self._size))
        return validate(layer_as_json(layer), records.TiledLayer).objects

    def _added(self, made: Sequence[records.TiledObject], patch: MapPatch) -> MapPatch | None:
        """None if the map's tileset is too old to have them."""
        for obj in made:
            if (model := self._model_of(obj)) is None:
                return None
            patch.added.append(Addition(self._layer, model, ObjectPatch(properties=_values(obj))))
        return patch

    def _towards(
        self, old: records.TiledObject, new: records.TiledObject, values: Mapping[str, Any]
    ) -> ObjectPatch:
        size = self._size
        line = new.polyline or new.polygon or ()
        return ObjectPatch(
            ((new.x - old.x) / size, (new.y - old.y) / size),
            (new.width / size, new.height / size) if new.width and new.height else None,
            tuple(((new.x + it.x) / size, (new.y + it.y) / size) for it in line) or None,
            values,
        )


def _values(obj: records.TiledObject) -> dict[str, Any]:
    """A part is written just before its entity, and is the first addition."""
    return {it.name: LinkTo(0) if it.name in _LINKS else _typed(it) for it in obj.listed}


def _typed(given: records.Property) -> Any:
    if given.name in (own_keys.PATROL_X, own_keys.PATROL_Y):
        return int(given.value)
    return (
        float(given.value)
        if given.name == own_keys.SPEED and isinstance(given.value, str)
        else given.value
    )
