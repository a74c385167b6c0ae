"""Reads a Tiled map."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from solver_core.errors import InvalidValueError
from solver_core.formats.maps.guessing import guess_layer, guess_symbol, layer_key, revise_guesses
from solver_core.formats.maps.map_format import ImportContext, MapFormat
from solver_core.formats.maps.meanings import Meaning
from solver_core.formats.maps.records import MAX_LAYER_CELLS, MAX_LAYERS, MAX_OBJECTS, validate
from solver_core.formats.maps.shapes import Point, nearest
from solver_core.formats.maps.source_map import Grid, MapLayer, MapSymbol, SourceMap
from solver_core.formats.maps.sources import Content
from solver_core.formats.tiled import records, tile_data
from solver_core.formats.tiled.from_xml import as_json
from solver_core.formats.tiled.objects import ObjectReader
from solver_core.formats.tiled.own_keys import MapSettings
from solver_core.formats.tiled.tile_data import GidBlock
from solver_core.formats.tiled.tilesets import Tilesets
from solver_core.model import Rect, limits


class OrientationError(InvalidValueError):
    """The map is not a grid of rectangles."""


class _Nested(NamedTuple):
    """A layer with what its groups add to it."""

    layer: records.TiledLayer
    groups: tuple[records.TiledLayer, ...]

    @property
    def path(self) -> str:
        return "/".join(it.name or "unnamed" for it in (*self.groups, self.layer))

    @property
    def offset(self) -> Point:
        chain = (*self.groups, self.layer)
        return sum(it.offsetx for it in chain), sum(it.offsety for it in chain)

    def guess(self) -> MapLayer:
        chain = (*self.groups, self.layer)
        return guess_layer(
            [name for it in reversed(chain) for name in (it.class_, it.name) if name],
            {key: value for it in chain for key, value in it.values.items()},
            parallax=any((it.parallaxx, it.parallaxy) != (1, 1) for it in chain),
        )


def read_map(path: Path, content: Content, context: ImportContext) -> SourceMap:
    map_ = validate(as_json(content, "map"), records.TiledMap)
    if map_.orientation != "orthogonal":
        raise OrientationError(f"it is {map_.orientation}; only orthogonal maps can be imported")
    if not map_.infinite:
        limits.require_size(map_.width, map_.height)
    nested = list(_flattened(map_.layers, ()))
    _require_limits(map_, [it.layer for it in nested])
    reader = _TiledLayerReader(path, map_, context)
    layers: list[MapLayer] = []
    for it in nested:
        context.job.check()
        layers.append(reader.read(it, layers))
    notes = reader.notes + revise_guesses(layers)
    bounds = _bounds(layers, map_) if map_.infinite else Rect(0, 0, map_.width, map_.height)
    limits.require_size(bounds.width, bounds.height)
    if bounds.x or bounds.y:
        layers = [layer.moved(-bounds.x, -bounds.y) for layer in layers]
    settings = MapSettings.among(map_.values)
    return SourceMap(
        path,
        settings.name or path.stem,
        bounds.width,
        bounds.height,
        layers,
        origin=(bounds.x, bounds.y),
        id=settings.id,
        order=settings.order,
        settings=settings.level_fields,
        notes=notes,
    )


def _flattened(
    layers: Sequence[records.TiledLayer], groups: tuple[records.TiledLayer, ...]
) -> Iterator[_Nested]:
    for layer in layers:
        if layer.type == "group":
            yield from _flattened(layer.layers, (*groups, layer))
        else:
            yield _Nested(layer, groups)


def _chunks(layer: records.TiledLayer, map_: records.TiledMap) -> list[records.TiledChunk]:
    """A finite layer is one chunk."""
    if layer.type != "tilelayer" or layer.chunks is not None:
        return layer.chunks or []
    if map_.infinite and not (layer.data.strip() if isinstance(layer.data, str) else layer.data):
        return []
    width, height = layer.width or map_.width, layer.height or map_.height
    return [records.TiledChunk(0, 0, width, height, layer.data or [])]


def _require_limits(map_: records.TiledMap, layers: Sequence[records.TiledLayer]) -> None:
    limits.require_at_most(len(layers), MAX_LAYERS, "layers")
    limits.require_at_most(sum(len(it.objects) for it in layers), MAX_OBJECTS, "objects")
    sizes = [(it.width, it.height) for layer in layers for it in _chunks(layer, map_)]
    for size in set(sizes):
        limits.require_size(*size)
    limits.require_at_most(sum(map(math.prod, sizes)), MAX_LAYER_CELLS, "cells in all layers")


class _TiledLayerReader:
    def __init__(self, path: Path, map_: records.TiledMap, context: ImportContext) -> None:
        self._map, self._job = map_, context.job
        self._tilesets = Tilesets(path, map_.tilesets, context)
        self._objects = ObjectReader(path, map_, self._tilesets, context)
        self.notes: list[str] = []

    def read(self, nested: _Nested, earlier: Sequence[MapLayer]) -> MapLayer:
        layer = nested.guess()
        layer.key = layer_key(nested.path, earlier)
        try:
            layer.grids += self._grids(nested, layer)
            for given in nested.layer.objects:
                self._job.check()
                if obj := self._objects.read(given, nested.offset, layer):
                    layer.objects.append(obj)
        except InvalidValueError as error:
            raise InvalidValueError(f"layer {layer.key.name!r}: {error}") from None
        if nested.layer.type == "imagelayer":
            self.notes.append(f"the image layer {layer.key.name!r} is left out")
        return layer

    def _grids(self, nested: _Nested, layer: MapLayer) -> Iterator[Grid]:
        x, y = nested.offset[0] / self._map.tilewidth, nested.offset[1] / self._map.tileheight
        chunks = _chunks(nested.layer, self._map)
        off_grid = max(abs(x - nearest(x)), abs(y - nearest(y))) > 0.25
        if chunks and off_grid and layer.guess is not Meaning.IGNORE:
            self.notes.append(f"the offset of the layer {nested.path!r} is rounded to whole cells")
        blocks = []
        for chunk in chunks:
            self._job.check()
            gids = tile_data.decode(chunk.data, nested.layer, chunk.width, chunk.height)
            if gids.any():
                blocks.append(GidBlock(chunk.x, chunk.y, gids))
        for block in tile_data.joined(blocks):
            used, cells = Grid.indexed(block.gids)
            symbols = [self._symbol(gid, block, layer) for gid in used]
            yield Grid(cells, symbols, (block.x + nearest(x), block.y + nearest(y)))

    def _symbol(self, gid: int, block: GidBlock, layer: MapLayer) -> MapSymbol:
        self._job.check()
        try:
            tile = self._tilesets.find(gid)
        except InvalidValueError as error:
            y, x = np.argwhere(block.gids == gid)[0].tolist()
            raise InvalidValueError(f"column {block.x + x}, row {block.y + y}: {error}") from None
        width, height = tile.size
        span = (max(width // self._map.tilewidth, 1), max(height // self._map.tileheight, 1))
        return replace(guess_symbol(tile.key, tile.label, tile.clues, layer), span=span)


def _bounds(layers: Sequence[MapLayer], map_: records.TiledMap) -> Rect:
    """The cells of an infinite map that hold more than scenery."""
    counted = [layer for layer in layers if layer.guess is not Meaning.IGNORE]
    blocks = [block for layer in counted for block in layer.blocks()]
    blocks = blocks or [block for layer in layers for block in layer.blocks()]
    if not blocks:
        return Rect(0, 0, map_.width or 1, map_.height or 1)
    left, top = min(it.x for it in blocks), min(it.y for it in blocks)
    right = max(it.x + it.width for it in blocks)
    bottom = max(it.y + it.height for it in blocks)
    # A free row on top gives the highest floor a place to stand.
    return Rect(left, top - 1, right - left, bottom - top + 1)


def _is_map(content: Content) -> bool:
    if isinstance(content, dict):
        return content.get("type") == "map" or {"layers", "tilewidth"} <= content.keys()
    return isinstance(content, Element) and content.tag == "map"


TILED_MAP = MapFormat(
    "Tiled maps", (".tmx", ".tmj", ".json"), _is_map, lambda *given: [read_map(*given)]
)
