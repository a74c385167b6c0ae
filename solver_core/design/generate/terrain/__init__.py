"""The ways to draw a segment of terrain, and what each one needs."""

from collections.abc import Callable
from typing import NamedTuple

from solver_core.design.generate.mechanics import Hazard
from solver_core.design.generate.patch import Patch
from solver_core.design.generate.settings import Ingredient, Part, Species
from solver_core.design.generate.terrain import devices, ground, machines, overhead, passages
from solver_core.design.generate.terrain_limits import TerrainLimits


class TerrainMethod(NamedTuple):
    draw: Callable[[Patch, int], None]
    part: Part | None
    width: int
    """The fewest columns that it can fill."""
    sky: int
    """The fewest rows of air that it needs over the tallest character's head."""
    hazard: Hazard = Hazard.PITS
    """What usually kills there. It guides the search, and no report relies on it."""
    jumps: bool = True
    """Whether it is only for characters that can jump."""


MEADOW, VAULT, CAMP, HOLLOW = "meadow", "vault", "camp", "hollow"


METHODS = {
    MEADOW: TerrainMethod(ground.meadow, None, 0, 0, jumps=False),
    "gaps": TerrainMethod(ground.gaps, Ingredient.GAPS, 3, 0),
    "spike beds": TerrainMethod(ground.spike_beds, Ingredient.SPIKES, 3, 0, Hazard.SPIKES),
    "steps": TerrainMethod(ground.steps, Ingredient.STEPS, 7, 3),
    "pillars": TerrainMethod(ground.pillars, Ingredient.STEPS, 8, 3),
    "bridge": TerrainMethod(overhead.bridge, Ingredient.PLATFORMS, 7, 3, jumps=False),
    "high road": TerrainMethod(overhead.high_road, Ingredient.PLATFORMS, 9, 5, Hazard.SPIKES),
    "cave": TerrainMethod(overhead.cave, Ingredient.ROOFS, 8, 4, Hazard.SPIKES, jumps=False),
    "tunnel": TerrainMethod(overhead.tunnel, Ingredient.ROOFS, 9, 6, Hazard.SPIKES, jumps=False),
    "thorn rock": TerrainMethod(
        overhead.thorn_rock, Ingredient.ROOFS, 10, 7, Hazard.SPIKES, jumps=False
    ),
    "island": TerrainMethod(overhead.island, Ingredient.ROOFS, 9, 6, Hazard.SPIKES),
    "brick rows": TerrainMethod(
        overhead.brick_rows, Ingredient.BRICKS, 8, 5, Hazard.SPIKES, jumps=False
    ),
    "brick mound": TerrainMethod(overhead.brick_mound, Ingredient.BRICKS, 7, 4, Hazard.SPIKES),
    "towers": TerrainMethod(devices.towers, Ingredient.LADDERS, 8, 5, jumps=False),
    "spring": TerrainMethod(devices.spring, Ingredient.SPRINGS, 9, 6, Hazard.SPIKES, jumps=False),
    VAULT: TerrainMethod(devices.vault, Ingredient.KEYS, 11, 6, jumps=False),
    HOLLOW: TerrainMethod(ground.hollow, None, 5, 2),
    "hill": TerrainMethod(ground.hill, Ingredient.SLOPES, 8, 3, jumps=False),
    "low pass": TerrainMethod(overhead.low_pass, Ingredient.ROOFS, 8, 4),
    "shrine": TerrainMethod(devices.shrine, Ingredient.HEARTS, 5, 2, jumps=False),
    CAMP: TerrainMethod(devices.camp, Ingredient.CHECKPOINTS, 5, 0, jumps=False),
    "pool": TerrainMethod(passages.pool, Ingredient.WATER, 9, 5, Hazard.SPIKES),
    "portal": TerrainMethod(passages.portal, Ingredient.PORTALS, 9, 3, jumps=False),
    "hoist": TerrainMethod(machines.hoist, Ingredient.LIFTS, 9, 6, Hazard.LIFTS),
    "ferry": TerrainMethod(machines.ferry, Ingredient.LIFTS, 9, 3, Hazard.LIFTS),
    "roost": TerrainMethod(machines.roost, Species.FLYERS, 8, 4, Hazard.ENEMIES, jumps=False),
    "saws": TerrainMethod(machines.saws, Species.SAWS, 8, 6, Hazard.ROUTED_ENEMIES, jumps=False),
    "cannons": TerrainMethod(machines.cannons, Species.SHOTS, 8, 5, Hazard.ROUTED_ENEMIES),
    "crushers": TerrainMethod(
        machines.crushers, Species.CRUSHERS, 8, 6, Hazard.ROUTED_ENEMIES, jumps=False
    ),
}


def methods_that_fit(limits: TerrainLimits, width: int, sky: int) -> tuple[str, ...]:
    return tuple(
        name
        for name, method in METHODS.items()
        if width >= method.width
        and (sky - limits.body >= method.sky or name == MEADOW)
        and (method.part is None or limits.has(method.part))
        and (limits.wall > 0 or not method.jumps)
    )
