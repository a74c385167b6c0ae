"""The tiles that the tuner and the generator treat alike when they place things."""

from solver_core.model.tiles import Tile, tiles_where

SOLID_TERRAIN = frozenset(tiles_where(lambda kind: kind.solid and not kind.key))
"""Solid terrain. A door is not part of the ground."""
FOOTING = frozenset(tiles_where(lambda kind: kind.floor and kind.replacements)) - {Tile.SLOPE}
"""Level, editable floor, on which an enemy or a pick-up may be put. Not a door or a spring."""
OPEN = frozenset((Tile.EMPTY, Tile.COIN))
"""Tiles that have no effect on a play."""
