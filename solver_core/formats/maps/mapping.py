"""The designer's corrections to an import, as kept in a pack and in mapping files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from solver_core.errors import FileError, InvalidValueError
from solver_core.formats.disk import write_atomically
from solver_core.formats.maps.correction import Correction, parse_correction
from solver_core.formats.maps.meanings import MappingKey, Meaning, Section
from solver_core.formats.maps.selectors import TileSelector
from solver_core.formats.maps.sources import SourceFiles
from solver_core.formats.pack.layout import Block, lay_out, spread, to_utf8

MappingData = Mapping[str, Any]
"""As in a mapping file: `{"layers": {"Lava": "spikes"}, "levels": {"cave": {"goal": "right"}}}`."""

EDGES = ("left", "right", "top", "bottom")
OPTIONS = ("start", "goal", "ceiling", "ladders_through_floors")
"""What a mapping can say about a level as a whole."""
_LEVELS = "levels"
_HEADER = {"format": "leapcount-mapping", "version": 1}


@dataclass(frozen=True, slots=True)
class Corrections:
    """A mapping that has been checked."""

    entries: Mapping[MappingKey, Correction] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)
    """By a name in `OPTIONS`. A level's None cancels what is given for all levels."""
    levels: Mapping[str, "Corrections"] = field(default_factory=dict)
    """By a level's name, id or file name, what holds for it alone."""

    @property
    def meanings(self) -> dict[MappingKey, Meaning]:
        return {key: correction.meaning for key, correction in self.entries.items()}


def corrections_in(mapping: MappingData, place: str = "the mapping's ") -> Corrections:
    entries = {}
    for section in Section:
        for name, value in _table(mapping, section, place, "names to meanings").items():
            key = MappingKey(section, name)
            entries[key] = parse_correction(value, section, f"{place}{section}[{name!r}]")
            if section is Section.TILES:
                TileSelector.parse(name)
    options = {key: _option(key, mapping[key], place) for key in OPTIONS if key in mapping}
    levels = {}
    for name, own in _table(mapping, _LEVELS, place, "levels' names to their mappings").items():
        inner = f"{place}{_LEVELS}[{name!r}]"
        if not isinstance(own, Mapping):
            raise InvalidValueError(f'{inner} must be a mapping, such as {{"goal": "right"}}')
        _require_known(own, (*Section, *OPTIONS), inner)
        levels[name] = corrections_in(own, f"{inner}.")
    return Corrections(entries, options, levels)


def _table(mapping: MappingData, key: str, place: str, content: str) -> Mapping[str, Any]:
    if not isinstance(table := mapping.get(key, {}), Mapping):
        raise InvalidValueError(f"{place}{key} must map {content}")
    return table


def _option(key: str, value: object, place: str) -> object:
    is_place = key in ("start", "goal")
    if value is None or (isinstance(value, bool) and not is_place):
        return value
    if key == "goal" and (edge := str(value).strip().lower()) in EDGES:
        return edge
    if is_place and isinstance(value, list | tuple) and [*map(type, value)] == [int, int]:
        return tuple(value)
    wanted = "a cell, such as [2, 8]" if is_place else "true or false"
    edges = f", or an edge: {', '.join(EDGES)}" if key == "goal" else ""
    raise InvalidValueError(f"{place}{key} is {value!r:.40}; it must be {wanted}{edges}")


def _require_known(mapping: MappingData, known: tuple[str, ...], subject: str) -> None:
    for key in sorted(mapping.keys() - set(known)):
        close = get_close_matches(key.lower().replace("exit", "goal"), [*map(str, known)], n=1)
        hint = f"did you mean {close[0]!r}?" if close else f"its keys are {', '.join(known)}"
        raise InvalidValueError(f"{subject} has no {key!r}; {hint}")


def corrected(
    mapping: MappingData, key: MappingKey, meaning: Meaning | None, level: str = "", **settings: Any
) -> dict[str, Any]:
    """A copy with one meaning set, for one level or all. None removes the correction."""
    value = meaning and ({"as": meaning.value, **settings} if settings else meaning.value)
    return _with(mapping, [*_scope(level), key.section.value, key.name], value)


def with_option(mapping: MappingData, option: str, value: Any, level: str = "") -> dict[str, Any]:
    """A copy with one of `OPTIONS` set, for one level or all. None removes it."""
    value = list(value) if isinstance(value, tuple) else value
    return _with(mapping, [*_scope(level), option], value)


def _scope(level: str) -> list[str]:
    return [_LEVELS, level] if level else []


def _with(table: Mapping[str, Any], path: list[str], value: Any) -> dict[str, Any]:
    key, *rest = path
    value = _with(table.get(key, {}), rest, value) if rest else value
    if value in (None, {}):
        return {name: kept for name, kept in table.items() if name != key}
    return {**table, key: value}


def load_mapping(path: Path) -> dict[str, Any]:
    data = SourceFiles().json(path)
    if not isinstance(data, dict):
        raise FileError(f"{path}: a mapping must be a JSON object")
    if str(data.get("version", 1)) != str(_HEADER["version"]):
        raise FileError(f"{path}: version {data['version']!r} needs a newer Leapcount")
    mapping = {key: value for key, value in data.items() if key not in _HEADER}
    try:
        _require_known(mapping, (*Section, *OPTIONS, _LEVELS), "a mapping")
        corrections_in(mapping)
    except InvalidValueError as error:
        raise FileError(f"{path}: {error}") from None
    return mapping


def save_mapping(mapping: MappingData, path: Path) -> None:
    spread_out = Block({key: spread(value) for key, value in (_HEADER | dict(mapping)).items()})
    write_atomically(path, to_utf8(f"{lay_out(spread_out)}\n"))
