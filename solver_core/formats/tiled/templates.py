"""Completes objects from their templates."""

from pathlib import Path

import msgspec

from solver_core.formats.maps.records import validate
from solver_core.formats.maps.sources import SourceFiles, errors_at
from solver_core.formats.tiled import records
from solver_core.formats.tiled.from_xml import as_json

_INHERITED = (
    *("name", "gid", "width", "height", "rotation", "visible", "opacity"),
    *("ellipse", "polygon", "polyline", "text"),
)


class Templates:
    """The templates that one map or tileset names."""

    def __init__(self, owner: Path, sources: SourceFiles) -> None:
        self._owner, self._sources = owner, sources
        self._loaded: dict[str, tuple[Path, records.Template]] = {}

    def load(self, name: str) -> tuple[Path, records.Template]:
        if name not in self._loaded:
            path = self._sources.named_by(self._owner, name, "template")
            with errors_at(path):
                content = as_json(self._sources.content(path), "template")
                self._loaded[name] = path, validate(content, records.Template)
        return self._loaded[name]

    def complete(self, given: records.TiledObject) -> records.TiledObject:
        """An inherited GID still belongs to the template's own tileset."""
        if not given.template:
            return given
        base = self.load(given.template)[1].object
        return msgspec.structs.replace(
            given,
            **{key: getattr(base, key) for key in _INHERITED if getattr(given, key) is None},
            type=given.class_name or base.class_name,
            properties=base.listed + given.listed,
        )
