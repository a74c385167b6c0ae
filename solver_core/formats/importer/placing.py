"""Puts everything whose meaning is settled into the level: tiles first, and then entities."""

from collections.abc import Sequence

from solver_core.formats.importer.checkpoints import place_checkpoints
from solver_core.formats.importer.ends import place_start
from solver_core.formats.importer.enemies import is_own_route, place_enemy
from solver_core.formats.importer.items import Item
from solver_core.formats.importer.level_options import extend_ladders, set_goal, set_start
from solver_core.formats.importer.lifts import place_lift
from solver_core.formats.importer.locked_exits import lock_exit
from solver_core.formats.importer.matching import LevelMatcher
from solver_core.formats.importer.movers import way_of
from solver_core.formats.importer.objects import FITTED, TERRAIN, paint_object
from solver_core.formats.importer.passages import place_portal
from solver_core.formats.importer.shooters import place_shooter
from solver_core.formats.importer.springs import set_spring_height
from solver_core.formats.maps.draft import Draft
from solver_core.formats.maps.meanings import ENEMIES, Meaning
from solver_core.formats.maps.source_map import SourceMap
from solver_core.model import Character, Tile, limits
from solver_core.model.editing.shapes import overlap
from solver_core.runtime.job import Job

_HARMFUL = ENEMIES | {Meaning.MOVING_HAZARD, Meaning.SHOOTER}


def place_items(
    draft: Draft,
    tiles: Sequence[Item],
    objects: Sequence[Item],
    source_map: SourceMap,
    matcher: LevelMatcher,
    characters: Sequence[Character],
    job: Job,
) -> None:
    """The tiles are painted already."""
    pixels = source_map.cell_size[0]
    painted = [(item, tile) for item in objects if (tile := _tile(draft, item))]
    # Terrain goes first, for items to lie on. Hazards and goals fit around the rest.
    for item, tile in sorted(painted, key=lambda it: (it[1] in FITTED, it[1] not in TERRAIN)):
        job.check()
        paint_object(draft, item, tile, pixels)
    draft.uncover_hazards()
    if not (draft.is_water_certain or draft.is_exported):
        draft.drain_seas()
    extend_ladders(draft, matcher.option("ladders_through_floors"))

    done = {id(item) for item, tile in painted if tile is not Tile.SPRING}
    items = [it for it in (*tiles, *objects) if id(it) not in done]
    harmful = sum(it.meaning in _HARMFUL for it in items)
    limits.require_at_most(harmful, limits.MAX_ENEMIES, "enemies in a level")
    for item in items:
        if item.meaning is Meaning.ENEMY_STOP and (block := overlap(item.block, draft.bounds)):
            draft.stops.update(block.cells())
    for item in items:
        job.check()
        _place(draft, item, characters, pixels)

    if start := matcher.option("start"):
        set_start(draft, start, source_map.origin)
    if goal := matcher.option("goal"):
        set_goal(draft, goal, source_map.origin)
    for item in () if goal else objects:
        if item.lock and item.meaning is Meaning.GOAL:
            lock_exit(draft, item, item.lock)
    place_checkpoints(draft, [it for it in items if it.meaning is Meaning.CHECKPOINT])


def _tile(draft: Draft, item: Item) -> Tile | None:
    """What an object paints, if anything."""
    if item.meaning is Meaning.MOVING_HAZARD:
        if way_of(item) or is_own_route(item):
            return None
        draft.warn("moving hazards with no route became spikes", item.label)
    return None if item.meaning in (Meaning.EMPTY, Meaning.MOVING_PLATFORM) else item.meaning.tile


def _place(draft: Draft, item: Item, characters: Sequence[Character], pixels: float) -> None:
    if item.destination:
        place_portal(draft, item, item.destination)
    if item.meaning is Meaning.START:
        place_start(draft, item)
    elif item.meaning is Meaning.MOVING_PLATFORM:
        place_lift(draft, item)
    elif item.meaning is Meaning.SHOOTER:
        place_shooter(draft, item, pixels)
    elif item.meaning in _HARMFUL:
        place_enemy(draft, item)
    elif item.meaning is Meaning.SPRING:
        set_spring_height(draft, item, characters, pixels)
