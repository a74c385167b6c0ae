"""Reads the levels of an LDtk project."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from solver_core.errors import FileError, InvalidValueError
from solver_core.formats.ldtk import records
from solver_core.formats.ldtk.layers import LdtkLayerReader
from solver_core.formats.maps.guessing import guess_layer, revise_guesses
from solver_core.formats.maps.map_format import ImportContext, MapFormat
from solver_core.formats.maps.meanings import Meaning
from solver_core.formats.maps.records import MAX_LAYER_CELLS, MAX_LAYERS, MAX_OBJECTS, validate
from solver_core.formats.maps.source_map import MapLayer, SourceMap
from solver_core.formats.maps.sources import Content, absolute, errors_at
from solver_core.model import limits


def _read_project(
    path: Path, content: Content, context: ImportContext, only: int | None = None
) -> Iterator[SourceMap]:
    project = validate(content, records.Project)
    levels = project.levels + [level for world in project.worlds for level in world.levels]
    limits.require_at_most(len(levels), limits.MAX_LEVELS, "levels")
    limits.require_unique((str(level.uid) for level in levels), "levels")
    for level in levels:
        context.job.check()
        if only in (None, level.uid):
            whole = _with_layers(path, level, context)
            with errors_at(f"{path}: level {level.identifier!r}"):
                source_map = _read_level(path, project, whole, context)
            source_map.part = str(level.uid)
            yield source_map


def _read_level_file(
    path: Path, content: dict[str, Any], context: ImportContext
) -> Iterator[SourceMap]:
    """LDtk keeps a project's level files in a folder of the project's name."""
    folder = absolute(path).parent
    project = folder.parent / f"{folder.name}.ldtk"
    if not context.sources.watch(project):
        raise FileError(f"{path}: its LDtk project {project.name!r} is missing")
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
    cell = _cell_size(given) or project.default_grid_size
    width, height = -(-level.px_wid // cell), -(-level.px_hei // cell)
    limits.require_size(width, height)
    limits.require_at_most(len(given), MAX_LAYERS, "layers")
    limits.require_at_most(sum(len(it.entity_instances) for it in given), MAX_OBJECTS, "entities")
    cells = sum(max(it.columns * it.rows, width * height) for it in given)
    limits.require_at_most(cells, MAX_LAYER_CELLS, "cells in all layers")

    reader = LdtkLayerReader(project.defs, cell, width, height)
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
    return SourceMap(
        path, level.identifier, width, height, layers, notes=notes + revise_guesses(layers)
    )


def _cell_size(layers: Sequence[records.LdtkLayer]) -> int | None:
    """The grid size of the layer most likely to be the terrain."""
    grids = [it for it in layers if it.type in ("IntGrid", "Tiles")]

    def rank(layer: records.LdtkLayer) -> tuple[bool, bool]:
        solid = guess_layer([layer.identifier], {}).guess is Meaning.SOLID
        return not solid, layer.type != "IntGrid"

    return min(grids, key=rank).grid_size if grids else None


LDTK_PROJECT = MapFormat(
    "LDtk projects",
    (".ldtk", ".json"),
    lambda content: isinstance(content, dict) and {"defs", "jsonVersion"} <= content.keys(),
    _read_project,
)
LDTK_LEVEL = MapFormat(
    "LDtk level files",
    (),
    lambda content: isinstance(content, dict) and {"layerInstances", "pxWid"} <= content.keys(),
    _read_level_file,
)
