"""Lists what a level is made of, beyond plain terrain."""

from solver_core.model import Level, Tile
from solver_core.phrasing import plural

_COUNTED_TILES = {Tile.SPRING: "spring", Tile.SLOPE: "slope"}


def mechanics_of(level: Level) -> list[str]:
    """Such as "2 lifts", "1 portal" and "water"."""
    letters = "".join(level.rows)
    counts = {
        "enemy": len(level.enemies),
        "lift": len(level.lifts),
        "portal": len(level.portals),
        "checkpoint": len(level.checkpoints),
        **{noun: letters.count(tile) for tile, noun in _COUNTED_TILES.items()},
    }
    counted = [plural(count, noun) for noun, count in counts.items() if count]
    return [*counted, "water"] if Tile.WATER in letters else counted
