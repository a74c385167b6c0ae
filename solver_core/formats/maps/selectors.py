"""Names in a mapping that stand for several things, or single out one."""

import re
from typing import NamedTuple

from solver_core.errors import InvalidValueError
from solver_core.formats.maps.source_map import MapObject
from solver_core.formats.maps.vocabulary import snake_case

_CONDITION = re.compile(r"\[([^\[\]=]+)(?:=([^\[\]]*))?\]\s*$")
_TILE_IDS = re.compile(r"(.*)#(\d{1,9}(?:-\d{1,9})?(?:, ?\d{1,9}(?:-\d{1,9})?)*)")


class ObjectSelector(NamedTuple):
    """`Layer/label`, `label` or `palm*`, followed by any `[property=value]` or `[property]`."""

    pattern: str
    conditions: tuple[tuple[str, str | None], ...]

    @classmethod
    def parse(cls, text: str) -> "ObjectSelector":
        conditions = []
        while found := _CONDITION.search(text):
            value = None if found[2] is None else found[2].strip().strip("'\"").casefold()
            conditions.append((snake_case(found[1].strip()), value))
            text = text[: found.start()]
        return cls(text.strip().casefold() or "*", tuple(conditions))

    def matches(self, obj: MapObject) -> bool:
        names = [obj.symbol.key.name, obj.symbol.label, obj.name]
        if self.conditions:
            names.append(obj.class_name)
        names += [f"{obj.layer}/{name}" for name in names[1:]]
        return any(_fits(name.casefold(), self.pattern) for name in names if name) and all(
            _holds(obj, *condition) for condition in self.conditions
        )

    def singles_out(self, obj: MapObject) -> bool:
        """Whether it picks the object from among those of its kind."""
        by_name = obj.name != obj.symbol.label and self.pattern.endswith(obj.name.casefold())
        return bool(self.conditions or (obj.name and by_name))


def _fits(name: str, pattern: str) -> bool:
    """Only `*` is special, as names often hold brackets and question marks."""
    first, *parts = pattern.split("*")
    if not parts or not name.startswith(first):
        return name == pattern
    *middle, last = parts
    rest = name[len(first) :]
    for part in middle:
        if (at := rest.find(part)) < 0:
            return False
        rest = rest[at + len(part) :]
    return rest.endswith(last)


def _holds(obj: MapObject, key: str, wanted: str | None) -> bool:
    own = {"id": obj.id, "name": obj.name, "class": obj.class_name, "type": obj.class_name}
    found = [str(it[key]).casefold() for it in (own, obj.properties) if it.get(key) is not None]
    if wanted is None:
        return any(value not in ("", "false") for value in found)
    return any(_fits(value, wanted) or value == f"{wanted}.0" for value in found)


class TileSelector(NamedTuple):
    """`tileset#3-7,12`."""

    tileset: str
    ids: tuple[range, ...]

    @classmethod
    def parse(cls, text: str) -> "TileSelector":
        if not (found := _TILE_IDS.fullmatch(text)):
            return cls(text, ())
        ends = [[int(it) for it in part.split("-")] for part in found[2].split(",")]
        if any(it[0] > it[-1] for it in ends):
            raise InvalidValueError(f"the mapping's tiles[{text!r}] has a range that runs backward")
        return cls(found[1], tuple(range(it[0], it[-1] + 1) for it in ends))

    def matches(self, name: str) -> bool:
        tileset, _, id_ = name.rpartition("#")
        return tileset == self.tileset and id_.isdecimal() and any(int(id_) in r for r in self.ids)
