"""Turns genes into a level: first the terrain, then the enemies that it has room for."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from solver_core.design.generate.enemies import EnemyType, place_enemies
from solver_core.design.generate.finishing import (
    join_storeys,
    place_heart,
    plant_goal,
    roof_over,
    smooth_seams,
)
from solver_core.design.generate.layout import Layout
from solver_core.design.generate.patch import Grid, Patch
from solver_core.design.generate.settings import Ingredient
from solver_core.design.generate.terrain import METHODS
from solver_core.model import Enemy, Level, Tile
from solver_core.model.limits import MAX_ENEMIES


class Segment(NamedTuple):
    """The genes of one slot."""

    method: str
    intensity: int
    style: int
    """Seeds every choice that only affects the look."""
    elevation: int
    """The wanted height of its floor. The step from the previous segment may limit it."""
    enemies: tuple[EnemyType, ...] = ()
    heart: bool = False


Genome = tuple[Segment, ...]


def build(layout: Layout, genome: Genome) -> Level:
    grid = [[Tile.EMPTY] * layout.width for _ in range(layout.height)]
    storeys = [_draw_storey(grid, layout, genome, index) for index in range(len(layout.storeys))]
    for below, above in pairwise(storeys):
        join_storeys(below[-1], above[0])
    plant_goal(storeys[-1][-1])
    enemies: list[Enemy] = []
    patches = (patch for storey in storeys for patch in storey[1:-1])
    for patch, segment in zip(patches, genome, strict=True):
        if segment.heart:
            place_heart(patch)
        enemies += place_enemies(patch, segment.enemies, Random(segment.style))
    has_signature = any(each.method == layout.theme.favourites[0] for each in genome)
    title = layout.title if has_signature else layout.spare_title
    return Level(
        title.id,
        tuple(map("".join, grid)),
        name=title.name,
        start=storeys[0][0].cell(1 if layout.landing > 2 else 0, 0),
        enemies=tuple(enemies[:MAX_ENEMIES]),
        # Otherwise a good jumper could go over a gate or a cave.
        ceiling=Tile.SOLID in grid[0],
    )


def _draw_storey(grid: Grid, layout: Layout, genome: Genome, index: int) -> list[Patch]:
    """Returns the storey's patches: the safe columns at each end, and the segments between."""
    storey, landing = layout.storeys[index], layout.landing

    def floored(start: int, width: int, elevation: int, style: int = 0) -> Patch:
        depth = storey.base + elevation
        sky = storey.height - depth
        origin = (start if storey.direction > 0 else layout.width - 1 - start, storey.top + sky - 1)
        patch = Patch(
            grid, layout.limits, Random(style), origin, storey.direction, width, depth, sky
        )
        patch.fill(patch.columns, range(-depth, 0), Tile.SOLID)
        return patch

    whole = floored(0, layout.width, 0)
    pairs = [pair for pair in zip(layout.slots, genome, strict=True) if pair[0].storey == index]
    elevations = _elevations(layout, [segment for _, segment in pairs]) or [0]
    patches = [floored(0, landing, elevations[0])]
    for (slot, segment), elevation in zip(pairs, elevations, strict=False):
        patches.append(floored(slot.start, slot.width, elevation, segment.style))
        METHODS[segment.method].draw(patches[-1], segment.intensity)
    patches.append(floored(layout.width - landing, landing, elevations[-1]))
    smooth_seams(whole, [slot.start for slot, _ in pairs[1:]])
    if layout.theme.indoors and storey is layout.storeys[-1]:
        roof_over(whole, Random(layout.title.id))
    return patches


def _elevations(layout: Layout, segments: Sequence[Segment]) -> list[int]:
    step = min(layout.limits.wall, 2) if layout.limits.has(Ingredient.STEPS) else 0
    elevations: list[int] = []
    for segment in segments:
        before = elevations[-1] if elevations else segment.elevation
        elevations.append(min(max(segment.elevation, before - step), before + step))
    return elevations
