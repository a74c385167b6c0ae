"""LDtk's tiles: where each is drawn, and what its tags and custom data say."""

import re
from collections import defaultdict
from typing import Any

from solver_core.formats.ldtk import records
from solver_core.formats.maps.guessing import Clues, guess_symbol
from solver_core.formats.maps.meanings import MappingKey, Section
from solver_core.formats.maps.source_map import MapLayer, MapSymbol
from solver_core.formats.maps.transform import Transform
from solver_core.formats.maps.vocabulary import snake_case

_SETTING = re.compile(r"""(\w[\w -]{0,99}?)["']? *[:=]\s*["']?([\w.-]+)""")


def tile_in_cell(size: int, grid: int, flips: int, layer: records.LayerDef) -> Transform:
    """From the pixels of a tile's image to the top left corner of its cell.

    A tile keeps its own size, aligned to the cell by the layer's pivot, and flips about the cell.
    """
    x, y = (grid - size) * layer.tile_pivot_x, (grid - size) * layer.tile_pivot_y
    centred = Transform().moved(x - grid / 2, y - grid / 2)
    return centred.scaled(-1 if flips & 1 else 1, -1 if flips & 2 else 1).moved(grid / 2, grid / 2)


def entity_box(
    entity: records.LdtkEntity, definition: records.EntityDef
) -> tuple[float, float, float, float]:
    """Its x, y, width and height on its layer, in pixels."""
    width = definition.width if entity.width is None else entity.width
    height = definition.height if entity.height is None else entity.height
    pivot = entity.pivot or (definition.pivot_x, definition.pivot_y)
    return entity.px[0] - pivot[0] * width, entity.px[1] - pivot[1] * height, width, height


class TileSymbols:
    """Guesses what the tiles of one tileset mean on one layer."""

    def __init__(self, tileset: records.TilesetDef, layer: MapLayer) -> None:
        self._name, self._layer = tileset.identifier, layer
        self._data = {it.tile_id: it.data for it in tileset.custom_data}
        self._tags = defaultdict(list)
        for tag in tileset.enum_tags:
            for id_ in tag.tile_ids:
                self._tags[id_].append(tag.enum_value_id)

    def __call__(self, id_: int) -> MapSymbol:
        key = MappingKey(Section.TILES, f"{self._name}#{id_}")
        if tags := self._tags[id_]:
            key = MappingKey(Section.CLASSES, "+".join(tags))
        name, properties = _custom_data(self._data.get(id_, ""))
        return guess_symbol(key, key.name, Clues(tags, name, properties=properties), self._layer)


def _custom_data(text: str) -> tuple[str, dict[str, Any]]:
    """The loose words, and the settings. It is free text, often JSON or lines of `name: value`."""
    settings = {snake_case(name): value for name, value in _SETTING.findall(text)}
    return _SETTING.sub("", text), settings
