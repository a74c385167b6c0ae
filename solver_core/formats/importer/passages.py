"""Follows doors, portals and triggers to where they lead."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PureWindowsPath

from solver_core.formats.importer.items import Item
from solver_core.formats.importer.locked_portals import locked_way
from solver_core.formats.maps.draft import Draft
from solver_core.formats.maps.links import Link, by_link, link_in, own_name
from solver_core.formats.maps.meanings import Meaning
from solver_core.formats.maps.properties import Displacement, ObjectId, any_on, text_of, values_of
from solver_core.formats.maps.shapes import Shape
from solver_core.formats.maps.source_map import MapObject, SourceMap
from solver_core.formats.maps.vocabulary import DOOR, any_of
from solver_core.model import Portal, Rect
from solver_core.model.editing.shapes import overlap
from solver_core.model.rooms import room_at

_PASSAGES = DOOR | any_of(
    "doorway portal teleport teleporter warp entrance trigger transition level pipe exit"
)
_NEXT_LEVEL = " ".join(
    f"{which}_{what}"
    for which in ("next", "target", "to", "destination", "dest")
    for what in ("level", "map", "scene", "stage")
)
_LEVEL = f"{_NEXT_LEVEL} level map scene next"
TARGETS = "to destination dest target target_door link linked_to exit entity_ref"
_LARGEST_PORTAL = 16


def follow_passages(objects: Sequence[Item], source_map: SourceMap) -> None:
    """One that leads to a place in the level is a portal. Any other gets its `next_level`."""
    index = _ObjectIndex(objects, source_map)
    for item in objects:
        properties = item.obj.properties
        is_open = not item.corrected and item.meaning in (
            Meaning.EMPTY,
            Meaning.GOAL,
            Meaning.START,
        )
        is_passage = item.words & _PASSAGES or text_of(properties, _NEXT_LEVEL)
        if item.obj.exact or not (item.meaning is Meaning.PORTAL or (is_open and is_passage)):
            continue
        level, link = text_of(properties, _LEVEL), link_in(properties, TARGETS)
        places = [it for it in properties.values() if isinstance(it, Displacement)]
        # A trigger's target is something that it sets off.
        can_carry = item.meaning is Meaning.PORTAL or "trigger" not in item.words
        if to := item.settings.to:
            cell = Shape.box(to[0] - source_map.origin[0], to[1] - source_map.origin[1], 1, 1)
            item.destination = replace(item.obj, shape=cell)
        elif target := index.find(item, link, level):
            item.destination = target.obj if can_carry else None
            target.is_used |= can_carry
        elif places and not level and can_carry and item.meaning is not Meaning.GOAL:
            x, y = item.obj.shape.middle
            point = Shape.box(x + places[0].x, y + places[0].y, 0, 0)
            item.destination = replace(item.obj, shape=point)
        elif can_carry or level or text_of(properties, "to"):
            item.next_level = level_name(level or str(link))
        if item.destination and item.meaning is not Meaning.START:
            item.meaning = Meaning.PORTAL
    _pair_off([it for it in objects if it.meaning is Meaning.PORTAL and not it.obj.exact])


def level_name(text: str) -> str:
    return PureWindowsPath(text).stem.casefold()


class _ObjectIndex:
    """In a joined world, a name counts within a room, and a link may name another room."""

    def __init__(self, objects: Sequence[Item], source_map: SourceMap) -> None:
        self._rooms = [it.room for it in source_map.rooms]
        self._name = level_name(source_map.name)
        self._items = {id(it.obj): it for it in objects}
        by_level = defaultdict(list)
        for item in objects:
            by_level[self._level_of(item)].append(item.obj)
        self._in_level = {level: by_link(own) for level, own in by_level.items()}
        self._by_iid: dict[Link, MapObject] = {
            it.obj.id: it.obj for it in objects if it.obj.id and not it.obj.id.isdecimal()
        }

    def _level_of(self, item: Item) -> str:
        room = self._rooms and room_at(self._rooms, item.obj.shape.centre)
        return level_name(room.name) if room else self._name

    def find(self, origin: Item, link: Link, level: str) -> Item | None:
        near = self._in_level.get(level_name(level) or self._level_of(origin), {})
        found = self._items.get(id(near.get(link) or self._by_iid.get(link)))
        return found if found and found is not origin and _leads_to(origin, link, found) else None


def _leads_to(origin: Item, link: Link, target: Item) -> bool:
    """An exit's `to = 2` or `to = start` is about another level, whatever this one holds."""
    if isinstance(link, ObjectId) or origin.meaning is Meaning.PORTAL:
        return True
    is_bare_id = link.isdecimal() and link != own_name(target.obj)
    if origin.meaning is Meaning.GOAL:
        return not is_bare_id and target.meaning is not Meaning.START
    return not is_bare_id or target.meaning in (Meaning.EMPTY, Meaning.PORTAL)


def _pair_off(portals: Sequence[Item]) -> None:
    """Two of a kind that name no destination lead to each other."""
    kinds: dict[tuple[str, str], list[Item]] = {}
    arrivals = {id(it.destination) for it in portals}
    for item in portals:
        if not item.destination and not item.next_level and id(item.obj) not in arrivals:
            channel = text_of(item.obj.properties, "channel pair group color colour")
            kinds.setdefault((item.label, channel), []).append(item)
    for one, other in (it for it in kinds.values() if len(it) == 2):
        one.destination, other.destination = other.obj, one.obj


def place_portal(draft: Draft, item: Item, destination: MapObject) -> None:
    to, properties = draft.fitted(destination.shape.feet), item.obj.properties
    touch = item.settings.touch
    if touch is None:
        touch = not item.words & {"door", "doorway"} or any_on(properties, "instant touch auto")
    # A body that comes out inside a larger portal must be able to leave it.
    is_point = destination.properties is properties  # A copy of the portal, moved.
    is_one_way = is_point or destination.symbol.label != item.label
    whole = overlap(item.block, draft.bounds) or Rect(0, 0, 0, 0)
    cells = [it for it in whole.cells() if not draft.is_wall(it)][:_LARGEST_PORTAL]
    if not (touch and is_one_way and cells):
        cells = [draft.lifted(item.obj.shape.feet)]
    if not all(map(draft.contains, (to, *cells))):
        draft.warn("portals that lead outside the level are left out", item.label)
        return
    if item.lock:
        to = locked_way(draft, item, item.lock, to)
    for cell in cells:
        item.add(draft, Portal(cell, to, touch))
    if any("angle" in name for name in properties if values_of(properties, name)):
        draft.warn("the speed with which a portal throws cannot be modelled", item.label)
