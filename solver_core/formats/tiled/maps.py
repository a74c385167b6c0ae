"""Reads a Tiled map."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from solver_core.errors import InvalidValueError
from solver_core.formats.maps.guessing import guess_symbol, layer_key
from solver_core.formats.maps.image_files import ImageFiles
from solver_core.formats.maps.map_format import (
    ImportContext,
    MapFormat,
    NotALevelError,
    RuleMapError,
)
from solver_core.formats.maps.meanings import Meaning
from solver_core.formats.maps.records import MAX_LAYER_CELLS, MAX_LAYERS, MAX_OBJECTS, validate
from solver_core.formats.maps.revising import revise_guesses
from solver_core.formats.maps.routes import read_routes
from solver_core.formats.maps.shapes import SLACK, Outline, nearest
from solver_core.formats.maps.source_map import Grid, MapLayer, MapSymbol, SourceMap
from solver_core.formats.maps.sources import Content
from solver_core.formats.maps.transform import Point
from solver_core.formats.tiled import own_keys, records, tile_data
from solver_core.formats.tiled.artwork import TiledArtist
from solver_core.formats.tiled.from_xml import as_json
from solver_core.formats.tiled.nesting import NestedLayer, chunks_of, flattened
from solver_core.formats.tiled.objects import ObjectReader
from solver_core.formats.tiled.own_keys import MapSettings
from solver_core.formats.tiled.own_objects import attach_entities
from solver_core.formats.tiled.placement import tile_on_layer
from solver_core.formats.tiled.properties import PropertyReader, project_types
from solver_core.formats.tiled.ramps import RampFinder
from solver_core.formats.tiled.tile_data import GidBlock
from solver_core.formats.tiled.tilesets import MapContext, Tilesets
from solver_core.model import Rect, limits
from solver_core.model.editing.shapes import around

_RULE_LAYERS = (
    re.compile("input[^_]*_.", re.IGNORECASE),
    re.compile("output[^_]*_.", re.IGNORECASE),
)
"""An automapping rule map has a layer of each of these names."""


def read_map(path: Path, content: Content, context: ImportContext) -> SourceMap:
    map_ = validate(as_json(content, "map"), records.TiledMap)
    if map_.orientation != "orthogonal":
        raise NotALevelError(
            f"{path}: it is {map_.orientation}; only orthogonal maps can be imported"
        )
    if not map_.infinite:
        limits.require_size(map_.width, map_.height)
    nested = list(flattened(map_.layers, ()))
    if all(any(rule.match(it.layer.name) for it in nested) for rule in _RULE_LAYERS):
        raise RuleMapError(f"{path}: it holds automapping rules, not a level")
    _require_limits(map_, [it.layer for it in nested])
    properties = PropertyReader(project_types(path, context))
    values = properties.defaults(map_.class_) | properties.values(map_.listed)
    shared = MapContext(context, (map_.tilewidth, map_.tileheight), properties)
    reader = _TiledLayerReader(path, map_, shared, exact=own_keys.ID in values)
    layers: list[MapLayer] = []
    for it in nested:
        context.job.check()
        layers.append(reader.read(it, layers))
    if own_keys.ID in values:
        shared.notes.extend(attach_entities(layers))
    read_routes(layers, shared.grid, map_.height)
    notes = [*dict.fromkeys(shared.notes), *revise_guesses(layers)]
    if unknown := ", ".join(sorted(properties.unknown_classes)):
        notes.append(f"no .tiled-project gives the defaults of these classes: {unknown}")
    bounds = Rect(0, 0, map_.width, map_.height)
    if map_.infinite:
        bounds = context.frames.get(path) or _bounds(layers, map_)
    limits.require_size(bounds.width, bounds.height)
    if bounds.x or bounds.y:
        layers = [layer.moved(-bounds.x, -bounds.y) for layer in layers]
    settings = MapSettings.among(values)
    keyed = [(layer.key, it) for layer, it in zip(layers, nested, strict=True)]
    return SourceMap(
        path,
        settings.name or path.stem,
        bounds.width,
        bounds.height,
        layers,
        origin=(bounds.x, bounds.y),
        cell_size=(map_.tilewidth, map_.tileheight),
        id=settings.id,
        order=settings.order,
        settings=settings.level_fields,
        notes=notes,
        artist=TiledArtist(path, map_, keyed, reader.tilesets, reader.objects, bounds),
    )


def _require_limits(map_: records.TiledMap, layers: Sequence[records.TiledLayer]) -> None:
    limits.require_at_most(len(layers), MAX_LAYERS, "layers")
    limits.require_at_most(sum(len(it.objects) for it in layers), MAX_OBJECTS, "objects")
    sizes = [(it.width, it.height) for layer in layers for it in chunks_of(layer, map_)]
    for size in set(sizes):
        limits.require_size(*size)
    limits.require_at_most(sum(map(math.prod, sizes)), MAX_LAYER_CELLS, "cells in all layers")


class _TiledLayerReader:
    def __init__(self, path: Path, map_: records.TiledMap, shared: MapContext, exact: bool) -> None:
        self._map, self._shared, self._job = map_, shared, shared.importing.job
        self.tilesets = Tilesets(path, map_.tilesets, shared)
        self.objects = ObjectReader(path, shared, self.tilesets, exact)
        self._exact, self._ramps = exact, RampFinder(ImageFiles(shared.importing.sources))

    def read(self, nested: NestedLayer, earlier: Sequence[MapLayer]) -> MapLayer:
        layer = nested.guess(self._shared.properties)
        layer.key = layer_key(nested.path, earlier)
        offset = nested.offset(self._shared.grid)
        try:
            layer.grids += self._grids(nested, offset, layer)
            for index, given in enumerate(nested.layer.objects):
                self._job.check()
                if obj := self.objects.read(given, index, offset, layer):
                    layer.objects.append(obj)
        except InvalidValueError as error:
            raise InvalidValueError(f"layer {layer.key.name!r}: {error}") from None
        if nested.layer.type == "imagelayer":
            self._shared.notes.append(f"the image layer {layer.key.name!r} is taken for scenery")
        return layer

    def _grids(self, nested: NestedLayer, offset: Point, layer: MapLayer) -> Iterator[Grid]:
        x, y = offset[0] / self._map.tilewidth, offset[1] / self._map.tileheight
        rest = (x - nearest(x), y - nearest(y))
        chunks = chunks_of(nested.layer, self._map)
        if chunks and max(map(abs, rest)) > SLACK and layer.guess is not Meaning.IGNORE:
            note = f"the offset of the layer {nested.path!r} is rounded to whole cells"
            self._shared.notes.append(note)
        blocks = []
        for chunk in chunks:
            self._job.check()
            gids = tile_data.decode(chunk.data, nested.layer, chunk.width, chunk.height)
            if gids.any():
                blocks.append(GidBlock(chunk.x, chunk.y, gids))
        for block in tile_data.joined(blocks):
            used, cells = Grid.indexed(block.gids)
            symbols, outlines = zip(
                *(self._tile(it, block, layer, rest) for it in used), strict=True
            )
            yield Grid(cells, symbols, (block.x + nearest(x), block.y + nearest(y)), outlines)

    def _tile(
        self, gid: int, block: GidBlock, layer: MapLayer, shift: Point
    ) -> tuple[MapSymbol, Outline]:
        self._job.check()
        try:
            tile = self.tilesets.find(gid)
        except InvalidValueError as error:
            y, x = np.argwhere(block.gids == gid)[0].tolist()
            raise InvalidValueError(f"column {block.x + x}, row {block.y + y}: {error}") from None
        defaults = self._shared.properties.defaults(tile.class_name)
        clues = replace(tile.clues, properties={**defaults, **tile.clues.properties})
        to_cell = tile_on_layer(tile.tileset, tile.size, gid, self._shared.grid)
        outline = tile.outline.transformed(self._shared.to_cells(to_cell).moved(*shift))
        symbol = guess_symbol(tile.key, tile.label, clues, layer)
        may_be_ground = symbol.guess in (Meaning.AS_LAYER, Meaning.SOLID) and not self._exact
        if may_be_ground and not clues.shaped and layer.guess is not Meaning.IGNORE:
            symbol = replace(symbol, sloped=symbol.sloped or self._ramps.is_ramp(tile, gid))
        return symbol, outline


def _bounds(layers: Sequence[MapLayer], map_: records.TiledMap) -> Rect:
    """The cells of an infinite map that hold more than scenery."""
    counted = [layer for layer in layers if layer.guess is not Meaning.IGNORE]
    blocks = [block for layer in counted for block in layer.blocks()]
    blocks = blocks or [block for layer in layers for block in layer.blocks()]
    if not blocks:
        return Rect(0, 0, map_.width or 1, map_.height or 1)
    left, top, width, height = around(blocks)
    # A free row on top gives the highest floor a place to stand.
    return Rect(left, top - 1, width, height + 1)


def _is_map(content: Content) -> bool:
    if isinstance(content, dict):
        return content.get("type") == "map" or {"layers", "tilewidth"} <= content.keys()
    return isinstance(content, Element) and content.tag == "map"


TILED_MAP = MapFormat(
    "Tiled maps", (".tmx", ".tmj", ".json"), _is_map, lambda *given: [read_map(*given)]
)
