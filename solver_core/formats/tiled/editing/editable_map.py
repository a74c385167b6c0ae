"""A Tiled map, as write-back sees it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from solver_core.formats.maps.editable import (
    Addition,
    LayerTiles,
    LinkTo,
    Loan,
    MapPatch,
    ObjectPatch,
    ObjectRef,
    TileCode,
    tidy,
)
from solver_core.formats.maps.map_format import ImportContext
from solver_core.formats.maps.properties import ObjectId
from solver_core.formats.maps.records import validate
from solver_core.formats.maps.shapes import nearest, view_of
from solver_core.formats.maps.source_map import Grid, SourceMap
from solver_core.formats.maps.sources import SourceFiles, beside
from solver_core.formats.maps.transform import Point
from solver_core.formats.maps.vocabulary import snake_case
from solver_core.formats.tiled import own_keys, records, tile_data
from solver_core.formats.tiled.editing.borrowing import add_layer, relative_name
from solver_core.formats.tiled.editing.cells import write_cells
from solver_core.formats.tiled.editing.nodes import Node, node_of
from solver_core.formats.tiled.editing.own_entities import OwnObjects
from solver_core.formats.tiled.editing.resizing import resize
from solver_core.formats.tiled.editing.tile_codes import TileCodes
from solver_core.formats.tiled.from_xml import as_json
from solver_core.formats.tiled.nesting import chunks_of, flattened
from solver_core.formats.tiled.properties import project_types
from solver_core.formats.tiled.templates import Templates
from solver_core.model import Cell, Rect
from solver_core.model.editing.shapes import overlap

_NOISE = 0.02
"""In pixels. Lengths come from shapes that were rounded when they were read."""

_Links = Sequence[str | int]
"""What refers to each added object."""


class _ObjectModel(NamedTuple):
    node: Node
    whole: records.TiledObject
    """With what it inherits from its template."""
    tile: TileCode | None
    path: Path
    offset: Point
    """From its layer to the top left of its level, in pixels."""


class EditableTiledMap:
    can_resize = True

    def __init__(self, source_map: SourceMap, context: ImportContext) -> None:
        self._source, self._path, self._context = source_map, source_map.path, context
        self._root = node_of(content := context.sources.content(self._path))
        self._map = validate(as_json(content, "map"), records.TiledMap)
        self._grid = self._map.tilewidth, self._map.tileheight
        self._nested = list(flattened(self._map.layers, ()))
        self._nodes = list(self._root.layers())
        self._codes = TileCodes(self._path, self._map.tilesets, context)
        self._templates = Templates(self._path, context.sources)

    def tiles(self, layer: int) -> LayerTiles | None:
        given = self._nested[layer].layer
        if given.type != "tilelayer":
            return None
        frame = Rect(0, 0, self._source.width, self._source.height)
        gids = np.zeros((frame.height, frame.width), np.int64)
        left, top = self._corner(layer)
        for chunk in chunks_of(given, self._map):
            x, y = chunk.x + left, chunk.y + top
            if block := overlap(Rect(x, y, chunk.width, chunk.height), frame):
                found = tile_data.decode(chunk.data, given, chunk.width, chunk.height)
                view_of(gids, block)[:] = view_of(found, block, (x, y))
        used, cells = Grid.indexed(gids)
        return LayerTiles(cells, [self._codes.code(it) for it in used])

    def holds(self, layer: int, code: TileCode) -> bool:
        return self._codes.gid(code) is not None

    def listed_tiles(self, layer: int) -> list[TileCode]:
        in_terrains = (code for it in self.terrain_sets() for code in it)
        return list(dict.fromkeys([*(code for code, _ in self._codes.listed()), *in_terrains]))

    def terrain_sets(self) -> list[dict[TileCode, int]]:
        return list(self._codes.terrain_sets())

    def model(self, ref: ObjectRef) -> _ObjectModel:
        given = self._nested[ref.layer].layer.objects[ref.number]
        node = self._nodes[ref.layer].children("object")[ref.number]
        tile = self._codes.code(given.gid & 0xFFFF_FFFF) if given.gid else None
        whole = self._templates.complete(given)
        return _ObjectModel(node, whole, tile, self._path, self._offset(ref.layer))

    def blank_models(self) -> list[Addition]:
        """Each tile that has a class, as an object on the fullest object layer."""
        found = []
        for code, tile in self._codes.listed():
            tileset = self._codes.tilesets[code.tileset]
            width = tile.width or tile.imagewidth or tileset.tilewidth
            height = tile.height or tile.imageheight or tileset.tileheight
            gid = self._codes.gid(code)
            obj = records.TiledObject(
                type=tile.class_name, gid=gid, y=height, width=width, height=height
            )
            if obj.type and gid and self._object_layer is not None:
                found.append(Addition(self._object_layer, self._new_model(obj)))
        return found

    def takes(self, layer: int, model: object) -> bool:
        return (
            self._nested[layer].layer.type == "objectgroup"
            and isinstance(model, _ObjectModel)
            and type(model.node) is type(self._root)
            and (model.tile is None or self.holds(layer, model.tile))
        )

    @cached_property
    def exported(self) -> OwnObjects | None:
        if not any(it.name == own_keys.ID for it in self._map.listed) or self._object_layer is None:
            return None
        objects = {}
        for layer, nested in enumerate(self._nested):
            left, top = self._offset(layer)
            for number, it in enumerate(nested.layer.objects):
                objects[ObjectRef(layer, number)] = replace(it, x=it.x + left, y=it.y + top)
        return OwnObjects(objects, self._object_layer, self._grid[0], self._new_model)

    def apply(self, patch: MapPatch, files: SourceFiles) -> list[str]:
        root = self._root.copy()
        if patch.resizing:
            resize(root, self._map, self._nested, patch.resizing)
        if patch.loan:
            self._borrow(root, patch.loan)
        layers = list(root.layers())
        for layer, codes in patch.tiles.items():
            left, top = self._corner(layer)
            gids = {
                (x - left, y - top): (code and self._codes.gid(code)) or 0
                for (x, y), code in codes.items()
            }
            write_cells(layers[layer], self._nested[layer].layer, self._map, gids)
        ids = [it.id for nested in self._nested for it in nested.layer.objects]
        first_id = max(int(root.get("nextobjectid") or 1), max(ids, default=0) + 1)
        added = defaultdict(list)
        links = [it.patch.name or ObjectId(id_) for id_, it in enumerate(patch.added, first_id)]
        for id_, addition in enumerate(patch.added, first_id):
            added[addition.layer].append(self._copy(addition, id_, links))
        for name, value in patch.properties.items():
            root.set_property(name, value)
        if added and root.get("nextobjectid") is not None:
            root.set("nextobjectid", first_id + len(patch.added))
        for layer in {ref.layer for ref in patch.objects} | added.keys():
            kept = list(self._patched_objects(layers[layer], layer, patch, links))
            layers[layer].set_children("object", kept + added[layer])
        files.replace(self._path, root.raw)
        return []

    def _borrow(self, root: Node, loan: Loan) -> None:
        lender, layer, sample = loan
        if not isinstance(lender, EditableTiledMap) or type(lender._root) is not type(root):
            return
        nested, behind = lender._nested[layer], [it.layer.name for it in lender._nested[:layer]]
        is_missing = all(it.path != nested.path for it in self._nested)
        if is_missing and not nested.groups and lender._map.infinite == self._map.infinite:
            add_layer(root, self._map, lender._nodes[layer], nested.layer, behind)
        code = sample.tile if isinstance(sample, _ObjectModel) else sample
        if isinstance(code, TileCode) and not self.holds(layer, code):
            file, first = Path(code.tileset), self._codes.first_free
            if first and file.is_absolute():  # Otherwise it is embedded in the other map.
                root.add_tileset(first, relative_name(file, self._path))

    def _patched_objects(
        self, node: Node, layer: int, patch: MapPatch, links: _Links
    ) -> Iterator[Node]:
        for number, child in enumerate(node.children("object")):
            if (ref := ObjectRef(layer, number)) not in patch.objects:
                yield child
            elif change := patch.objects[ref]:
                self._change(child, self.model(ref), layer, change, links)
                yield child

    def _copy(self, addition: Addition, id_: int, links: _Links) -> Node:
        layer, model, change = addition
        assert isinstance(model, _ObjectModel)
        node = model.node.copy()
        node.set("id", id_)
        if model.path != self._path:
            if model.tile:
                node.set("gid", self._codes.gid(model.tile))
            if model.whole.template:
                template = beside(model.path, model.whole.template)
                node.set("template", relative_name(template, self._path))
            for name in node.links():  # Its ids belong to the other map.
                node.set_property(name, 0)
        self._change(node, model, layer, change, links)
        return node

    def _change(
        self, node: Node, model: _ObjectModel, layer: int, change: ObjectPatch, links: _Links
    ) -> None:
        (width, height), (left, top), whole = self._grid, self._offset(layer), model.whole
        x = whole.x + model.offset[0] - left + change.shift[0] * width
        y = whole.y + model.offset[1] - top + change.shift[1] * height
        values: dict[str, float] = {}
        if change.points and (whole.polygon or whole.polyline):
            points = [(it[0] * width - left, it[1] * height - top) for it in change.points]
            x, y = points[0]
            relative = [(tidy(it[0] - x), tidy(it[1] - y)) for it in points]
            node.set_points("polygon" if whole.polygon else "polyline", relative)
            values["rotation"] = 0
        if change.size:
            values |= {"width": change.size[0] * width, "height": change.size[1] * height}
        for key, value in (values | {"x": x, "y": y}).items():
            if abs(value - (getattr(whole, key) or 0)) > _NOISE:
                node.set(key, round(value) if abs(value - round(value)) < _NOISE else tidy(value))
        if change.name is not None:
            node.set("name", change.name)
        for name, value in change.properties.items():
            given = links[value.addition] if isinstance(value, LinkTo) else value
            node.set_property(self._spelling(name, model), given)

    @cached_property
    def _object_layer(self) -> int | None:
        """The fullest."""
        layers = (n for n, it in enumerate(self._nested) if it.layer.type == "objectgroup")
        return max(layers, key=lambda it: len(self._nested[it].layer.objects), default=None)

    def _new_model(self, obj: records.TiledObject) -> _ObjectModel | None:
        """Its properties are left out. None if no tileset of the map lists its tile."""
        tile = self._codes.code(obj.gid) if obj.gid else None
        if tile and all(tile != code for code, _ in self._codes.listed()):
            return None
        numbers = {key: getattr(obj, key) for key in ("gid", "x", "y", "width", "height")}
        given = {key: tidy(it) for key, it in numbers.items() if it is not None}
        node = self._root.blank("object", id=0, type=obj.type, **given)
        for kind in ("polygon", "polyline"):
            if line := getattr(obj, kind):
                node.set_points(kind, [(tidy(it.x), tidy(it.y)) for it in line])
        return _ObjectModel(node, obj, tile, self._path, (0, 0))

    def _spelling(self, name: str, model: _ObjectModel) -> str:
        """How the game writes a property that the object has, or inherits."""
        of_tiles = (it for _, tile in self._codes.listed() for it in tile.listed)
        of_classes = (
            it for kind in project_types(self._path, self._context) for it in kind.members
        )
        known = (it.name for it in (*model.whole.listed, *of_tiles, *of_classes))
        return next((it for it in known if snake_case(it) == name), name)

    def _offset(self, layer: int) -> Point:
        (x, y), (left, top) = self._nested[layer].offset(self._grid), self._source.origin
        return x - left * self._grid[0], y - top * self._grid[1]

    def _corner(self, layer: int) -> Cell:
        """The level's cell for the layer's cell 0, 0."""
        x, y = self._offset(layer)
        return nearest(x / self._grid[0]), nearest(y / self._grid[1])
