"""The tiles, and the one table that says what each of them is."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from solver_core.model.character import Character


class Tile(StrEnum):
    """The values are the letters in a level's rows."""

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


@dataclass(frozen=True, slots=True, kw_only=True)
class TileKind:
    """What a tile is. A field that ends in `_with` names a trait of `Character`."""

    solid: bool = False
    passable_with: str = ""
    floor: bool = False
    """Holds up whoever is on top of it."""
    drop_with: str = ""
    """Lets a character step down through a floor that is not solid."""
    afloat_with: str = ""
    """Lets a character hang inside the tile, and move up and down in it."""
    top_is_floor: bool = False
    """The top cell of a column of it holds up anyone."""
    harmful: bool = False
    safe_with: str = ""
    pickup: bool = False
    key: int = 0
    """The bit of the key that a pick-up gives, or that opens a solid tile."""

    def is_solid(self, character: Character | None = None, keys: int = 0) -> bool:
        """Without a character: for one that has no abilities."""
        return self.solid and not (self.key & keys or _has(character, self.passable_with))

    def is_floor(self, keys: int = 0) -> bool:
        return self.floor and not self.key & keys

    def harms(self, character: Character | None = None) -> bool:
        return self.harmful and not _has(character, self.safe_with)

    def floats(self, character: Character) -> bool:
        return _has(character, self.afloat_with)

    def lets_drop(self, character: Character) -> bool:
        return _has(character, self.drop_with)


TILES = {
    Tile.EMPTY: TileKind(),
    Tile.SOLID: TileKind(solid=True, floor=True),
    Tile.BRICK: TileKind(solid=True, floor=True, passable_with="smash"),
    Tile.PLATFORM: TileKind(floor=True, drop_with="drop_through"),
    Tile.LADDER: TileKind(afloat_with="climb", top_is_floor=True),
    Tile.SPRING: TileKind(solid=True, floor=True),
    Tile.SPIKES: TileKind(harmful=True),
    Tile.HEART: TileKind(pickup=True),
    Tile.KEY_A: TileKind(pickup=True, key=1),
    Tile.KEY_B: TileKind(pickup=True, key=2),
    Tile.KEY_C: TileKind(pickup=True, key=4),
    Tile.DOOR_A: TileKind(solid=True, floor=True, key=1),
    Tile.DOOR_B: TileKind(solid=True, floor=True, key=2),
    Tile.DOOR_C: TileKind(solid=True, floor=True, key=4),
    Tile.COIN: TileKind(pickup=True),
    Tile.GOAL: TileKind(),
}


def tiles_where(test: Callable[[TileKind], object]) -> tuple[Tile, ...]:
    return tuple(tile for tile, kind in TILES.items() if test(kind))


def _has(character: Character | None, trait: str) -> bool:
    return bool(character and trait and getattr(character, trait))


KEYS = tiles_where(lambda kind: kind.key and kind.pickup)
DOORS = tiles_where(lambda kind: kind.key and kind.solid)
# These three are for a character with no keys and no abilities.
SOLIDS = frozenset(tiles_where(TileKind.is_solid))
FLOORS = frozenset(tiles_where(TileKind.is_floor))
HAZARDS = frozenset(tiles_where(TileKind.harms))


def is_standing_place(here: str, below: str) -> bool:
    """By a cell's tile and the one under it, for a character with no keys and no abilities."""
    under = TILES[Tile(below)]
    return here not in SOLIDS and (under.floor or (under.top_is_floor and here != below))
