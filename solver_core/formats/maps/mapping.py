"""The designer's corrections to guessed meanings, as kept in a pack and in mapping files."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from solver_core.errors import FileError, InvalidValueError
from solver_core.formats.disk import write_atomically
from solver_core.formats.maps.meanings import MappingKey, Meaning, Section
from solver_core.formats.maps.sources import SourceFiles

MappingData = Mapping[str, Any]
"""Meanings by section and name: `{"layers": {"Lava": "spikes"}}`."""

_HEADER = {"format": "leapcount-mapping", "version": 1}


def parse_meaning(value: object, section: Section, place: str) -> Meaning:
    name = re.sub(r"[\s_]+", "-", str(value).strip().lower())
    if name not in section.choices:
        known = ", ".join(section.choices)
        raise InvalidValueError(f"{place} is {value!r}; it must be one of {known}")
    return Meaning(name)


def corrections_in(mapping: MappingData) -> dict[MappingKey, Meaning]:
    corrections = {}
    for section in Section:
        entries = mapping.get(section, {})
        if not isinstance(entries, Mapping):
            raise InvalidValueError(f"the mapping's {section} must map names to meanings")
        for name, value in entries.items():
            place = f"the mapping's {section}[{name!r}]"
            corrections[MappingKey(section, name)] = parse_meaning(value, section, place)
    return corrections


def corrected(mapping: MappingData, key: MappingKey, meaning: Meaning | None) -> dict[str, Any]:
    """A copy with one meaning set. None removes the correction."""
    entries = {**mapping.get(key.section, {}), key.name: meaning}
    kept = {name: str(value) for name, value in sorted(entries.items()) if value}
    changed = {**mapping, key.section.value: kept}
    return {section: names for section, names in changed.items() if names != {}}


def load_mapping(path: Path) -> dict[str, Any]:
    data = SourceFiles().json(path)
    if not isinstance(data, dict):
        raise FileError(f"{path}: a mapping must be a JSON object")
    if str(data.get("version", 1)) != str(_HEADER["version"]):
        raise FileError(f"{path}: version {data['version']!r} needs a newer Leapcount")
    mapping = {key: value for key, value in data.items() if key not in _HEADER}
    if unknown := sorted(mapping.keys() - set(Section)):
        sections = ", ".join(Section)
        raise FileError(f"{path}: a mapping has no {unknown[0]!r}; its keys are {sections}")
    try:
        corrections_in(mapping)
    except InvalidValueError as error:
        raise FileError(f"{path}: {error}") from None
    return mapping


def save_mapping(mapping: MappingData, path: Path) -> None:
    text = json.dumps(_HEADER | dict(mapping), indent=2, ensure_ascii=False)
    write_atomically(path, f"{text}\n".encode())
