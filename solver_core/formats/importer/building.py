"""Turns a source map into a level, given what everything in it means."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import NamedTuple

from solver_core.formats.importer.abilities import allow_for_abilities
from solver_core.formats.importer.ends import choose_exit, choose_start, prefer_singled_out_goal
from solver_core.formats.importer.exported import is_whole_entity, whole_entities
from solver_core.formats.importer.grids import paint_grid
from solver_core.formats.importer.items import Item, ResolvedLayer
from solver_core.formats.importer.locks import pair_locks
from solver_core.formats.importer.matching import LevelMatcher, MappingMatcher
from solver_core.formats.importer.passages import follow_passages
from solver_core.formats.importer.placing import place_items
from solver_core.formats.importer.resolving import Resolver, Usage
from solver_core.formats.maps.draft import Draft, DraftNote
from solver_core.formats.maps.mapping import Corrections
from solver_core.formats.maps.meanings import MappingKey, Meaning
from solver_core.formats.maps.source_map import SourceMap
from solver_core.model import DOORS, KEYS, Character, Level, Tile
from solver_core.runtime.job import Job

__all__ = ["BuiltLevel", "LevelBuilder", "Usage", "lacks"]


class BuiltLevel(NamedTuple):
    level: Level
    notes: list[DraftNote]
    """Everything that was approximated, left out or is missing, with the gravest first."""
    objects: list[Item]
    layers: list[ResolvedLayer]


class LevelBuilder:
    """Builds levels under one set of corrections, and counts their layers and symbols."""

    def __init__(self, corrections: Corrections) -> None:
        self._matcher = MappingMatcher(corrections)
        self.usage: dict[MappingKey, Usage] = {}

    def build(
        self, source_map: SourceMap, level_id: str, job: Job, characters: Sequence[Character] = ()
    ) -> BuiltLevel:
        widths, heights = zip((1, 1), *((it.width, it.height) for it in characters), strict=True)
        draft = Draft(source_map.width, source_map.height, (max(widths), max(heights)))
        draft.is_exported = bool(source_map.id)
        matcher = self._matcher.for_level(source_map, level_id)
        resolver = Resolver(draft, matcher, self.usage)
        tiles: list[Item] = []
        layers: list[ResolvedLayer] = []
        for layer in source_map.layers:
            job.check()
            of_layer = resolver.layer(layer)
            meanings = []
            for grid in layer.grids:
                tiles += paint_grid(draft, grid, found := resolver.grid(grid, layer, of_layer))
                meanings.append([it.meaning for it in found])
            own = [resolver.object(it, layer, of_layer) for it in layer.objects]
            layers.append(ResolvedLayer(layer, of_layer.meaning, meanings, own))
        objects = [item for it in layers for item in it.objects]
        whole = whole_entities(draft, list(filter(is_whole_entity, objects)))
        others = list(filterfalse(is_whole_entity, objects))
        _relate(draft, tiles, others, source_map, matcher)
        allow_for_abilities(draft, others, characters)
        resolver.finish()
        place_items(draft, tiles, others, source_map, matcher, characters, job)
        if source_map.conventions:
            source_map.conventions(draft)
        settings = dict(source_map.settings)
        if (ceiling := matcher.option("ceiling")) is not None:
            settings["ceiling"] = ceiling
        level = _level(draft, level_id, source_map.name)
        level = level.with_entities([*whole, *level.entities], **settings)
        notes = [*map(DraftNote, source_map.notes), *draft.notes]
        return BuiltLevel(level, sorted(notes, key=lambda note: note.concern), objects, layers)

    def unmatched(self) -> list[str]:
        """A note for each correction that names nothing in the levels built so far."""
        return list(self._matcher.unmatched(self.usage))


def _level(draft: Draft, level_id: str, name: str) -> Level:
    for key, door in zip(KEYS, DOORS, strict=True):
        if draft.has(door) and not draft.has(key):
            draft.warn(f"{door.label} never opens: the level has no {key.label}")
    level = Level(level_id, draft.rows, name=name, start=draft.start, starts=draft.starts)
    level = level.with_entities([*draft.enemies, *draft.others])
    if missing := lacks(level):
        draft.note(f"it has no {' and no '.join(missing)}, so it is a draft")
    return level


def _relate(
    draft: Draft,
    tiles: Sequence[Item],
    objects: Sequence[Item],
    source_map: SourceMap,
    matcher: LevelMatcher,
) -> None:
    """Settles the meanings that depend on other objects."""
    start = choose_start(draft, [*tiles, *objects])
    follow_passages(objects, source_map)
    prefer_singled_out_goal(draft, objects)
    has_goal = draft.has(Tile.GOAL) or any(it.meaning is Meaning.GOAL for it in objects)
    # A world's doors lead between its rooms, and it may well have no goal.
    if not (has_goal or matcher.option("goal") or source_map.rooms):
        (x, y), given = source_map.origin, matcher.option("start")
        choose_exit(draft, objects, source_map.name, start, given and (given[0] - x, given[1] - y))
    pair_locks(draft, objects)


def lacks(level: Level) -> list[str]:
    """What makes it a draft: "start", "goal", both or neither."""
    has = {"start": level.start or level.starts, "goal": any(Tile.GOAL in it for it in level.rows)}
    return [name for name, found in has.items() if not found]
