"""Custom properties, completed by the classes and enums of a `.tiled-project`."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from solver_core.errors import FileError
from solver_core.formats.maps.map_format import ImportContext
from solver_core.formats.maps.properties import ObjectId
from solver_core.formats.maps.records import validate
from solver_core.formats.maps.sources import absolute, errors_at
from solver_core.formats.maps.vocabulary import snake_case
from solver_core.formats.tiled import records


class PropertyReader:
    """Gives properties by their names in snake case, with those of class members among them."""

    def __init__(self, types: Iterable[records.PropertyType]) -> None:
        self._types = {it.name: it for it in types}
        self._defaults: dict[str, dict[str, Any]] = {}
        self.unknown_classes: set[str] = set()
        """Of properties whose unset members could not be filled in."""

    def defaults(self, class_name: str) -> dict[str, Any]:
        if class_name in self._types and class_name not in self._defaults:
            self._defaults[class_name] = {}  # A class may have itself as a member.
            self._defaults[class_name] = self.values(self._types[class_name].members)
        return self._defaults.get(class_name, {})

    def values(self, properties: Sequence[records.Property]) -> dict[str, Any]:
        members: dict[str, Any] = {}
        plain: dict[str, Any] = {}
        for it in {it.name: it for it in properties}.values():
            if isinstance(it.value, dict):
                members |= self.defaults(it.propertytype) | self.values(self._members(it))
            elif it.type == "object" and re.fullmatch("[0-9]{1,9}", str(it.value)):
                plain[snake_case(it.name)] = ObjectId(it.value)
            else:
                plain[snake_case(it.name)] = self._enum_name(it) or it.value
        return members | plain

    def _members(self, parent: records.Property) -> list[records.Property]:
        type_ = self._types.get(parent.propertytype)
        if parent.propertytype and not type_:
            self.unknown_classes.add(parent.propertytype)
        types = {it.name: it.propertytype for it in type_.members} if type_ else {}
        return [records.Property(key, it, types.get(key, "")) for key, it in parent.value.items()]

    def _enum_name(self, given: records.Property) -> str:
        """For an enum that is stored as a number."""
        enum = self._types.get(given.propertytype)
        if not enum or not isinstance(given.value, int):
            return ""
        return ",".join(
            name
            for index, name in enumerate(enum.values)
            if (given.value >> index & 1 if enum.values_as_flags else given.value == index)
        )


def project_types(map_path: Path, context: ImportContext) -> list[records.PropertyType]:
    """From the nearest folder around the map that has a project. A map does not name its own."""
    for folder in absolute(map_path).parents:
        names = context.sources.names_in(folder)
        if projects := [folder / it for it in names if it.lower().endswith(".tiled-project")]:
            return [type_ for path in projects for type_ in _types_in(path, context)]
    return []


def _types_in(path: Path, context: ImportContext) -> list[records.PropertyType]:
    try:
        with errors_at(path):
            return validate(context.sources.content(path), records.TiledProject).property_types
    except FileError as error:
        context.warnings.append(f"{error}; the defaults of its classes are not used")
        return []
