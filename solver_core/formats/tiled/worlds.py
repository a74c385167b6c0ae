"""Reads the maps of a Tiled world."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from natsort import natsorted, ns

from solver_core.errors import InvalidValueError
from solver_core.formats.maps.map_format import ImportContext, MapFormat, NotALevelError
from solver_core.formats.maps.records import validate
from solver_core.formats.maps.room_place import RoomPlace, WorldPlan
from solver_core.formats.maps.source_map import SourceMap
from solver_core.formats.maps.sources import Content, beside, errors_at
from solver_core.formats.tiled import records
from solver_core.formats.tiled.maps import TILED_MAP, read_map
from solver_core.model import limits

_MAP_SUFFIXES = (*TILED_MAP.suffixes, ".xml")
_NAMED_GROUP = re.compile(r"\(\?<(?![=!])")
"""As Qt and Perl write it. Python writes `(?P<`."""


def _read(path: Path, content: dict[str, Any], context: ImportContext) -> Iterator[SourceMap]:
    """A world has no order of play, so its maps come in the natural order of their names."""
    world = _validated(content)
    maps = {context.sources.named_by(path, it.file_name, "map") for it in world.maps}
    maps.update(file for it in world.patterns for file in _matching(path, it.regexp, context))
    for file in natsorted(maps, alg=ns.PATH | ns.IGNORECASE):
        try:
            with errors_at(file):
                source_map = read_map(file, context.sources.content(file), context)
        except NotALevelError as error:
            context.leave_out(error)
        else:
            source_map.optional = True
            yield source_map


def tiled_plans(path: Path, content: Content, context: ImportContext) -> list[WorldPlan]:
    """A map that is named twice keeps its first position."""
    world = _validated(content)
    found = [(context.sources.named_by(path, it.file_name, "map"), it.x, it.y) for it in world.maps]
    for pattern in world.patterns:
        for file, match in _matching(path, pattern.regexp, context).items():
            try:
                x, y = map(int, match.groups(""))
            except ValueError:
                raise InvalidValueError(
                    f"its pattern {pattern.regexp!r} does not capture two numbers in "
                    f"{file.name!r}, so that map has no position"
                ) from None
            x, y = x * pattern.multiplier_x, y * pattern.multiplier_y
            found.append((file, x + pattern.offset_x, y + pattern.offset_y))
    places = {
        (file, ""): RoomPlace(Path(os.path.relpath(file, path.parent)).as_posix(), x, y)
        for file, x, y in reversed(found)
    }
    return [WorldPlan(path.stem, places)]


def _validated(content: Content) -> records.TiledWorld:
    world = validate(content, records.TiledWorld)
    limits.require_at_most(len(world.maps) + len(world.patterns), limits.MAX_LEVELS, "levels")
    return world


def _matching(world: Path, pattern: str, context: ImportContext) -> dict[Path, re.Match[str]]:
    """The maps beside the world that have the pattern anywhere in their names."""
    context.sources.watch(world.parent)  # A new map changes no other file.
    try:
        regexp = re.compile(_NAMED_GROUP.sub("(?P<", pattern))
    except (re.error, OverflowError, Warning) as error:
        raise InvalidValueError(f"its pattern {pattern!r} is broken: {error}") from None
    files = {
        beside(world, name): match
        for name in context.sources.names_in(world.parent)
        if name.lower().endswith(_MAP_SUFFIXES) and (match := regexp.search(name))
    }
    maps = {
        file: match
        for file, match in files.items()
        if file.is_file() and TILED_MAP.sniff(context.sources.content(file))
    }
    if not maps:
        context.warnings.append(f"{world.name}: its pattern {pattern!r} matches no map")
    return maps


def _is_world(content: Content) -> bool:
    if not isinstance(content, dict):
        return False

    def lists(key: str, field: str) -> bool:
        items = content.get(key)
        return isinstance(items, list) and any(isinstance(it, dict) and field in it for it in items)

    return (
        content.get("type") == "world" or lists("maps", "fileName") or lists("patterns", "regexp")
    )


TILED_WORLD = MapFormat("Tiled worlds", (".world",), _is_world, _read, lists_maps=True)
