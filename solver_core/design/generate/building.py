"""Turns genes into a level: first the terrain, then the enemies that it has room for."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from solver_core.design.generate.enemies import Foe, place_foes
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
    heat: int
    style: int
    """Seeds every choice that only affects the look."""
    lift: int
    """How high its floor would like to be. It gets as near as the stretch before allows."""
    foes: tuple[Foe, ...] = ()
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
    for patch, stretch in zip(patches, genome, strict=True):
        if stretch.heart:
            place_heart(patch)
        enemies += place_foes(patch, stretch.foes, Random(stretch.style))
    has_signature = any(each.method == layout.theme.favourites[0] for each in genome)
    title = layout.title if has_signature else layout.spare_title
    return Level(
        title.id,
        tuple(map("".join, grid)),
        name=title.name,
        start=storeys[0][0].cell(1 if layout.landing > 2 else 0, 0),
        enemies=tuple(enemies[:MAX_ENEMIES]),
        # Else a good jumper could go over a gate or a cave.
        ceiling=Tile.SOLID in grid[0],
    )


def _draw_storey(grid: Grid, layout: Layout, genome: Genome, index: int) -> list[Patch]:
    """Returns the patches of its first landing, its stretches and its last landing."""
    storey, landing = layout.storeys[index], layout.landing

    def floored(start: int, width: int, lift: int, style: int = 0) -> Patch:
        depth = storey.base + lift
        sky = storey.height - depth
        origin = (start if storey.direction > 0 else layout.width - 1 - start, storey.top + sky - 1)
        patch = Patch(grid, layout.kit, Random(style), origin, storey.direction, width, depth, sky)
        patch.fill(patch.columns, range(-depth, 0), Tile.SOLID)
        return patch

    whole = floored(0, layout.width, 0)
    pairs = [pair for pair in zip(layout.slots, genome, strict=True) if pair[0].storey == index]
    lifts = _lifts(layout, [stretch for _, stretch in pairs]) or [0]
    patches = [floored(0, landing, lifts[0])]
    for (slot, stretch), lift in zip(pairs, lifts, strict=False):
        patches.append(floored(slot.start, slot.width, lift, stretch.style))
        METHODS[stretch.method].draw(patches[-1], stretch.heat)
    patches.append(floored(layout.width - landing, landing, lifts[-1]))
    smooth_seams(whole, [slot.start for slot, _ in pairs[1:]])
    if layout.theme.indoors and storey is layout.storeys[-1]:
        roof_over(whole, Random(layout.title.id))
    return patches


def _lifts(layout: Layout, stretches: Sequence[Segment]) -> list[int]:
    step = min(layout.kit.wall, 2) if layout.kit.has(Ingredient.STEPS) else 0
    lifts: list[int] = []
    for stretch in stretches:
        before = lifts[-1] if lifts else stretch.lift
        lifts.append(min(max(stretch.lift, before - step), before + step))
    return lifts
