"""The mechanics that a player must learn, and the kinds of hazard that end a play."""

from collections.abc import Iterable
from enum import StrEnum

from solver_core.design.generate.settings import PATROLLING, ROUTED, Ingredient, Part
from solver_core.model import KEYS, Enemy, Entity, Level, Tile


class Mechanic(StrEnum):
    """Running and jumping over ground, steps and pits, under roofs, are taken as known."""

    SPIKES = "spikes"
    ENEMIES = "enemies"
    SLOPES = "slopes"
    PLATFORMS = "platforms"
    ROUTED_ENEMIES = "routed enemies"
    BRICKS = "bricks"
    LADDERS = "ladders"
    SPRINGS = "springs"
    WATER = "water"
    LIFTS = "lifts"
    HEARTS = "hearts"
    KEYS = "keys"
    PORTALS = "portals"
    CHECKPOINTS = "checkpoints"

    @property
    def parts(self) -> frozenset[Part]:
        """The designer's choices that bring it into a level."""
        if self is Mechanic.ENEMIES:
            return frozenset(PATROLLING)
        return frozenset(ROUTED if self is Mechanic.ROUTED_ENEMIES else [Ingredient(self.value)])


class Hazard(StrEnum):
    PITS = "pits"
    SPIKES = "spikes"
    WATER = "water"
    ENEMIES = "enemies"
    ROUTED_ENEMIES = "routed enemies"
    LIFTS = "falls from lifts"
    TIME = "time"


_TILES = {
    Mechanic.SPIKES: (Tile.SPIKES,),
    Mechanic.SLOPES: (Tile.SLOPE,),
    Mechanic.PLATFORMS: (Tile.PLATFORM,),
    Mechanic.BRICKS: (Tile.BRICK,),
    Mechanic.LADDERS: (Tile.LADDER,),
    Mechanic.SPRINGS: (Tile.SPRING,),
    Mechanic.WATER: (Tile.WATER,),
    Mechanic.HEARTS: (Tile.HEART,),
    Mechanic.KEYS: tuple(KEYS),
}


def tiles_of(mechanic: Mechanic) -> tuple[Tile, ...]:
    return _TILES.get(mechanic, ())


def entities_of(mechanic: Mechanic, level: Level) -> tuple[Entity, ...]:
    if mechanic in (Mechanic.ENEMIES, Mechanic.ROUTED_ENEMIES):
        wanted = mechanic is Mechanic.ROUTED_ENEMIES
        return tuple(each for each in level.enemies if _is_routed(each) == wanted)
    kinds: dict[Mechanic, tuple[Entity, ...]] = {
        Mechanic.LIFTS: level.lifts,
        Mechanic.PORTALS: level.portals,
        Mechanic.CHECKPOINTS: level.checkpoints,
    }
    return kinds.get(mechanic, ())


def mechanics_in(levels: Iterable[Level]) -> frozenset[Mechanic]:
    return frozenset(
        mechanic
        for level in levels
        for mechanic in Mechanic
        if entities_of(mechanic, level)
        or any(tile in row for tile in tiles_of(mechanic) for row in level.rows)
    )


def _is_routed(enemy: Enemy) -> bool:
    """It does more than go to and fro along a line."""
    return bool(enemy.via or enemy.wait or enemy.repeat != "bounce")
