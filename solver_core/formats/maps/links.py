"""How a property of one object names another."""

from collections.abc import Sequence

from solver_core.formats.maps.properties import ObjectId, Properties, text_of, values_of
from solver_core.formats.maps.source_map import MapObject

Link = ObjectId | str


def link_in(properties: Properties, names: str) -> Link:
    """The first of these properties that holds one. Empty if none does."""
    ids = (it for it in values_of(properties, names) if isinstance(it, ObjectId) and it)
    return next(ids, None) or text_of(properties, names)


def own_name(obj: MapObject) -> str:
    return obj.name or text_of(obj.properties, "name id")


def by_link(objects: Sequence[MapObject]) -> dict[Link, MapObject]:
    """Designers number things, so text is an id only if it is no object's name."""
    found: dict[Link, MapObject] = {it.id: it for it in reversed(objects)}
    found |= {ObjectId(it.id): it for it in reversed(objects) if it.id.isdecimal()}
    found |= {own_name(it): it for it in reversed(objects)}
    found.pop("", None)
    return found
