"""Reads each world of a file as one source map."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from solver_core.errors import FileError, InvalidValueError
from solver_core.formats.ldtk.projects import LDTK_PROJECT
from solver_core.formats.ldtk.worlds import ldtk_plans
from solver_core.formats.maps.map_format import ImportContext, MapFormat
from solver_core.formats.maps.meanings import FLOOR_MEANINGS
from solver_core.formats.maps.room_place import WorldPlan
from solver_core.formats.maps.source_map import SourceMap
from solver_core.formats.maps.sources import errors_at
from solver_core.formats.tiled.worlds import TILED_WORLD, tiled_plans
from solver_core.formats.worlds.filling import fill_between
from solver_core.formats.worlds.layout import TOO_LARGE_ADVICE, ReadRoom, isolated, lay_out_rooms
from solver_core.formats.worlds.room_layers import layers_in_world
from solver_core.model import limits
from solver_core.phrasing import listed

WORLD_FORMATS = {LDTK_PROJECT: ldtk_plans, TILED_WORLD: tiled_plans}


def read_worlds(path: Path, format_: MapFormat, context: ImportContext) -> Iterator[SourceMap]:
    """A world that lacks a room would get false verdicts, so it fails whole."""
    content = context.sources.content(path)
    plans = [it for it in WORLD_FORMATS[format_](path, content, context) if it.places]
    plan_of = {key: plan for plan in plans for key in plan.places}
    rooms: defaultdict[str, list[ReadRoom]] = defaultdict(list)
    cells: defaultdict[str, int] = defaultdict(int)
    for done, source_map in enumerate(format_.read(path, content, context)):
        context.job.report(done / len(plan_of), f"Reading {source_map.name}")
        plan = plan_of[key := (source_map.path, source_map.part)]
        rooms[plan.part].append((plan.places[key], source_map))
        cells[plan.part] += source_map.width * source_map.height
        if cells[plan.part] > limits.MAX_CELLS:  # Before the rest is read.
            raise InvalidValueError(
                f"the rooms of {plan.name!r} are over the limit of {limits.MAX_CELLS:,} cells "
                f"in a level; {TOO_LARGE_ADVICE}"
            )
    for plan in plans:
        failures = [context.failed_parts.pop(part, None) for _, part in plan.places]
        try:
            if failure := next(filter(None, failures), None):
                raise failure
            if rooms[plan.part]:
                with errors_at(f"{path}: world {plan.name!r}"):
                    yield _joined(path, plan, rooms[plan.part])
        except FileError as error:
            context.failed_parts[plan.part] = error


def _joined(path: Path, plan: WorldPlan, rooms: Sequence[ReadRoom]) -> SourceMap:
    menus = [it for it in isolated(rooms) if it.optional and not _may_have_floor(it)]
    kept = [room for room in rooms if not any(room[1] is menu for menu in menus)] or rooms
    layout = lay_out_rooms(kept)
    notes = list(layout.notes)
    if len(kept) < len(rooms):
        names = listed(it.name for it in menus)
        notes.append(f"left out, touching no room and having nothing to stand on: {names}")
    rooms_by_note = defaultdict(list)
    for _, source_map in kept:
        for note in source_map.notes:
            rooms_by_note[note].append(source_map.name)
    notes += (f"in {listed(names)}: {note}" for note, names in rooms_by_note.items())
    return SourceMap(
        path,
        plan.name,
        layout.width,
        layout.height,
        [layer for room in layout.rooms for layer in layers_in_world(room)],
        part=plan.part,
        origin=layout.origin,
        cell_size=layout.cell_size,
        rooms=layout.rooms,
        settings={"ceiling": True, "rooms": (outlines := tuple(it.room for it in layout.rooms))},
        conventions=partial(fill_between, outlines),
        notes=notes,
    )


def _may_have_floor(source_map: SourceMap) -> bool:
    """Tiles count whatever they are guessed to be, as a mapping may make them solid."""
    return any(
        layer.grids or {layer.guess, *(it.guess for it in symbols)} & set(FLOOR_MEANINGS)
        for layer in source_map.layers
        if (symbols := layer.symbols)
    )
