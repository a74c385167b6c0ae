"""Reads the values of custom properties, which XML gives as text and games in any unit."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

Properties = Mapping[str, Any]
"""By their names in snake case."""

FRAMES_A_SECOND = 60
"""For a game that does not say."""
_LARGEST = 1e7
_MOST_SECONDS = 30


class Displacement(NamedTuple):
    """A property that holds a place: how far it is from its object's centre, in cells."""

    x: float
    y: float


class ObjectId(int):
    """A property that refers to another object, which Tiled draws as an arrow."""


def as_number(value: object) -> float:
    """Anything but a number is NaN."""
    try:
        return float(str(value))
    except ValueError:
        return math.nan


def is_on(value: object, counts: bool = True) -> bool:
    """With `counts`, 1 is true too. Without, `health = 1` is a number like any other."""
    return str(value).lower() in ("true", "yes") or (counts and as_number(value) == 1)


def values_of(properties: Properties, names: str) -> list[Any]:
    """Those that are set, of the properties in a list of names. Underscores do not count."""
    found = _spellings(tuple(properties), names)
    return [properties[it] for it in found if properties[it] not in (None, "", [])] if found else []


def name_among(properties: Properties, names: str) -> str:
    """The first of a list of names that is a property, as that is spelt. Empty if none is."""
    return next(iter(_spellings(tuple(properties), names)), "")


@lru_cache(maxsize=4096)
def _spellings(present: tuple[str, ...], names: str) -> tuple[str, ...]:
    """Cached, as a map's many objects have few different sets of properties."""
    given = {name.replace("_", ""): name for name in present}
    return tuple(filter(None, (given.get(it.replace("_", "")) for it in names.split())))


def number_of(properties: Properties, names: str) -> float | None:
    """The first of these properties that holds a number."""
    numbers = map(as_number, values_of(properties, names))
    return next((round(it, 6) for it in numbers if abs(it) <= _LARGEST), None)


def text_of(properties: Properties, names: str) -> str:
    """The first of these properties that holds a name or an id."""
    values = (str(it) for it in values_of(properties, names) if isinstance(it, str | int))
    return next((it for it in values if it.lower() not in ("true", "false", "none", "0")), "")


def any_on(properties: Properties, names: str) -> bool:
    return any(map(is_on, values_of(properties, names)))


def in_cells(length: float, cell: float) -> float:
    """A length in no stated unit is in pixels if it is a cell's worth or more."""
    return length / cell if abs(length) >= cell else length


def in_seconds(time: float) -> float:
    """A long time in no stated unit is in milliseconds."""
    return time / 1000 if time > _MOST_SECONDS else time
