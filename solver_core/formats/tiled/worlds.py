"""Reads the maps of a Tiled world."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from natsort import natsorted, ns

from solver_core.errors import FileError, InvalidValueError
from solver_core.formats.maps.map_format import ImportContext, MapFormat
from solver_core.formats.maps.records import validate
from solver_core.formats.maps.source_map import SourceMap
from solver_core.formats.maps.sources import Content, errors_at
from solver_core.formats.tiled import records
from solver_core.formats.tiled.maps import OrientationError, read_map
from solver_core.model import limits


def _read(path: Path, content: dict[str, Any], context: ImportContext) -> Iterator[SourceMap]:
    """A world has no order of play, so its maps come in the natural order of their names."""
    world = validate(content, records.TiledWorld)
    names = {it.file_name for it in world.maps} | set(_matching(path.parent, world))
    limits.require_at_most(len(names), limits.MAX_LEVELS, "levels")
    maps = {context.sources.named_by(path, name, "map") for name in names}
    for file in natsorted(maps, alg=ns.PATH | ns.IGNORECASE):
        with errors_at(file):
            try:
                source_map = read_map(file, context.sources.content(file), context)
            except OrientationError as error:
                context.warnings.append(f"{file.name}: {error}, so it is left out")
                continue
        source_map.optional = True
        yield source_map


def _matching(folder: Path, world: records.TiledWorld) -> Iterator[str]:
    for pattern in world.patterns:
        try:
            regexp = re.compile(pattern.regexp)
            yield from (file.name for file in folder.iterdir() if regexp.fullmatch(file.name))
        except (re.error, OverflowError, Warning) as error:
            raise InvalidValueError(f"its pattern {pattern.regexp!r} is broken: {error}") from None
        except OSError as error:
            raise FileError(f"{folder}: cannot read: {error.strerror}") from None


def _is_world(content: Content) -> bool:
    if not isinstance(content, dict):
        return False
    maps = content.get("maps")
    listed = isinstance(maps, list) and any(
        isinstance(it, dict) and "fileName" in it for it in maps
    )
    return listed or content.get("type") == "world"


TILED_WORLD = MapFormat("Tiled worlds", (".world",), _is_world, _read, lists_maps=True)
