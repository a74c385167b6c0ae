"""Reads the levels of an LDtk project."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from solver_core.errors import FileError, InvalidValueError
from solver_core.formats.ldtk import records
from solver_core.formats.ldtk.artwork import LdtkArtist
from solver_core.formats.ldtk.layers import LdtkLayerReader, int_grid_values
from solver_core.formats.maps.map_format import ImportContext, MapFormat
from solver_core.formats.maps.meanings import Meaning
from solver_core.formats.maps.records import MAX_LAYER_CELLS, MAX_LAYERS, MAX_OBJECTS, validate
from solver_core.formats.maps.revising import revise_guesses
from solver_core.formats.maps.routes import read_routes
from solver_core.formats.maps.source_map import MapLayer, SourceMap
from solver_core.formats.maps.sources import Content, absolute, beside, errors_at
from solver_core.model import limits

_BACKUP = re.compile(r"_\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d(_crash)?/[^/]+$|\.backup\.ldtk$")


def _read_project(
    path: Path, content: Content, context: ImportContext, only: int | None = None
) -> Iterator[SourceMap]:
    project = validate(content, records.Project)
    levels = project.levels + [level for world in project.worlds for level in world.levels]
    limits.require_at_most(len(levels), limits.MAX_LEVELS, "levels")
    limits.require_unique((str(level.uid) for level in levels), "levels")
    for level in levels:
        context.job.check()
        if only in (None, level.uid) and context.only_part in (None, str(level.uid)):
            try:
                whole = _with_layers(path, level, context)
                with errors_at(f"{path}: level {level.identifier!r}"):
                    source_map = _read_level(path, project, whole, context)
            except FileError as error:
                context.failed_parts[str(level.uid)] = error
            else:
                source_map.part = str(level.uid)
                yield source_map


def _read_level_file(
    path: Path, content: dict[str, Any], context: ImportContext
) -> Iterator[SourceMap]:
    """LDtk keeps a project's level files in a folder of the project's name."""
    folder = absolute(path).parent
    project = context.sources.locate(folder, f"{folder.name}.ldtk")
    if not project:
        raise FileError(f"{path}: its LDtk project {folder.name + '.ldtk'!r} is missing")
    uid = validate(content, records.LdtkLevel).uid
    with errors_at(project):
        yield from _read_project(project, context.sources.content(project), context, uid)


def _with_layers(
    project: Path, level: records.LdtkLevel, context: ImportContext
) -> records.LdtkLevel:
    if level.layer_instances is not None or not level.external_rel_path:
        return level
    path = context.sources.named_by(project, level.external_rel_path, "external level")
    with errors_at(path):
        return validate(context.sources.content(path), records.LdtkLevel)


def _read_level(
    path: Path, project: records.Project, level: records.LdtkLevel, context: ImportContext
) -> SourceMap:
    given = level.layer_instances or []
    limits.require_at_most(len(given), MAX_LAYERS, "layers")
    limits.require_at_most(sum(len(it.entity_instances) for it in given), MAX_OBJECTS, "entities")
    cells = sum(it.columns * it.rows for it in given)
    limits.require_at_most(cells, MAX_LAYER_CELLS, "cells in all layers")
    cell = _cell_size(project, level)
    reader = LdtkLayerReader(project.defs, level, cell)
    limits.require_size(reader.width, reader.height)
    layers: list[MapLayer] = []
    notes = []
    for it in reversed(given):
        context.job.check()
        try:
            layers.append(layer := reader.read(it, layers))
        except InvalidValueError as error:
            raise InvalidValueError(f"layer {it.identifier!r}: {error}") from None
        misfit = it.grid_size % cell or it.offset_x % cell or it.offset_y % cell
        if misfit and layer.grids and layer.guess is not Meaning.IGNORE:
            notes.append(f"the layer {it.identifier!r} is rounded to cells of {cell} pixels")
    read_routes(layers, (cell, cell), reader.height)
    notes += revise_guesses(layers)
    keyed = [(layer.key, it) for layer, it in zip(layers, reversed(given), strict=True)]
    return SourceMap(
        path,
        level.identifier,
        reader.width,
        reader.height,
        layers,
        cell_size=(cell, cell),
        notes=notes,
        artist=LdtkArtist(path, project.defs, level, keyed, cell),
    )


def _cell_size(project: records.Project, level: records.LdtkLevel) -> int:
    """The grid size of the layer most likely to be the terrain."""
    grids = [it for it in level.layer_instances or [] if it.type in ("IntGrid", "Tiles")]
    if len({it.grid_size for it in grids}) < 2:
        return grids[0].grid_size if grids else project.default_grid_size
    reader = LdtkLayerReader(project.defs, level, project.default_grid_size)

    def likeliness(given: records.LdtkLayer) -> tuple[int, ...]:
        layer, symbol_of = reader.guess(given)
        if given.type == "IntGrid":
            used = [it for it in int_grid_values(given).ravel().tolist() if it]
        else:
            used = [tile.t for tile in given.grid_tiles]
        meanings = {layer.guess, *(symbol_of(it).guess for it in set(used))}
        return (
            layer.guess is not Meaning.IGNORE,
            Meaning.SOLID in meanings,
            layer.unidentified or Meaning.PLATFORM in meanings,
            bool(used),
            given.type == "IntGrid",
            len(used) * given.grid_size**2,
        )

    return max(grids, key=likeliness).grid_size


def _without_backups(projects: list[Path], context: ImportContext) -> list[Path]:
    """LDtk puts each backup in a dated folder, under the project's `backupRelPath`."""
    folders = set()
    for path in map(absolute, projects):
        content = context.sources.content(path)
        name = content.get("backupRelPath") if isinstance(content, dict) else None
        if isinstance(name, str) and (folder := beside(path, name)) not in path.parents:
            folders.add(folder)
    return [
        path
        for path in projects
        if folders.isdisjoint(absolute(path).parents) and not _BACKUP.search(path.as_posix())
    ]


LDTK_PROJECT = MapFormat(
    "LDtk projects",
    (".ldtk", ".json"),
    lambda content: isinstance(content, dict) and {"defs", "jsonVersion"} <= content.keys(),
    _read_project,
    pick=_without_backups,
    pick_doubtful=lambda backups, _: backups,
    why_skipped="it is a backup",
)
LDTK_LEVEL = MapFormat(
    "LDtk level files",
    (),
    lambda content: isinstance(content, dict) and {"layerInstances", "pxWid"} <= content.keys(),
    _read_level_file,
)
