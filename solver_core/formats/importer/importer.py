"""From files to a pack."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from solver_core.errors import InvalidValueError
from solver_core.formats.disk import StrPath
from solver_core.formats.importer.baseline import linked
from solver_core.formats.importer.building import BuiltLevel, LevelBuilder, Usage, lacks
from solver_core.formats.importer.finding import read_maps
from solver_core.formats.importer.items import Item
from solver_core.formats.maps.draft import Concern, DraftNote
from solver_core.formats.maps.legends import LegendChoice, find_legend
from solver_core.formats.maps.map_format import ImportContext
from solver_core.formats.maps.mapping import MappingData, corrections_in, load_mapping
from solver_core.formats.maps.meanings import MappingKey
from solver_core.formats.maps.source_map import SourceMap
from solver_core.formats.maps.sources import absolute, errors_at
from solver_core.model import FLOORS, STARTER_CHARACTERS, Character, Pack, fresh_id
from solver_core.runtime.job import Job

_WORLD_HINT = (
    "most of these levels have no start; if they are rooms that connect, join them (--world)"
)


class ImportNote(NamedTuple):
    """Something that was assumed, approximated, left out or is missing."""

    text: str
    place: str = ""
    """The file and level, unless the text names them."""
    level_id: str = ""
    concern: Concern = Concern.LEFT_OUT

    def __str__(self) -> str:
        return f"{self.place}: {self.text}" if self.place else self.text


@dataclass(frozen=True, slots=True)
class Imported:
    pack: Pack
    """Its levels are linked to their files."""
    notes: tuple[ImportNote, ...]
    usage: Mapping[MappingKey, Usage]
    """Every layer, tile, value, object and letter that was found."""
    files: tuple[Path, ...]
    """Every file that was read or looked for."""
    objects: Mapping[str, Sequence[Item]] = field(default_factory=dict, kw_only=True)
    """By level id, the source's objects and what they became."""
    has_worlds: bool = False
    """Some of the files have rooms that `world` can join."""
    skipped: tuple[str, ...] = ()
    """Why each file that holds a level, or should, was left out."""

    @property
    def warnings(self) -> tuple[str, ...]:
        """The notes as lines, each starting with its place."""
        return tuple(map(str, self.notes))


def import_files(
    paths: StrPath | Iterable[StrPath],
    *,
    legend: LegendChoice | None = None,
    mapping: MappingData | StrPath | None = None,
    characters: Sequence[Character] = STARTER_CHARACTERS,
    world: bool = False,
    job: Job | None = None,
) -> Imported:
    """Read text grids, Tiled maps and worlds, LDtk projects, and folders of them, as one pack.

    `legend` is a name or a legend file; without it a grid's legend is detected. `mapping`
    corrects guessed meanings: it is a mapping file, or a pack's `mapping`. `world` joins the
    rooms of each LDtk or Tiled world into one level. Bad input raises a `LeapcountError`.
    """
    given = [Path(paths)] if isinstance(paths, str | PathLike) else [Path(it) for it in paths]
    if not given:
        raise InvalidValueError("there are no files to import")
    job = job or Job()
    if isinstance(mapping, str | PathLike):
        mapping = load_mapping(Path(mapping))
    builder = LevelBuilder(corrections_in(mapping or {}))
    context = ImportContext(job, find_legend(legend) if legend is not None else None)
    context.joins_worlds = world

    built, warnings = _build_all(read_maps(given, context), builder, characters, job)
    pack = Pack(
        name=_pack_name(given),
        characters=tuple(characters),
        levels=tuple(it.level for it in built),
        mapping=dict(mapping or {}),
    )
    notes = [*map(ImportNote, builder.unmatched()), *notes_on_files(context), *warnings]
    startless = sum("start" in lacks(level) for level in pack.levels)
    if context.has_worlds and not world and 1 < len(pack.levels) / 2 < startless < len(pack.levels):
        notes.insert(0, ImportNote(_WORLD_HINT))
    return Imported(
        pack,
        tuple(sorted(notes, key=lambda note: note.concern)),
        builder.usage,
        tuple(context.sources.stamps),
        objects={it.level.id: it.objects for it in built},
        has_worlds=context.has_worlds,
        skipped=context.skipped_levels,
    )


def import_as_job(
    paths: Sequence[Path], legend: LegendChoice | None, into: Pack, job: Job, world: bool = False
) -> Imported:
    """`import_files` with the mapping and characters of a pack, in the form that jobs call."""
    return import_files(
        paths, legend=legend, mapping=into.mapping, characters=into.characters, world=world, job=job
    )


def _build_all(
    source_maps: Iterable[SourceMap],
    builder: LevelBuilder,
    characters: Sequence[Character],
    job: Job,
) -> tuple[list[BuiltLevel], list[ImportNote]]:
    order: dict[str, float] = {}
    by_name: dict[str, Path] = {}
    built: list[tuple[BuiltLevel, str]] = []
    menus: set[str] = set()
    for source_map in source_maps:
        level_id = (
            source_map.id
            if source_map.id and source_map.id not in order
            else fresh_id(source_map.name, order)
        )
        order[level_id] = math.inf if source_map.order is None else source_map.order
        one = build_level(source_map, level_id, builder, characters, job)
        name_repeats = by_name.setdefault(source_map.path.name, source_map.path) != source_map.path
        built.append((one, source_map.place(whole_path=name_repeats)))
        if source_map.optional and FLOORS.isdisjoint("".join(one.level.rows)):
            menus.add(level_id)
    levels, warnings = [], []
    for one, place in sorted(built, key=lambda entry: order[entry[0].level.id]):
        if one.level.id in menus and len(menus) < len(built):
            text = "it has nothing to stand on, so it is left out"
            warnings.append(ImportNote(text, place, concern=Concern.ASSUMED))
        else:
            levels.append(one)
            warnings += notes_of(one, place)
    return levels, warnings


def notes_on_files(context: ImportContext) -> list[ImportNote]:
    def concern(text: str) -> Concern:
        if text.startswith(context.skipped_levels):
            return Concern.LEFT_OUT
        return Concern.UNKNOWN if text in context.warnings else Concern.ASSUMED

    return [ImportNote(text, concern=concern(text)) for text in context.all_warnings]


def notes_of(built: BuiltLevel, place: str) -> list[ImportNote]:
    return [ImportNote(text, place, built.level.id, concern) for text, concern in built.notes]


def build_level(
    source_map: SourceMap,
    level_id: str,
    builder: LevelBuilder,
    characters: Sequence[Character],
    job: Job,
) -> BuiltLevel:
    """The map as a linked level of a pack with these characters, and its warnings."""
    with errors_at(source_map.place(whole_path=True)):
        built = builder.build(source_map, level_id, job, characters)
    level, notes = built.level, built.notes
    known = {character.id for character in characters}
    if unknown := sorted({*level.starts, *(level.characters or ())} - known):
        text = f"left out, as the pack lacks them: characters {', '.join(unknown)}"
        notes.insert(0, DraftNote(text, Concern.LEFT_OUT))
        level = replace(
            level,
            starts={id_: cell for id_, cell in level.starts.items() if id_ in known},
            characters=tuple(id_ for id_ in level.characters or () if id_ in known) or None,
        )
    omissions = [text for text, concern in notes if concern is Concern.LEFT_OUT]
    return built._replace(level=linked(level, source_map, omissions))


def _pack_name(paths: Sequence[Path]) -> str:
    first = absolute(paths[0])
    if len(paths) > 1:
        return first.parent.name
    return first.name if first.is_dir() else first.stem
