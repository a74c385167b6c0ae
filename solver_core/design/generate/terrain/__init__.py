"""The ways to draw a stretch of terrain, and what each one needs."""

from collections.abc import Callable
from typing import NamedTuple

from solver_core.design.generate.patch import Patch
from solver_core.design.generate.settings import Ingredient
from solver_core.design.generate.terrain import devices, ground, overhead
from solver_core.design.generate.terrain_limits import TerrainLimits


class Method(NamedTuple):
    draw: Callable[[Patch, int], None]
    ingredient: Ingredient | None
    width: int
    """The fewest columns that it can fill."""
    sky: int
    """The fewest rows of air that it needs over the tallest character's head."""
    needs_a_jump: bool = True

    def suits(self, kit: TerrainLimits, width: int, sky: int) -> bool:
        return (
            width >= self.width
            and sky - kit.body >= self.sky
            and (self.ingredient is None or kit.has(self.ingredient))
            and (kit.wall > 0 or not self.needs_a_jump)
        )


MEADOW, VAULT = "meadow", "vault"
METHODS = {
    MEADOW: Method(ground.meadow, None, 0, 0, needs_a_jump=False),
    "gaps": Method(ground.gaps, Ingredient.GAPS, 3, 0),
    "spike beds": Method(ground.spike_beds, Ingredient.SPIKES, 3, 0),
    "steps": Method(ground.steps, Ingredient.STEPS, 7, 3),
    "pillars": Method(ground.pillars, Ingredient.STEPS, 8, 3),
    "bridge": Method(overhead.bridge, Ingredient.PLATFORMS, 7, 3, needs_a_jump=False),
    "high road": Method(overhead.high_road, Ingredient.PLATFORMS, 9, 5),
    "cave": Method(overhead.cave, Ingredient.ROOFS, 8, 4, needs_a_jump=False),
    "tunnel": Method(overhead.tunnel, Ingredient.ROOFS, 9, 6, needs_a_jump=False),
    "thorn rock": Method(overhead.thorn_rock, Ingredient.ROOFS, 10, 7, needs_a_jump=False),
    "island": Method(overhead.island, Ingredient.ROOFS, 9, 6),
    "brick rows": Method(overhead.brick_rows, Ingredient.BRICKS, 8, 5, needs_a_jump=False),
    "brick mound": Method(overhead.brick_mound, Ingredient.BRICKS, 7, 4),
    "towers": Method(devices.towers, Ingredient.LADDERS, 8, 5, needs_a_jump=False),
    "spring": Method(devices.spring, Ingredient.SPRINGS, 9, 6, needs_a_jump=False),
    VAULT: Method(devices.vault, Ingredient.KEYS, 11, 6, needs_a_jump=False),
}
