"""One entry of a mapping: a meaning, with the settings that the game keeps in its code."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from msgspec import Meta, Struct

from solver_core.errors import InvalidValueError
from solver_core.formats.maps.meanings import ENEMIES, Meaning, Section
from solver_core.formats.maps.records import Integer, validate
from solver_core.model import limits

Side = Literal["left", "right", "up", "down"]
_Offset = tuple[Integer, Integer]
_Seconds = Annotated[float, Meta(ge=0, le=300)]
_Parsed = TypeVar("_Parsed")


class MeaningSettings(Struct, frozen=True):
    """In cells and seconds. Whatever is None comes from the source, or is guessed."""

    width: Annotated[int, Meta(ge=1, le=limits.MAX_MOVER_WIDTH)] | None = None
    height: Annotated[int, Meta(ge=1, le=limits.MAX_SPRING_HEIGHT)] | None = None
    speed: Annotated[float, Meta(ge=0, le=limits.MAX_ENEMY_SPEED)] | None = None
    route: Annotated[list[_Offset], Meta(max_length=limits.MAX_VIA_POINTS)] | None = None
    """Its stops, from where it was placed."""
    repeat: Literal["bounce", "loop", "restart"] | None = None
    wait: _Seconds | None = None
    direction: Side | None = None
    range: Annotated[int, Meta(ge=1, le=limits.MAX_SIDE)] | None = None
    interval: _Seconds | None = None
    to: _Offset | None = None
    touch: bool | None = None


NO_SETTINGS = MeaningSettings()
_OF_MOVERS = ("speed", "route", "repeat", "wait", "width")
SETTINGS_OF: Mapping[Meaning, tuple[str, ...]] = {
    Meaning.SPRING: ("height",),
    Meaning.MOVING_PLATFORM: _OF_MOVERS,
    **dict.fromkeys((*ENEMIES, Meaning.MOVING_HAZARD), (*_OF_MOVERS, "height")),
    Meaning.SHOOTER: ("direction", "range", "speed", "interval"),
    Meaning.PORTAL: ("to", "touch"),
}
_SYNONYMS = {"lift": Meaning.MOVING_PLATFORM, "exit": Meaning.GOAL}


class Correction(NamedTuple):
    meaning: Meaning
    settings: MeaningSettings = NO_SETTINGS


def parse_meaning(value: object, section: Section, place: str) -> Meaning:
    name = re.sub(r"[\s_]+", "-", str(value).strip().lower())
    name = _SYNONYMS.get(name, name)
    if name not in section.choices:
        known = ", ".join(section.choices)
        raise InvalidValueError(f"{place} is {value!r}; it must be one of {known}")
    return Meaning(name)


def parse_correction(value: object, section: Section, place: str) -> Correction:
    if not isinstance(value, Mapping):
        return Correction(parse_meaning(value, section, place))
    given = dict(value)
    if "as" not in given:
        raise InvalidValueError(f'{place} needs "as", as in {{"as": "spring", "height": 12}}')
    meaning = parse_meaning(given.pop("as"), section, f"{place}.as")
    allowed = SETTINGS_OF.get(meaning, ())
    if unknown := [key for key in given if key not in allowed]:
        has = f"its settings are {', '.join(allowed)}" if allowed else "it has none"
        raise InvalidValueError(f"{place}: {meaning} has no setting {unknown[0]!r}; {has}")
    if isinstance(route := given.get("route"), list) and route and not isinstance(route[0], list):
        given["route"] = [route]
    settings = parse_record(given, MeaningSettings, place)
    if meaning is not Meaning.SPRING and settings.height:
        limits.require_range(f"{place}.height", settings.height, 1, limits.MAX_MOVER_HEIGHT)
    return Correction(meaning, settings)


def parse_record(given: Mapping[str, Any], record: type[_Parsed], place: str) -> _Parsed:
    try:
        return validate(given, record)
    except InvalidValueError as error:
        raise InvalidValueError(f"{place}: {error}") from None
