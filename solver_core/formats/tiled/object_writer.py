"""Writes a level's starts and entities as Tiled objects. `own_objects` reads them back."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element

from solver_core.formats.maps.properties import ObjectId
from solver_core.formats.tiled import own_keys
from solver_core.formats.tiled.own_tileset import GIDS, OwnClass
from solver_core.formats.tiled.xml_elements import Value, add_element, add_properties
from solver_core.model import Cell, Checkpoint, Enemy, Entity, Level, Mover, Portal, Spring

_TIMING: dict[str, Value] = {"repeat": "bounce", "wait": 0, "gone": 1, "offset": 0}
TILE_PROPERTIES: Mapping[str, Mapping[str, Value]] = {
    OwnClass.WALKER: _TIMING,
    OwnClass.SPIKY_WALKER: _TIMING,
    OwnClass.LIFT: _TIMING | {own_keys.SPEED: 2.0, own_keys.ROUTE: ObjectId(0)},
    OwnClass.DOORWAY: {own_keys.EXIT: ObjectId(0)},
    OwnClass.PORTAL: {own_keys.EXIT: ObjectId(0)},
    OwnClass.CHECKPOINT: {own_keys.KEYS: "", own_keys.NUMBER: 0},
}
"""Objects inherit these from their tile, so Tiled offers them on a newly placed one too."""


class ObjectWriter:
    def __init__(self, layer: Element, tile_size: int) -> None:
        self._layer, self._size = layer, tile_size
        self._checkpoints = 0

    def add_all(self, level: Level) -> None:
        for character_id, cell in {"": level.start, **level.starts}.items():
            if cell:
                self.add_start(character_id, cell)
        for entity in level.entities:
            self.add_entity(entity)

    def add_start(self, character_id: str, cell: Cell) -> None:
        self._sprite(
            OwnClass.START, cell, {own_keys.CHARACTER: character_id} if character_id else {}
        )

    def add_entity(self, entity: Entity) -> None:
        match entity:
            case Enemy():
                self._mover(OwnClass.SPIKY_WALKER if entity.spiky else OwnClass.WALKER, entity)
            case Mover():
                self._mover(OwnClass.LIFT, entity)
            case Portal():
                way_out = self._sprite(OwnClass.PORTAL_EXIT, entity.to, {})
                kind = OwnClass.PORTAL if entity.touch else OwnClass.DOORWAY
                self._sprite(kind, entity.at, {own_keys.EXIT: way_out})
            case Spring():
                x, y, size = *entity.at, self._size
                box = {"x": x * size, "y": y * size, "width": size, "height": size}
                self._object(OwnClass.SPRING_HEIGHT, box, {own_keys.ROWS: entity.height})
            case Checkpoint():
                self._checkpoints += 1
                values: dict[str, Value] = {
                    own_keys.NUMBER: self._checkpoints,
                    own_keys.KEYS: entity.keys,
                }
                self._sprite(OwnClass.CHECKPOINT, entity.at, values)

    def _mover(self, kind: OwnClass, mover: Mover) -> None:
        values = {key: it for key in _TIMING if (it := getattr(mover, key)) != _TIMING[key]}
        is_enemy = isinstance(mover, Enemy)
        values[own_keys.SPEED] = mover.speed if is_enemy else float(mover.speed)
        if is_enemy and not mover.via:  # As released, which games read.
            values[own_keys.PATROL_X] = mover.to[0] - mover.at[0]
            values[own_keys.PATROL_Y] = mover.to[1] - mover.at[1]
        elif mover.via or mover.span:
            values[own_keys.ROUTE] = self._route(mover)
        self._sprite(kind, mover.at, values, mover.size)

    def _route(self, mover: Mover) -> ObjectId:
        """Through the middle of the mover's bottom left cell."""
        (x, y), size = mover.at, self._size
        made = self._object(OwnClass.ROUTE, {"x": (x + 0.5) * size, "y": (y + 0.5) * size}, {})
        points = " ".join(f"{(px - x) * size},{(py - y) * size}" for px, py in mover.points)
        is_closed = mover.repeat == "loop" and mover.via
        add_element(self._layer[-1], "polygon" if is_closed else "polyline", points=points)
        return made

    def _sprite(
        self,
        kind: OwnClass,
        cell: Cell,
        properties: Mapping[str, Value],
        cells: tuple[int, int] = (1, 1),
    ) -> ObjectId:
        size = self._size
        # A tile object stands on its position.
        place = {"gid": GIDS[kind], "x": cell[0] * size, "y": (cell[1] + 1) * size}
        place |= {"width": cells[0] * size, "height": cells[1] * size}
        return self._object(kind, place, properties)

    def _object(
        self, kind: OwnClass, place: Mapping[str, float], properties: Mapping[str, Value]
    ) -> ObjectId:
        id_ = ObjectId(len(self._layer) + 1)
        add_properties(add_element(self._layer, "object", id=id_, type=kind, **place), properties)
        return id_
