"""Reads linked levels from their sources again."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from solver_core.errors import FileError, LeapcountError
from solver_core.formats.importer.baseline import legend_of
from solver_core.formats.importer.building import LevelBuilder, Usage
from solver_core.formats.importer.finding import read_file
from solver_core.formats.importer.importer import ImportNote, build_level, notes_of, notes_on_files
from solver_core.formats.importer.items import Item
from solver_core.formats.importer.merging import Merge, merge
from solver_core.formats.maps.legends import LegendChoice, find_legend
from solver_core.formats.maps.map_format import ImportContext
from solver_core.formats.maps.mapping import corrections_in
from solver_core.formats.maps.meanings import MappingKey
from solver_core.formats.maps.room_place import WORLD_PART
from solver_core.formats.maps.source_map import SourceMap
from solver_core.formats.maps.sources import MissingFileError, Stamp, absolute, stamp_of
from solver_core.model import Level, Pack
from solver_core.runtime.job import Job

Stamps = Mapping[str, Mapping[Path, Stamp]]
"""By source, the stamp of every file that it needs: tilesets, templates, level files."""


class ReadFailure(NamedTuple):
    message: str
    level_ids: list[str]
    missing: bool = False
    """The source, or the file of each of these levels, is absent rather than damaged."""


@dataclass(slots=True)
class RereadResult:
    merges: dict[str, Merge] = field(default_factory=dict)
    """By id, the levels whose source now gives something else."""
    read: set[str] = field(default_factory=set)
    """The ids of all the levels that were read."""
    errors: dict[str, ReadFailure] = field(default_factory=dict)
    """By source, why it or one of its levels could not be read."""
    stamps: dict[str, Mapping[Path, Stamp]] = field(default_factory=dict)
    notes: list[ImportNote] = field(default_factory=list)
    usage: Mapping[MappingKey, Usage] = field(default_factory=dict)
    objects: dict[str, Sequence[Item]] = field(default_factory=dict)
    """By level id, the source's objects and what they became."""
    unmatched: list[str] = field(default_factory=list)
    """Notes on the mapping's names that match nothing in the levels that were read."""

    def applied_to(self, pack: Pack) -> Pack:
        """The pack with every merge applied. Where they clash, the edits made here win."""
        levels = (self.merges[it.id].ours if it.id in self.merges else it for it in pack.levels)
        return replace(pack, levels=tuple(levels))


def linked_levels(pack: Pack) -> dict[str, list[Level]]:
    """By the path of their source."""
    found = defaultdict(list)
    for level in pack.levels:
        if level.source:
            found[level.source.path].append(level)
    return dict(found)


def has_changed(stamps: Mapping[Path, Stamp]) -> bool:
    return any(stamp_of(path) != stamp for path, stamp in stamps.items())


def reread(pack: Pack, legend: LegendChoice | None, job: Job) -> RereadResult:
    """Read every linked level's source, under the pack's mapping.

    Text grids keep the legend that they were imported with, unless `legend` is given.
    """
    builder = LevelBuilder(corrections_in(pack.mapping))
    found = RereadResult(usage=builder.usage)
    sources = linked_levels(pack)
    for done, (source, levels) in enumerate(sources.items()):
        job.report(done / len(sources), f"Reading {Path(source).name}")
        context = ImportContext(job.silent())
        failures: dict[str, LeapcountError] = {}
        try:
            for choice, alike in _by_legend(levels, legend):
                context.legend = None if choice is None else find_legend(choice)
                failures |= _reread_levels(Path(source), alike, pack, builder, context, found)
            missing = all(isinstance(it, MissingFileError) for it in failures.values())
        except LeapcountError as error:
            failures = {level.id: error for level in levels if level.id not in found.read}
            missing = stamp_of(Path(source)) is None
        if failures:
            message = "; ".join(dict.fromkeys(map(str, failures.values())))
            found.errors[source] = ReadFailure(message, list(failures), missing)
        found.stamps[source] = context.sources.stamps
        found.notes += notes_on_files(context)
    found.notes.sort(key=lambda note: note.concern)
    # A name may match only in a source that could not be read.
    found.unmatched = [] if found.errors else builder.unmatched()
    return found


def _by_legend(
    levels: Sequence[Level], chosen: LegendChoice | None
) -> list[tuple[LegendChoice | None, list[Level]]]:
    if chosen is not None:
        return [(chosen, list(levels))]
    groups = defaultdict(list)
    for level in levels:
        groups[json.dumps(legend_of(level), default=str)].append(level)
    return [(json.loads(legend), alike) for legend, alike in groups.items()]


def _reread_levels(
    path: Path,
    levels: list[Level],
    pack: Pack,
    builder: LevelBuilder,
    context: ImportContext,
    found: RereadResult,
) -> dict[str, LeapcountError]:
    """Returns, by id, why single levels could not be read."""
    for level, source_map in maps_of(path, levels, context):
        try:
            built = build_level(source_map, level.id, builder, pack.characters, context.job)
        except FileError as error:
            context.failed_parts[source_map.part] = error
            continue
        if merged := merge(level, built.level):
            found.merges[level.id] = merged
        found.read.add(level.id)
        found.objects[level.id] = built.objects
        found.notes += notes_of(built, source_map.place())
    return {it.id: why_unread(path, it, context) for it in levels if it.id not in found.read}


def maps_of(
    path: Path, levels: Sequence[Level], context: ImportContext
) -> Iterator[tuple[Level, SourceMap]]:
    """Each of these levels that their source still holds, with its map."""
    if not (context.sources.watch(path) and path.is_file()):
        raise FileError(f"{path}: the file is missing")
    parts = {level.id: level.source.part for level in levels if level.source}
    joined = sorted({part.startswith(WORLD_PART) for part in parts.values()}, reverse=True)
    for source_map in read_file(path, context, joined):
        yield from ((it, source_map) for it in levels if parts[it.id] == source_map.part)


def why_unread(path: Path, level: Level, context: ImportContext) -> LeapcountError:
    """For a level that `maps_of` did not give."""
    failure = level.source and context.failed_parts.get(level.source.part)
    return failure or FileError(f"{path}: it no longer holds the level {level.label!r}")


def relinked(pack: Pack, old: str, new: Path) -> Pack:
    """The pack with the levels of a moved source linked to its new path."""

    def moved(level: Level) -> Level:
        if level.source and level.source.path == old:
            return replace(level, source=replace(level.source, path=absolute(new).as_posix()))
        return level

    return replace(pack, levels=tuple(map(moved, pack.levels)))


def unlinked(pack: Pack, level_ids: Sequence[str]) -> Pack:
    levels = (replace(it, source=None) if it.id in level_ids else it for it in pack.levels)
    return replace(pack, levels=tuple(levels))
