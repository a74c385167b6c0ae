"""An LDtk level, as write-back sees it."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from solver_core.formats.ldtk.editing import cells, entities
from solver_core.formats.ldtk.editing.auto_layers import AutoLayer, RuledLayerDef
from solver_core.formats.ldtk.editing.entity_patcher import EntityModel, EntityPatcher, offset_of
from solver_core.formats.ldtk.editing.rules import Mask, Sheet
from solver_core.formats.maps.editable import (
    Addition,
    LayerTiles,
    MapPatch,
    ObjectRef,
    TileCode,
)
from solver_core.formats.maps.map_format import ImportContext
from solver_core.formats.maps.records import Json, validate
from solver_core.formats.maps.source_map import SourceMap
from solver_core.formats.maps.sources import SourceFiles
from solver_core.model import Cell

_NOISE_NOTE = (
    "auto-layer rules that use Perlin noise were matched to the tiles around them; "
    "LDtk may pick other decorations when it next redraws those cells"
)


class EditableLdtkLevel:
    exported = None
    can_resize = False  # Its place in its world, and so its neighbours, would have to change.

    def __init__(self, source_map: SourceMap, context: ImportContext) -> None:
        self._source, self._uid = source_map, int(source_map.part)
        self._cell = source_map.cell_size[0]
        project = _json(context.sources, source_map.path)
        self._world, self._level = _find_level(project, self._uid)
        self._file = source_map.path
        if self._level.get("layerInstances") is None and self._level.get("externalRelPath"):
            name = self._level["externalRelPath"]
            self._file = context.sources.named_by(source_map.path, name, "external level")
            self._level = _json(context.sources, self._file)
        self._layers: list[Json] = (self._level.get("layerInstances") or [])[::-1]
        self._defs = {
            kind: {it["uid"]: it for it in project["defs"].get(kind, ())}
            for kind in ("layers", "entities", "tilesets")
        }
        self._version = [int(it) for it in re.findall(r"\d+", str(project["jsonVersion"]))[:3]]

    def tiles(self, layer: int) -> LayerTiles | None:
        given = self._layers[layer]
        if given["__type"] not in ("IntGrid", "Tiles") or given["__gridSize"] > self._cell:
            return None
        if given["__type"] == "IntGrid":
            held: dict[int, Any] = dict(enumerate(cells.values_of(given).ravel().tolist()))
        elif given["__gridSize"] == self._cell:
            held = cells.stacks_of(given)
        else:
            return None
        found = np.full((self._source.height, self._source.width), -1, np.int32)
        codes: dict[TileCode, int] = {}
        for cell, numbers in self._numbers(given).items():
            if tile := next(filter(None, map(held.get, numbers)), None):
                found[cell[::-1]] = codes.setdefault(TileCode(_tileset(given), tile), len(codes))
        return LayerTiles(found, list(codes), has_edges=given["__type"] == "Tiles")

    def holds(self, layer: int, code: TileCode) -> bool:
        return code.tileset == _tileset(self._layers[layer])

    def listed_tiles(self, layer: int) -> list[TileCode]:
        given = self._layers[layer]
        if given["__type"] == "IntGrid":
            listed = self._definition(given).int_grid_values
            tiles: list[Any] = [it.value or number for number, it in enumerate(listed, 1)]
        else:
            tileset = self._sheet(given)
            ids = [id_ for tag in tileset.get("enumTags") or () for id_ in tag["tileIds"]]
            ids += (it["tileId"] for it in tileset.get("customData") or ())
            tiles = [((id_, 0),) for id_ in dict.fromkeys(ids)]
        return [TileCode(_tileset(given), it) for it in tiles]

    def terrain_sets(self) -> list[dict[TileCode, int]]:
        return []

    def model(self, ref: ObjectRef) -> EntityModel:
        layer = self._layers[ref.layer]
        return EntityModel(layer["entityInstances"][ref.number], offset_of(layer))

    def blank_models(self) -> list[Addition]:
        found: list[Addition] = []
        for definition in (it for it in self._defs["entities"].values() if "identifier" in it):
            entity = entities.blank_entity(definition, self._version)
            model = EntityModel(entity, (0, 0))
            layers = [it for it in range(len(self._layers)) if self.takes(it, model)]
            found += (Addition(layer, model) for layer in layers[-1:])
        return found

    def takes(self, layer: int, model: object) -> bool:
        given = self._layers[layer]
        if given["__type"] != "Entities" or not isinstance(model, EntityModel):
            return False
        tags = set(self._defs["entities"].get(model.entity.get("defUid"), {}).get("tags", ()))
        definition = self._defs["layers"].get(given.get("layerDefUid"), {})
        required, excluded = (definition.get(key, ()) for key in ("requiredTags", "excludedTags"))
        return tags.isdisjoint(excluded) and not (required and tags.isdisjoint(required))

    def apply(self, patch: MapPatch, files: SourceFiles) -> list[str]:
        layers = [dict(it) for it in self._layers]
        for index, codes in patch.tiles.items():
            layer, numbers = layers[index], self._numbers(layers[index])
            held: dict[int, Any] = {
                number: code and code.tile
                for cell, code in codes.items()
                for number in numbers.get(cell, ())
            }
            if layer["__type"] == "IntGrid":
                cells.write_values(layer, {number: it or 0 for number, it in held.items()})
            else:
                stacks = {number: it or () for number, it in held.items()}
                sheet = validate(self._sheet(layer), Sheet)
                cells.write_stacks(layer, stacks, sheet, has_alpha=self._version >= [1, 3, 1])
        guessed = any(list(self._redraw_auto_layers(layers, patch)))
        changed = EntityPatcher(self._world, self._level, layers, self._cell).apply(patch)
        level = self._level | {"layerInstances": layers[::-1]}
        project = dict(_json(files, self._source.path))
        if changed and project.get("toc"):
            project["toc"] = entities.updated_contents(
                project["toc"], changed, self._defs["entities"]
            )
        if self._file == self._source.path:
            project = _with_level(project, level)
        else:
            files.replace(self._file, level)
        files.replace(self._source.path, project)
        return [_NOISE_NOTE] if guessed else []

    def _redraw_auto_layers(self, layers: list[Json], patch: MapPatch) -> Iterator[bool]:
        """Yields, for each, whether it had to guess."""
        by_uid = {it.get("layerDefUid"): index for index, it in enumerate(layers)}
        for index, layer in enumerate(layers):
            definition = self._definition(layer)
            source = by_uid.get(definition.auto_source_layer_def_uid)
            source = index if layer["__type"] == "IntGrid" else source
            killer = by_uid.get(definition.auto_tiles_killed_by_other_layer_uid)
            sheet = self._sheet(layer)
            if source is None or not sheet or patch.tiles.keys().isdisjoint((source, killer)):
                continue
            auto = AutoLayer(
                self._level, layer, definition, self._definition(layers[source]), sheet
            )
            if auto.rules:
                old, new = (
                    auto.matched(_values_under(layer, it[source]), _killed(layer, it, killer))
                    for it in (self._layers, layers)
                )
                layer["autoLayerTiles"] = auto.redrawn(old, new)
                yield auto.guessed_noise

    def _numbers(self, layer: Json) -> dict[Cell, list[int]]:
        """For each cell of the level, the layer's cells whose middles lie in it."""
        size, (left, top), columns = layer["__gridSize"], offset_of(layer), layer["__cWid"]
        found: dict[Cell, list[int]] = {}
        for number in range(columns * layer["__cHei"]):
            y, x = (it * size + size // 2 for it in divmod(number, columns))
            x, y = int(x + left) // self._cell, int(y + top) // self._cell
            if 0 <= x < self._source.width and 0 <= y < self._source.height:
                found.setdefault((x, y), []).append(number)
        return found

    def _definition(self, layer: Json) -> RuledLayerDef:
        return validate(
            self._defs["layers"].get(layer.get("layerDefUid"), {"uid": 0}), RuledLayerDef
        )

    def _sheet(self, layer: Json) -> Json:
        sheet: Json = self._defs["tilesets"].get(layer.get("__tilesetDefUid"), {})
        return sheet


def _json(files: SourceFiles, path: Any) -> Json:
    content = files.content(path)
    assert isinstance(content, dict)
    return content


def _find_level(project: Json, uid: int) -> tuple[Json, Json]:
    """The world, which may be the project itself, and its level."""
    worlds = (project, *project.get("worlds", ()))
    return next((w, it) for w in worlds for it in w.get("levels", ()) if it["uid"] == uid)


def _with_level(world: Json, level: Json) -> Json:
    lists = {
        "levels": [level if it["uid"] == level["uid"] else it for it in world.get("levels", ())],
        "worlds": [_with_level(it, level) for it in world.get("worlds", ())],
    }
    return world | {key: it for key, it in lists.items() if it}


def _tileset(layer: Json) -> str:
    """An IntGrid's values belong to its layer."""
    key = "__identifier" if layer["__type"] == "IntGrid" else "__tilesetDefUid"
    return f"{layer['__type']}:{layer.get(key)}"


def _values_under(layer: Json, source: Json) -> Any:
    """Rules read their source by column and row, whatever its size."""
    values = cells.values_of(source)[: layer["__cHei"], : layer["__cWid"]]
    missing = layer["__cHei"] - values.shape[0], layer["__cWid"] - values.shape[1]
    return np.pad(values, [(0, it) for it in missing])


def _killed(layer: Json, layers: list[Json], killer: int | None) -> Mask:
    found = np.zeros((layer["__cHei"], layer["__cWid"]), np.bool_)
    for number in () if killer is None else cells.stacks_of(layers[killer]):
        y, x = divmod(number, layers[killer or 0]["__cWid"])
        found[y : y + 1, x : x + 1] = True
    return found
