"""The pool of enemies, and where on finished terrain each kind can go."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import groupby
from random import Random
from typing import NamedTuple

from solver_core.design.generate.patch import Patch
from solver_core.design.generate.settings import EnemyBehaviour, GeneratorSettings, Species
from solver_core.model import Cell, Enemy, Tile

Track = list[Cell]
"""A straight run of open places, in a patch's coordinates."""
_FOOTING = (Tile.SOLID, Tile.BRICK, Tile.PLATFORM)


class Behaviour(StrEnum):
    STILL = "still"
    SLOW = "slow"
    FAST = "fast"
    WIDE_RANGING = "wide-ranging"
    SPIKY = "spiky"

    @property
    def temper(self) -> EnemyBehaviour:
        return (
            EnemyBehaviour.PASSIVE
            if self in (Behaviour.STILL, Behaviour.SLOW)
            else EnemyBehaviour.AGGRESSIVE
        )


_SPEED_AND_RANGE = {
    Behaviour.STILL: (0, 1),
    Behaviour.SLOW: (1, 3),
    Behaviour.FAST: (6, 4),
    Behaviour.WIDE_RANGING: (3, 12),
    Behaviour.SPIKY: (2, 4),
}


class Foe(NamedTuple):
    species: Species
    behaviour: Behaviour


def pool_of(brief: GeneratorSettings) -> tuple[Foe, ...]:
    return tuple(
        Foe(species, behaviour)
        for species in Species
        for behaviour in Behaviour
        if species in brief.species
        and behaviour.temper in brief.tempers
        and Foe(species, behaviour) != (Species.HOPPERS, Behaviour.STILL)
    )


def place_foes(patch: Patch, foes: Sequence[Foe], random: Random) -> Iterator[Enemy]:
    """Give each a route through open cells that crosses no other's. One with no room stays out."""
    taken: set[Cell] = set()
    for foe in foes:
        tracks = [
            part
            for track in _TRACKS[foe.species](patch)
            for free, run in groupby(track, lambda place: place not in taken)
            if free and len(part := list(run)) >= 3
        ]
        if not tracks:
            continue
        track = random.choices(tracks, [len(each) ** 2 for each in tracks])[0]
        speed, length = _SPEED_AND_RANGE[foe.behaviour]
        skip = 0 if foe.species is Species.HOPPERS else max(len(track) - length, 0) // 2
        route = track[skip : skip + length]
        taken.update((x + dx, y) for x, y in route for dx in (-1, 0, 1))
        if random.random() < 0.5:
            route.reverse()
        if patch.tile(*route[0]) is Tile.COIN:
            patch.put(*route[0], Tile.EMPTY)
        spiky = foe.behaviour is Behaviour.SPIKY
        yield Enemy(patch.cell(*route[0]), patch.cell(*route[-1]), speed, spiky)


def _floors(patch: Patch) -> Iterator[Track]:
    for y in range(1 - patch.depth, patch.sky - 1):
        stands = [patch.tile(x, y - 1) in _FOOTING and patch.is_open(x, y) for x in patch.columns]
        yield from _runs(stands, y)


def _flight_lanes(patch: Patch) -> Iterator[Track]:
    """Level lanes at jumping height above the ground."""
    surfaces = [max(patch.surface(x), 0) for x in patch.columns]
    for y in sorted({surface + patch.kit.body + 1 for surface in surfaces}):
        clear = [
            patch.is_open(x, y) and patch.is_open(x, y - 1) and y - surfaces[x] < 5
            for x in patch.columns
        ]
        yield from _runs(clear, y)


def _shafts(patch: Patch) -> Iterator[Track]:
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


def _runs(usable: Sequence[bool], y: int) -> Iterator[Track]:
    for is_usable, xs in groupby(range(len(usable)), usable.__getitem__):
        if is_usable:
            yield [(x, y) for x in xs]


_TRACKS = {Species.WALKERS: _floors, Species.FLYERS: _flight_lanes, Species.HOPPERS: _shafts}
