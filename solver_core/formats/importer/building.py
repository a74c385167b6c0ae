"""Turns a source map into a level, given what everything in it means."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import NamedTuple

from solver_core.formats.importer.actors import place_enemy, place_start
from solver_core.formats.importer.exported import is_whole_entity, whole_entities
from solver_core.formats.importer.grids import paint_grid
from solver_core.formats.importer.items import Item
from solver_core.formats.importer.level_options import extend_ladders, set_goal, set_start
from solver_core.formats.importer.matching import MappingMatcher
from solver_core.formats.importer.objects import FITTED, TERRAIN, paint_object
from solver_core.formats.importer.resolving import Resolver, Usage
from solver_core.formats.maps.draft import Draft, DraftNote
from solver_core.formats.maps.mapping import Corrections
from solver_core.formats.maps.meanings import ENEMIES, MappingKey, Meaning
from solver_core.formats.maps.source_map import SourceMap
from solver_core.model import DOORS, KEYS, Character, Level, Tile, limits
from solver_core.runtime.job import Job

__all__ = ["BuiltLevel", "LevelBuilder", "Usage", "lacks"]


class BuiltLevel(NamedTuple):
    level: Level
    notes: list[DraftNote]
    """Everything that was approximated, left out or is missing, with the gravest first."""
    objects: list[Item]


class LevelBuilder:
    """Builds levels under one set of corrections, and counts their layers and symbols."""

    def __init__(self, corrections: Corrections) -> None:
        self._matcher = MappingMatcher(corrections)
        self.usage: dict[MappingKey, Usage] = {}

    def build(
        self, source_map: SourceMap, level_id: str, job: Job, characters: Sequence[Character] = ()
    ) -> BuiltLevel:
        draft = Draft(source_map.width, source_map.height)
        matcher = self._matcher.for_level(source_map, level_id)
        resolver = Resolver(draft, matcher, self.usage)
        items: list[Item] = []
        objects: list[Item] = []
        for layer in source_map.layers:
            job.check()
            of_layer = resolver.layer(layer)
            for grid in layer.grids:
                items += paint_grid(draft, grid, resolver.grid(grid, layer, of_layer))
            objects += (resolver.object(it, layer, of_layer) for it in layer.objects)
        resolver.prefer_singled_out(objects)
        whole = whole_entities(draft, list(filter(is_whole_entity, objects)))
        others = filterfalse(is_whole_entity, objects)
        for item in sorted(others, key=lambda it: _painting_order(it.meaning)):
            job.check()
            items += paint_object(draft, item)
        if matcher.option("ladders_through_floors"):
            extend_ladders(draft)
        _place_actors(draft, items)
        if start := matcher.option("start"):
            set_start(draft, start, source_map.origin)
        if goal := matcher.option("goal"):
            set_goal(draft, goal, source_map.origin)
        if source_map.conventions:
            source_map.conventions(draft)
        settings = dict(source_map.settings)
        if (ceiling := matcher.option("ceiling")) is not None:
            settings["ceiling"] = ceiling
        level = _level(draft, level_id, source_map.name)
        level = level.with_entities([*whole, *level.entities], **settings)
        notes = [*map(DraftNote, source_map.notes), *draft.notes]
        return BuiltLevel(level, sorted(notes, key=lambda note: note.concern), objects)

    def unmatched(self) -> list[str]:
        """A note for each correction that names nothing in the levels built so far."""
        return list(self._matcher.unmatched(self.usage))


def _level(draft: Draft, level_id: str, name: str) -> Level:
    for key, door in zip(KEYS, DOORS, strict=True):
        if draft.has(door) and not draft.has(key):
            draft.warn(f"{door.label} never opens: the level has no {key.label}")
    level = Level(
        level_id,
        draft.rows,
        name=name,
        start=draft.start,
        starts=draft.starts,
        enemies=tuple(draft.enemies),
    )
    if missing := lacks(level):
        draft.note(f"it has no {' and no '.join(missing)}, so it is a draft")
    return level


def _painting_order(meaning: Meaning) -> tuple[bool, bool]:
    """Terrain goes first, for items to lie on. Hazards and goals fit around the rest."""
    return meaning.tile in FITTED, meaning.tile not in TERRAIN


def _place_actors(draft: Draft, items: Sequence[Item]) -> None:
    enemies = [it for it in items if it.meaning in (*ENEMIES, Meaning.MOVING_HAZARD)]
    limits.require_at_most(len(enemies), limits.MAX_ENEMIES, "enemies in a level")
    for item in sorted(items, key=lambda it: not it.singled_out):
        if item.meaning is Meaning.START:
            place_start(draft, item.obj)
    for item in enemies:
        place_enemy(draft, item.obj, item.meaning)


def lacks(level: Level) -> list[str]:
    """What makes it a draft: "start", "goal", both or neither."""
    has = {"start": level.start or level.starts, "goal": any(Tile.GOAL in it for it in level.rows)}
    return [name for name, found in has.items() if not found]
