"""Reads the layers of an LDtk level onto one grid of cells."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from solver_core.errors import InvalidValueError
from solver_core.formats.ldtk import records
from solver_core.formats.ldtk.tiles import TileSymbols, entity_box, tile_in_cell
from solver_core.formats.maps.guessing import Clues, guess_layer, guess_symbol, layer_key
from solver_core.formats.maps.labels import telling_value
from solver_core.formats.maps.meanings import MappingKey, Meaning, Section
from solver_core.formats.maps.object_guessing import refined
from solver_core.formats.maps.properties import Displacement
from solver_core.formats.maps.records import MAX_LAYER_CELLS, validate
from solver_core.formats.maps.shapes import Outline, Shape
from solver_core.formats.maps.source_map import Grid, MapLayer, MapObject, MapSymbol
from solver_core.formats.maps.transform import Point
from solver_core.formats.maps.vocabulary import meaning_of, snake_case
from solver_core.model import Cell, limits

_Placed = tuple[int, int, int, int]
"""A tile's id, its flips, and its x and y in pixels from the corner of the cell that holds it."""


class LdtkLayerReader:
    """Reads the layers of a level into cells of `cell` pixels."""

    def __init__(self, defs: records.Defs, level: records.LdtkLevel, cell: int) -> None:
        self._layer_defs = {it.uid: it for it in defs.layers}
        self._entity_defs = {it.uid: it for it in defs.entities}
        self._tileset_defs = {it.uid: it for it in defs.tilesets}
        self._cell = cell
        self.width, self.height = -(-level.px_wid // cell), -(-level.px_hei // cell)
        self._cells_used = 0

    def read(self, given: records.LdtkLayer, earlier: Sequence[MapLayer]) -> MapLayer:
        layer, symbol_of = self.guess(given)
        layer.key = layer_key(given.identifier, earlier)
        if given.type == "IntGrid":
            layer.grids += self._value_grids(given, symbol_of)
        else:
            layer.grids += self._tile_grids(given, cache(symbol_of))
        for index, entity in enumerate(given.entity_instances):
            layer.objects.append(replace(self._entity(entity, given, layer), index=index))
        return layer

    def guess(self, given: records.LdtkLayer) -> tuple[MapLayer, Callable[[int], MapSymbol]]:
        """The layer without its content, and the symbol for each of its values or tile ids."""
        definition = self._definition(given)
        parallax = bool(definition.parallax_factor_x or definition.parallax_factor_y)
        layer = guess_layer([given.identifier], {}, parallax)
        if given.type == "IntGrid":
            return layer, _value_symbols(given, definition, layer)
        if given.type != "AutoLayer":
            return layer, TileSymbols(self._tileset(given), layer)
        # Rules draw it from an IntGrid layer, which is read instead.
        layer.guess, layer.unidentified = Meaning.IGNORE, False
        key = MappingKey(Section.TILES, f"{given.identifier}#auto")
        return layer, lambda _: MapSymbol(key, f"{given.identifier} tile")

    def _definition(self, given: records.LdtkLayer) -> records.LayerDef:
        return self._layer_defs.get(given.layer_def_uid) or records.LayerDef(0)

    def _tileset(self, given: records.LdtkLayer) -> records.TilesetDef:
        uid = -1 if given.tileset_uid is None else given.tileset_uid
        return self._tileset_defs.get(uid) or records.TilesetDef(uid, given.identifier)

    def _new_cells(self) -> NDArray[np.int64]:
        self._cells_used += self.width * self.height
        limits.require_at_most(self._cells_used, MAX_LAYER_CELLS, "cells in all layers")
        return np.zeros((self.height, self.width), np.int64)

    def _value_grids(
        self, given: records.LdtkLayer, symbol_of: Callable[[int], MapSymbol]
    ) -> Iterator[Grid]:
        values = int_grid_values(given)
        parts: Iterable[NDArray[np.int64]] = [values]
        if given.grid_size < self._cell:  # Several values may share a cell.
            parts = (values * (values == it) for it in np.unique(values[values > 0]))
        for part in parts:
            used, cells = Grid.indexed(self._resampled(part, given))
            if used:
                yield Grid(cells, [symbol_of(value) for value in used])

    def _resampled(self, values: NDArray[np.int64], given: records.LdtkLayer) -> NDArray[np.int64]:
        """A coarser layer is read at each cell's middle. Any value of a finer one counts."""
        found = self._new_cells()
        size, cell = given.grid_size, self._cell
        if size >= cell:
            to_y, to_x = np.indices(found.shape).reshape(2, -1)
            x = (to_x * cell + cell // 2 - given.offset_x) // size
            y = (to_y * cell + cell // 2 - given.offset_y) // size
        else:
            y, x = np.nonzero(values)
            to_x = (x * size + size // 2 + given.offset_x) // cell
            to_y = (y * size + size // 2 + given.offset_y) // cell
        kept = _inside(x, y, values) & _inside(to_x, to_y, found)
        found[to_y[kept], to_x[kept]] = values[y[kept], x[kept]]
        return found

    def _tile_grids(
        self, given: records.LdtkLayer, symbol_of: Callable[[int], MapSymbol]
    ) -> Iterator[Grid]:
        """One grid for each depth to which tiles are stacked."""
        stacks = self._stacks(given)
        numbered = sorted({placed for stack in stacks.values() for placed in stack})
        numbers = {placed: number for number, placed in enumerate(numbered, 1)}
        depths = [self._new_cells() for _ in range(max(map(len, stacks.values()), default=0))]
        for (x, y), stack in stacks.items():
            for values, placed in zip(depths, stack, strict=False):
                values[y, x] = numbers[placed]
        size = self._tileset(given).tile_grid_size or given.grid_size

        @cache
        def outline(flips: int, x: int, y: int) -> Outline:
            transform = tile_in_cell(size, given.grid_size, flips, self._definition(given))
            to_cells = transform.moved(x, y).scaled(1 / self._cell, 1 / self._cell)
            return Outline(Shape.box(0, 0, size, size).transformed(to_cells))

        for used, cells in map(Grid.indexed, depths):
            tiles = [numbered[it - 1] for it in used]
            symbols = [symbol_of(it[0]) for it in tiles]
            yield Grid(cells, symbols, outlines=[outline(*it[1:]) for it in tiles])

    def _stacks(self, given: records.LdtkLayer) -> dict[Cell, dict[_Placed, None]]:
        """The distinct tiles of each cell, from the bottom up."""
        stacks: defaultdict[Cell, dict[_Placed, None]] = defaultdict(dict)
        cell, automatic = self._cell, given.type == "AutoLayer"
        for tile in given.grid_tiles or given.auto_layer_tiles:
            left, top = tile.px[0] + given.offset_x, tile.px[1] + given.offset_y
            x = min(max(left // cell, 0), self.width - 1)
            y = min(max(top // cell, 0), self.height - 1)
            id_, flips = (0, 0) if automatic else (tile.t, tile.f)
            stacks[x, y][id_, flips, left - x * cell, top - y * cell] = None
        return stacks

    def _entity(
        self, entity: records.LdtkEntity, given: records.LdtkLayer, layer: MapLayer
    ) -> MapObject:
        definition = self._entity_defs.get(entity.def_uid) or records.EntityDef(0)
        left, top, width, height = entity_box(entity, definition)
        pivot = entity.pivot or (definition.pivot_x, definition.pivot_y)
        corner = self._in_cells((left, top), given)
        shape = Shape.box(*corner, width / self._cell, height / self._cell)
        x, y = shape.middle
        # A point is a cell for its pivot, as its own place is.
        stops = [
            (
                x + ((it.cx + pivot[0]) * given.grid_size - entity.px[0]) / self._cell,
                y + ((it.cy + pivot[1]) * given.grid_size - entity.px[1]) / self._cell,
            )
            for field in entity.field_instances
            for it in _points(field)
        ]
        patrol = ((x, y), *stops) if stops else ()
        properties = {
            snake_case(it.identifier): self._value(it, given, shape)
            for it in entity.field_instances
        }
        label, sort = _label(entity)
        clues = Clues(
            [sort, entity.identifier, *([] if meaning_of(entity.identifier) else definition.tags)],
            properties={
                key: value
                for key, value in properties.items()
                if isinstance(value, bool) or key == "damage"
            },
            moves=bool(patrol),
        )
        obj = MapObject(
            guess_symbol(MappingKey(Section.OBJECTS, label), label, clues, layer),
            shape,
            sprite=not (definition.resizable_x or definition.resizable_y),
            patrol=patrol,
            id=entity.iid,
            class_name=entity.identifier,
            layer=given.identifier,
            properties=properties,
        )
        return refined(obj, layer)

    def _value(self, field: records.LdtkField, given: records.LdtkLayer, shape: Shape) -> object:
        if field.type == "Point" and (points := _points(field)):
            pixel = (points[0].cx + 0.5) * given.grid_size, (points[0].cy + 0.5) * given.grid_size
            (x, y), middle = self._in_cells(pixel, given), shape.middle
            return Displacement(x - middle[0], y - middle[1])
        return field.value.get("entityIid") if isinstance(field.value, dict) else field.value

    def _in_cells(self, pixel: Point, given: records.LdtkLayer) -> Point:
        return (pixel[0] + given.offset_x) / self._cell, (pixel[1] + given.offset_y) / self._cell


def _inside(
    x: NDArray[np.int64], y: NDArray[np.int64], grid: NDArray[np.int64]
) -> NDArray[np.bool_]:
    inside: NDArray[np.bool_] = (x >= 0) & (x < grid.shape[1]) & (y >= 0) & (y < grid.shape[0])
    return inside


def int_grid_values(given: records.LdtkLayer) -> NDArray[np.int64]:
    expected = given.columns * given.rows
    if given.int_grid_csv or given.int_grid is None:
        values = np.array(given.int_grid_csv or [], np.int64)
    else:
        values = np.zeros(expected, np.int64)
        for cell in given.int_grid:
            if cell.coord_id >= expected:
                raise InvalidValueError(f"coordId {cell.coord_id} is outside the layer")
            values[cell.coord_id] = max(cell.v + 1, 0)
    if len(values) != expected:
        raise InvalidValueError(
            f"{given.columns}×{given.rows} needs {expected:,} values, but it has {len(values):,}"
        )
    return values.reshape(given.rows, given.columns)


def _value_symbols(
    given: records.LdtkLayer, definition: records.LayerDef, layer: MapLayer
) -> Callable[[int], MapSymbol]:
    groups = {it.uid: it.identifier or "" for it in definition.int_grid_values_groups}
    values = {it.value or number: it for number, it in enumerate(definition.int_grid_values, 1)}

    def symbol_of(value: int) -> MapSymbol:
        found = values.get(value) or records.ValueDef()
        key = MappingKey(Section.VALUES, f"{given.identifier}/{found.identifier or value}")
        clues = Clues([found.identifier or "", groups.get(found.group_uid, "")])
        return guess_symbol(key, found.identifier or key.name, clues, layer)

    return symbol_of


def _listed(field: records.LdtkField) -> list[object]:
    values = field.value if isinstance(field.value, list) else [field.value]
    return [value for value in values if value is not None]


def _points(field: records.LdtkField) -> list[records.GridPoint]:
    values = _listed(field) if field.type in ("Point", "Array<Point>") else []
    return [validate(value, records.GridPoint) for value in values]


def _label(entity: records.LdtkEntity) -> tuple[str, str]:
    """Its name in a mapping, and the enum value that refines it, as for an item that is a key."""
    for field in entity.field_instances:
        if field.identifier.lower() == "locked" and field.value is True:
            return f"{entity.identifier} (locked)", ""
        values = map(str, _listed(field) if "Enum" in field.type else ())
        if value := telling_value(entity.identifier, field.identifier, values):
            return f"{entity.identifier} ({value})", value
    return entity.identifier, ""
