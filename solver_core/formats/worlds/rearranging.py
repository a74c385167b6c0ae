"""Carries the edits of a joined world along with their rooms, when those or their content move."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from solver_core.formats.maps.realignment import (
    IN_DOUBT,
    Realignment,
    landmarks,
    one_to_a_tile,
    realign,
)
from solver_core.formats.maps.shapes import between, view_of
from solver_core.model import Cell, Entity, Level, Rect, Room
from solver_core.model.acceptance import moved_acceptances
from solver_core.model.editing.shapes import bounds
from solver_core.model.intent import moved_marks
from solver_core.model.rooms import in_order_of_precedence
from solver_core.phrasing import listed


class Rearranged(NamedTuple):
    """Two levels with the layout of the fresh import, which differ by the edits made here."""

    local: Level
    base: Level
    clashes: list[str]


def rearranged(local: Level, base: Level, fresh: Level) -> Rearranged:
    """`local` is `base` after the edits made here, and has its size."""
    moves = _RoomMoves(base, fresh)
    edited = [
        (x, y)
        for y, (mine, old) in enumerate(zip(local.rows, base.rows, strict=True))
        if mine != old
        for x in range(local.width)
        if mine[x] != old[x]
    ]
    targets = {cell: moves.cell(cell) for cell in edited}
    lost = [cell for cell, target in targets.items() if target is None]
    old_entities, old_starts = set(base.entities), {base.start, *base.starts.values()}
    lost += (it.at for it in local.entities if it not in old_entities and not moves.entity(it))
    starts = (local.start, *local.starts.values())
    lost += (it for it in starts if it and it not in old_starts and not moves.cell(it))
    changed = set(local.entities) ^ old_entities
    places = [*edited, *(cell for it in changed for cell in it.points)]
    places += (it for it in starts if it and it not in old_starts)

    before = moves.level(base, targets)
    after = moves.level(local, targets)
    if local.start and not after.start:  # The source's start takes the place of a lost one.
        after = replace(after, start=before.start)
    names = listed(dict.fromkeys(moves.room_near(cell).name for cell in lost)) if lost else ""
    clashes = [f"the place of some edits made here is gone from {names}"] if lost else []
    if any(map(moves.is_in_doubt, places)):
        clashes.append(IN_DOUBT)
    return Rearranged(after, before, clashes)


class _RoomMoves:
    """Where each part of `base` is in `fresh`. What lies between rooms follows the nearest."""

    def __init__(self, base: Level, fresh: Level) -> None:
        self._fresh, self._rooms = fresh, in_order_of_precedence(base.rooms)
        self._areas = {room.id: room.area for room in fresh.rooms}
        before, after = landmarks(base), landmarks(fresh)
        self._inside: dict[str, Realignment] = {
            room.id: realign(view_of(before, room.area), view_of(after, new))
            for room in base.rooms
            if (new := self._areas.get(room.id))
        }

    def room_near(self, cell: Cell) -> Room:
        def distance(room: Room) -> int:
            x, y, width, height = room.area
            across, down = cell[0] - x, cell[1] - y
            return max(-across, across + 1 - width, 0) + max(-down, down + 1 - height, 0)

        return min(self._rooms, key=distance)

    def cell(self, cell: Cell) -> Cell | None:
        """None if its room, or that part of it, is gone."""
        room = self.room_near(cell)
        if not (area := self._areas.get(room.id)):
            return None
        x, y = self._inside[room.id].cell(between(room.area[:2], cell))
        moved = area.x + x, area.y + y
        is_cut_off = room.area.covers(cell) and not area.covers(moved)
        return moved if self._fresh.contains(moved) and not is_cut_off else None

    def is_in_doubt(self, cell: Cell) -> bool:
        room = self.room_near(cell)
        in_room = between(room.area[:2], cell)
        return bool(self.cell(cell)) and self._inside[room.id].is_in_doubt(in_room)

    def entity(self, entity: Entity) -> Entity | None:
        points = {it: self.cell(it) for it in ((entity.at,) if entity.RIGID else entity.points)}
        kept = {old: new for old, new in points.items() if new}
        if len(kept) < len(points):
            return None
        if not entity.RIGID:
            return entity.mapped(kept.__getitem__)
        (x, y), (to_x, to_y) = entity.at, kept[entity.at]
        moved = entity.moved(to_x - x, to_y - y)
        return moved if all(map(self._fresh.contains, moved.points)) else None

    def _block(self, block: Rect) -> Rect | None:
        corner = self.cell((block.x, block.y))
        return corner and Rect(*corner, block.width, block.height)

    def level(self, level: Level, edits: Mapping[Cell, Cell | None]) -> Level:
        """The level in the new layout. Only the cells of `edits` keep its own tiles."""
        return level.with_entities(
            one_to_a_tile(filter(None, map(self.entity, level.entities))),
            rows=self._fresh.rows,
            start=level.start and self.cell(level.start),
            starts={id_: there for id_, it in level.starts.items() if (there := self.cell(it))},
            locks=tuple(filter(None, map(self._block, level.locks))),
            marks=moved_marks(level.marks, self._block),
            accepted=moved_acceptances(level.accepted, bounds(level), self._block),
        ).with_tiles({new: level.tile(old) for old, new in edits.items() if new})
