"""The ways to draw a segment of terrain, and what each one needs."""

from collections.abc import Callable
from typing import NamedTuple

from solver_core.design.generate.patch import Patch
from solver_core.design.generate.settings import Ingredient
from solver_core.design.generate.terrain import devices, ground, overhead
from solver_core.design.generate.terrain_limits import TerrainLimits


class TerrainMethod(NamedTuple):
    draw: Callable[[Patch, int], None]
    ingredient: Ingredient | None
    width: int
    """The fewest columns that it can fill."""
    sky: int
    """The fewest rows of air that it needs over the tallest character's head."""
    needs_a_jump: bool = True


MEADOW, VAULT = "meadow", "vault"


METHODS = {
    MEADOW: TerrainMethod(ground.meadow, None, 0, 0, needs_a_jump=False),
    "gaps": TerrainMethod(ground.gaps, Ingredient.GAPS, 3, 0),
    "spike beds": TerrainMethod(ground.spike_beds, Ingredient.SPIKES, 3, 0),
    "steps": TerrainMethod(ground.steps, Ingredient.STEPS, 7, 3),
    "pillars": TerrainMethod(ground.pillars, Ingredient.STEPS, 8, 3),
    "bridge": TerrainMethod(overhead.bridge, Ingredient.PLATFORMS, 7, 3, needs_a_jump=False),
    "high road": TerrainMethod(overhead.high_road, Ingredient.PLATFORMS, 9, 5),
    "cave": TerrainMethod(overhead.cave, Ingredient.ROOFS, 8, 4, needs_a_jump=False),
    "tunnel": TerrainMethod(overhead.tunnel, Ingredient.ROOFS, 9, 6, needs_a_jump=False),
    "thorn rock": TerrainMethod(overhead.thorn_rock, Ingredient.ROOFS, 10, 7, needs_a_jump=False),
    "island": TerrainMethod(overhead.island, Ingredient.ROOFS, 9, 6),
    "brick rows": TerrainMethod(overhead.brick_rows, Ingredient.BRICKS, 8, 5, needs_a_jump=False),
    "brick mound": TerrainMethod(overhead.brick_mound, Ingredient.BRICKS, 7, 4),
    "towers": TerrainMethod(devices.towers, Ingredient.LADDERS, 8, 5, needs_a_jump=False),
    "spring": TerrainMethod(devices.spring, Ingredient.SPRINGS, 9, 6, needs_a_jump=False),
    VAULT: TerrainMethod(devices.vault, Ingredient.KEYS, 11, 6, needs_a_jump=False),
}


def methods_that_fit(limits: TerrainLimits, width: int, sky: int) -> tuple[str, ...]:
    return tuple(
        name
        for name, method in METHODS.items()
        if width >= method.width
        and (sky - limits.body >= method.sky or name == MEADOW)
        and (method.ingredient is None or limits.has(method.ingredient))
        and (limits.wall > 0 or not method.needs_a_jump)
    )
