"""Reads the layers of an LDtk level onto one grid of cells."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from solver_core.errors import InvalidValueError
from solver_core.formats.ldtk import records
from solver_core.formats.maps.guessing import Clues, guess_layer, guess_symbol, layer_key
from solver_core.formats.maps.meanings import MappingKey, Meaning, Section
from solver_core.formats.maps.records import validate
from solver_core.formats.maps.shapes import Point, Shape
from solver_core.formats.maps.source_map import Grid, MapLayer, MapObject, MapSymbol
from solver_core.formats.maps.vocabulary import meaning_of, snake_case

_SPECIAL_ITEMS = (Meaning.HEART, Meaning.KEY_A, Meaning.KEY_B, Meaning.KEY_C)


class LdtkLayerReader:
    """For a level of `width` by `height` cells, each of `cell` pixels."""

    def __init__(self, defs: records.Defs, cell: int, width: int, height: int) -> None:
        self._layer_defs = {it.uid: it for it in defs.layers}
        self._entity_defs = {it.uid: it for it in defs.entities}
        self._tileset_defs = {it.uid: it for it in defs.tilesets}
        self._cell, self._width, self._height = cell, width, height

    def read(self, given: records.LdtkLayer, earlier: Sequence[MapLayer]) -> MapLayer:
        definition = self._layer_defs.get(given.layer_def_uid) or records.LayerDef(0)
        parallax = bool(definition.parallax_factor_x or definition.parallax_factor_y)
        layer = guess_layer([given.identifier], {}, parallax)
        layer.key = layer_key(given.identifier, earlier)
        if given.type == "IntGrid":
            self._add_grid(layer, given, _values(given), _value_symbols(given, definition, layer))
        elif given.type == "Tiles":
            self._add_grid(layer, given, _tiles(given), self._tile_symbols(given, layer))
        elif given.type == "AutoLayer":
            # Rules draw it from an IntGrid layer, which is read instead.
            layer.guess, layer.unidentified = Meaning.IGNORE, False
            symbol = MapSymbol(
                MappingKey(Section.TILES, f"{given.identifier}#auto"), f"{given.identifier} tile"
            )
            self._add_grid(layer, given, np.sign(_tiles(given)), lambda _: symbol)
        layer.objects += (self._entity(it, given, layer) for it in given.entity_instances)
        return layer

    def _add_grid(
        self,
        layer: MapLayer,
        given: records.LdtkLayer,
        values: NDArray[np.int64],
        symbol_of: Callable[[int], MapSymbol],
    ) -> None:
        used, cells = Grid.indexed(self._resampled(values, given))
        if used:
            layer.grids.append(Grid(cells, [symbol_of(value) for value in used]))

    def _resampled(self, values: NDArray[np.int64], given: records.LdtkLayer) -> NDArray[np.int64]:
        """A coarser layer is read at each cell's middle. Any value of a finer one counts."""
        found = np.zeros((self._height, self._width), np.int64)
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

    def _tile_symbols(
        self, given: records.LdtkLayer, layer: MapLayer
    ) -> Callable[[int], MapSymbol]:
        uid = -1 if given.tileset_uid is None else given.tileset_uid
        tileset = self._tileset_defs.get(uid) or records.TilesetDef(uid, given.identifier)
        notes = {it.tile_id: it.data for it in tileset.custom_data}
        tags = defaultdict(list)
        for tag in tileset.enum_tags:
            for id_ in tag.tile_ids:
                tags[id_].append(tag.enum_value_id)

        def symbol_of(value: int) -> MapSymbol:
            id_ = value - 1
            if tags[id_]:
                key = MappingKey(Section.CLASSES, "+".join(tags[id_]))
            else:
                key = MappingKey(Section.TILES, f"{tileset.identifier}#{id_}")
            return guess_symbol(key, key.name, Clues(tags[id_], notes.get(id_, "")), layer)

        return symbol_of

    def _entity(
        self, entity: records.LdtkEntity, given: records.LdtkLayer, layer: MapLayer
    ) -> MapObject:
        definition = self._entity_defs.get(entity.def_uid) or records.EntityDef(0)
        width = definition.width if entity.width is None else entity.width
        height = definition.height if entity.height is None else entity.height
        pivot = entity.pivot or (definition.pivot_x, definition.pivot_y)
        corner = self._in_cells(
            (entity.px[0] - pivot[0] * width, entity.px[1] - pivot[1] * height), given
        )
        patrol = tuple(
            self._in_cells(
                ((it.cx + 0.5) * given.grid_size, (it.cy + 0.5) * given.grid_size), given
            )
            for it in _points(entity)
        )
        properties = {snake_case(it.identifier): it.value for it in entity.field_instances}
        label, sort = _label(entity)
        clues = Clues(
            [sort, entity.identifier, *([] if meaning_of(entity.identifier) else definition.tags)],
            properties={key: value for key, value in properties.items() if isinstance(value, bool)},
            moves=bool(patrol),
        )
        return MapObject(
            guess_symbol(MappingKey(Section.OBJECTS, label), label, clues, layer),
            Shape.box(*corner, width / self._cell, height / self._cell),
            sprite=not (definition.resizable_x or definition.resizable_y),
            patrol=patrol,
        )

    def _in_cells(self, pixel: Point, given: records.LdtkLayer) -> Point:
        return (pixel[0] + given.offset_x) / self._cell, (pixel[1] + given.offset_y) / self._cell


def _inside(
    x: NDArray[np.int64], y: NDArray[np.int64], grid: NDArray[np.int64]
) -> NDArray[np.bool_]:
    inside: NDArray[np.bool_] = (x >= 0) & (x < grid.shape[1]) & (y >= 0) & (y < grid.shape[0])
    return inside


def _values(given: records.LdtkLayer) -> NDArray[np.int64]:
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


def _tiles(given: records.LdtkLayer) -> NDArray[np.int64]:
    """Tile ids counted from 1. Of tiles stacked in a cell, the top one."""
    values = np.zeros((given.rows, given.columns), np.int64)
    for tile in given.grid_tiles or given.auto_layer_tiles:
        x, y = tile.px[0] // given.grid_size, tile.px[1] // given.grid_size
        if 0 <= x < given.columns and 0 <= y < given.rows:
            values[y, x] = tile.t + 1
    return values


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


def _points(entity: records.LdtkEntity) -> list[records.GridPoint]:
    fields = (it for it in entity.field_instances if it.type in ("Point", "Array<Point>"))
    return [validate(value, records.GridPoint) for field in fields for value in _listed(field)]


def _label(entity: records.LdtkEntity) -> tuple[str, str]:
    """Its name in a mapping, and the enum value that refines it, as for an item that is a key."""
    own = meaning_of(entity.identifier)
    for field in entity.field_instances:
        if field.identifier.lower() == "locked" and field.value is True:
            return f"{entity.identifier} (locked)", ""
        names_it = own is None and field.identifier.lower() in ("type", "kind")
        for value in map(str, _listed(field) if "Enum" in field.type else ()):
            if names_it or (own is Meaning.COIN and meaning_of(value) in _SPECIAL_ITEMS):
                return f"{entity.identifier} ({value})", value
    return entity.identifier, ""
