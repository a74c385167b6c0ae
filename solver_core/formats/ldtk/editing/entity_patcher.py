"""Adds, changes and removes the entities of an LDtk level."""

import copy
import uuid
from collections.abc import Sequence
from typing import NamedTuple

from solver_core.formats.ldtk.editing import entities
from solver_core.formats.maps.editable import LinkTo, MapPatch, ObjectPatch
from solver_core.formats.maps.records import Json
from solver_core.formats.maps.transform import Point


class EntityModel(NamedTuple):
    entity: Json
    offset: Point
    """Of its layer, in pixels."""


def offset_of(layer: Json) -> Point:
    return layer.get("__pxTotalOffsetX", 0), layer.get("__pxTotalOffsetY", 0)


class EntityPatcher(NamedTuple):
    world: Json
    level: Json
    layers: list[Json]
    """Copies, from back to front, which get new lists of entities."""
    cell: int

    def apply(self, patch: MapPatch) -> dict[str, tuple[Json, Json] | None]:
        """Returns, by iid, each entity that changed with the iids that locate it, or None."""
        changed: dict[str, tuple[Json, Json] | None] = {}
        if not (patch.objects or patch.added):
            return changed
        lists = [copy.deepcopy(it.get("entityInstances", [])) for it in self.layers]
        # Made from those in use, so that a preview shows the iids that will be written.
        taken = "".join(it.get("iid", "") for listed in (*lists, [self.level]) for it in listed)
        links = [
            self._link(str(uuid.uuid5(uuid.NAMESPACE_OID, f"{taken}{number}")), it.layer)
            for number, it in enumerate(patch.added)
        ]
        for (layer, model, change), link in zip(patch.added, links, strict=True):
            assert isinstance(model, EntityModel)
            lists[layer].append(entity := copy.deepcopy(model.entity))
            entities.clear_links(entity)
            self._change(entity, model.offset, layer, change, links)
            if "iid" in entity:
                entity["iid"] = link["entityIid"]
                changed[entity["iid"]] = entity, link
        for ref in sorted(patch.objects, reverse=True):
            (layer, number), own = ref, patch.objects[ref]
            entity = lists[layer][number] if own else lists[layer].pop(number)
            if own:
                self._change(entity, offset_of(self.layers[layer]), layer, own, links)
            if iid := entity.get("iid"):
                changed[iid] = (entity, self._link(iid, layer)) if own else None
        removed = [iid for iid, it in changed.items() if not it]
        for given, listed in zip(self.layers, lists, strict=True):
            if given["__type"] == "Entities":
                given["entityInstances"] = listed
                for entity in listed:
                    entities.clear_links(entity, removed)
        return changed

    def _change(
        self, entity: Json, offset: Point, layer: int, change: ObjectPatch, links: Sequence[Json]
    ) -> None:
        own, grid, cell = offset_of(self.layers[layer]), self.layers[layer]["__gridSize"], self.cell
        px = [entity["px"][n] + offset[n] - own[n] + change.shift[n] * cell for n in (0, 1)]
        for axis, cells in enumerate(change.size or ()):
            key, length = ("width", "height")[axis], round(cells * cell)
            px[axis] += entity.get("__pivot", (0, 0))[axis] * (length - entity.get(key, length))
            entity[key] = length
        entities.place(entity, (px[0], px[1]), self.level, grid)
        if change.points:
            entities.set_way(entity, [(x * cell, y * cell) for x, y in change.points], grid)
        values = change.properties.items()
        entities.set_fields(
            entity, {k: links[it.addition] if isinstance(it, LinkTo) else it for k, it in values}
        )

    def _link(self, iid: str, layer: int) -> Json:
        return {
            "entityIid": iid,
            "layerIid": self.layers[layer].get("iid"),
            "levelIid": self.level.get("iid"),
            "worldIid": self.world.get("dummyWorldIid") or self.world.get("iid"),
        }
