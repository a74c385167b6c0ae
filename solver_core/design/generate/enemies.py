"""The types of enemy that the generator uses, and where on finished terrain each can go."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import groupby
from random import Random
from typing import NamedTuple

from solver_core.design.generate.patch import Patch
from solver_core.design.generate.settings import (
    PATROLLING,
    EnemyBehaviour,
    GeneratorSettings,
    Species,
)
from solver_core.design.tile_sets import FOOTING
from solver_core.model import Cell, Enemy, Tile

Lane = list[Cell]
"""A straight run of open places, in a patch's coordinates."""


class PatrolStyle(StrEnum):
    STILL = "still"
    SLOW = "slow"
    FAST = "fast"
    WIDE_RANGING = "wide-ranging"
    SPIKY = "spiky"

    @property
    def behaviour(self) -> EnemyBehaviour:
        passive = self in (PatrolStyle.STILL, PatrolStyle.SLOW)
        return EnemyBehaviour.PASSIVE if passive else EnemyBehaviour.AGGRESSIVE


_SPEED_AND_RANGE = {
    PatrolStyle.STILL: (0, 1),
    PatrolStyle.SLOW: (1, 3),
    PatrolStyle.FAST: (6, 4),
    PatrolStyle.WIDE_RANGING: (3, 12),
    PatrolStyle.SPIKY: (2, 4),
}


class EnemyType(NamedTuple):
    species: Species
    patrol: PatrolStyle


def enemy_types(settings: GeneratorSettings) -> tuple[EnemyType, ...]:
    return tuple(
        EnemyType(species, patrol)
        for species in PATROLLING
        for patrol in PatrolStyle
        if species in settings.species
        and patrol.behaviour in settings.behaviours
        and EnemyType(species, patrol) != (Species.HOPPERS, PatrolStyle.STILL)
    )


def place_enemies(patch: Patch, enemies: Sequence[EnemyType], random: Random) -> Iterator[Enemy]:
    """Give each enemy a route through open cells that crosses no other. Skip any with no room."""
    if patch.entities:
        return  # A machine, a portal or a checkpoint has its segment to itself.
    taken: set[Cell] = set()
    for enemy in enemies:
        lanes = [
            part
            for lane in _LANES[enemy.species](patch)
            for free, run in groupby(lane, lambda place: place not in taken)
            if free and len(part := list(run)) >= 3
        ]
        if not lanes:
            continue
        lane = random.choices(lanes, [len(each) ** 2 for each in lanes])[0]
        speed, length = _SPEED_AND_RANGE[enemy.patrol]
        skip = 0 if enemy.species is Species.HOPPERS else max(len(lane) - length, 0) // 2
        route = lane[skip : skip + length]
        taken.update((x + dx, y) for x, y in route for dx in (-1, 0, 1))
        if random.random() < 0.5:
            route.reverse()
        if patch.tile(*route[0]) is Tile.COIN:
            patch.put(*route[0], Tile.EMPTY)
        spiky = enemy.patrol is PatrolStyle.SPIKY
        yield Enemy(patch.cell(*route[0]), patch.cell(*route[-1]), speed, spiky)


def _floors(patch: Patch) -> Iterator[Lane]:
    for y in range(1 - patch.depth, patch.sky - 1):
        stands = [patch.tile(x, y - 1) in FOOTING and patch.is_open(x, y) for x in patch.columns]
        yield from _runs(stands, y)


def _flight_lanes(patch: Patch) -> Iterator[Lane]:
    """Level lanes at jumping height above the ground."""
    surfaces = [max(patch.surface(x), 0) for x in patch.columns]
    for y in sorted({surface + patch.limits.body + 1 for surface in surfaces}):
        clear = [
            patch.is_open(x, y) and patch.is_open(x, y - 1) and y - surfaces[x] < 5
            for x in patch.columns
        ]
        yield from _runs(clear, y)


def _shafts(patch: Patch) -> Iterator[Lane]:
    """Upward from the ground, or out of a pit if there is one."""
    pits = [x for x in patch.inside if patch.surface(x) == -patch.depth]
    for x in pits or patch.inside[1:-1]:
        rim = max(patch.surface(near) for near in (x - 1, x, x + 1))
        bottom = max(rim, 0) - 1 if pits else patch.surface(x)
        shaft = []
        for y in range(bottom, bottom + 6):
            if not patch.is_open(x, y):
                break
            shaft.append((x, y))
        yield shaft


def _runs(usable: Sequence[bool], y: int) -> Iterator[Lane]:
    for is_usable, xs in groupby(range(len(usable)), usable.__getitem__):
        if is_usable:
            yield [(x, y) for x in xs]


_LANES = {Species.WALKERS: _floors, Species.FLYERS: _flight_lanes, Species.HOPPERS: _shafts}
