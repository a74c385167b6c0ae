"""Takes Tiled's layers out of their groups, and splits them into chunks."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from solver_core.formats.maps.guessing import guess_layer
from solver_core.formats.maps.source_map import MapLayer
from solver_core.formats.maps.transform import Point
from solver_core.formats.tiled import records
from solver_core.formats.tiled.properties import PropertyReader


class NestedLayer(NamedTuple):
    """A layer with what its groups add to it."""

    layer: records.TiledLayer
    groups: tuple[records.TiledLayer, ...]

    @property
    def chain(self) -> tuple[records.TiledLayer, ...]:
        return *self.groups, self.layer

    @property
    def path(self) -> str:
        return "/".join(it.name or "unnamed" for it in self.chain)

    def offset(self, grid: Point) -> Point:
        """In pixels."""
        x, y = (self.layer.x, self.layer.y) if self.layer.type == "tilelayer" else (0, 0)
        return (
            sum(it.offsetx for it in self.chain) + x * grid[0],
            sum(it.offsety for it in self.chain) + y * grid[1],
        )

    def guess(self, reader: PropertyReader) -> MapLayer:
        properties: dict[str, Any] = {}
        for it in self.chain:
            properties |= reader.defaults(it.class_) | reader.values(it.listed)
        return guess_layer(
            [name for it in reversed(self.chain) for name in (it.class_, it.name) if name],
            properties,
            parallax=any((it.parallaxx, it.parallaxy) != (1, 1) for it in self.chain),
        )


def flattened(
    layers: Sequence[records.TiledLayer], groups: tuple[records.TiledLayer, ...]
) -> Iterator[NestedLayer]:
    for layer in layers:
        if layer.type == "group":
            yield from flattened(layer.layers, (*groups, layer))
        else:
            yield NestedLayer(layer, groups)


def chunks_of(layer: records.TiledLayer, map_: records.TiledMap) -> list[records.TiledChunk]:
    """A finite layer is one chunk."""
    if layer.type != "tilelayer" or layer.chunks is not None:
        return layer.chunks or []
    if map_.infinite and not (layer.data.strip() if isinstance(layer.data, str) else layer.data):
        return []
    width, height = layer.width or map_.width, layer.height or map_.height
    return [records.TiledChunk(0, 0, width, height, layer.data or [])]
