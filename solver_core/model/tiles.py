"""The tiles, by the letters that stand for them in a level's rows."""

from enum import StrEnum


class Tile(StrEnum):
    EMPTY = "."
    SOLID = "#"
    BRICK = "%"
    PLATFORM = "="
    LADDER = "H"
    SPRING = "!"
    SPIKES = "^"
    HEART = "+"
    KEY_A = "a"
    KEY_B = "b"
    KEY_C = "c"
    DOOR_A = "A"
    DOOR_B = "B"
    DOOR_C = "C"
    COIN = "o"
    GOAL = "G"

    @property
    def label(self) -> str:
        """The name that designers see, such as "Key A"."""
        return self.name.replace("_", " ").title()


KEYS = (Tile.KEY_A, Tile.KEY_B, Tile.KEY_C)
DOORS = (Tile.DOOR_A, Tile.DOOR_B, Tile.DOOR_C)
FLOORS = frozenset((Tile.SOLID, Tile.BRICK, Tile.PLATFORM, Tile.SPRING, *DOORS))
"""The tiles that hold up a character with no keys, ladder tops aside."""
