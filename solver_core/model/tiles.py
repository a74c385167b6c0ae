"""The tiles, and the one table that says what each of them is."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, StrEnum, auto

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
    SLOPE = "/"
    WATER = "~"

    @property
    def label(self) -> str:
        """The name that designers see, such as "Key A"."""
        return self.name.replace("_", " ").title()

    @property
    def art(self) -> str:
        """Its file in `resources/tiles/`. `tile_art` picks others for tiles that join up."""
        return self.name.lower()


class Stretch(Flag):
    """The directions in which a run of a tile continues through inserted columns and rows."""

    NONE = 0
    ACROSS = auto()
    DOWN = auto()
    BOTH = ACROSS | DOWN


@dataclass(frozen=True, slots=True, kw_only=True)
class TileKind:
    """What a tile is. A field that ends in `_with` names a trait of `Character`."""

    gid: int
    """Its number in the Tiled export. Games read these, so a released one never changes."""
    help: str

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

    ground: bool = False
    """Part of the terrain: it joins other ground in pictures and when a level is stretched."""
    stretch: Stretch = Stretch.NONE
    replacements: tuple[Tile, ...] = ()
    """What a repair may put in its place."""

    overlap_rank: int
    """Where imported layers overlap, the higher rank wins; between equals, the front layer."""
    words: str = ""
    """An imported layer, tile or object with one of these in its name is this tile."""
    word_rank: int = 0
    """When a name has the words of several tiles, the higher rank wins."""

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


def _key(letter: str, bit: int, gid: int, words: str = "") -> TileKind:
    return TileKind(
        gid=gid,
        help=f"Opens Door {letter} for good",
        pickup=True,
        key=bit,
        overlap_rank=2,
        words=words,
        word_rank=4,
    )


def _door(letter: str, bit: int, gid: int) -> TileKind:
    return TileKind(
        gid=gid,
        help=f"Solid until Key {letter} is held.\nCharacters fall through an open door",
        solid=True,
        floor=True,
        key=bit,
        stretch=Stretch.DOWN,
        overlap_rank=5,
    )


TILES = {
    Tile.SOLID: TileKind(
        gid=1,
        help="Ground and walls",
        solid=True,
        floor=True,
        ground=True,
        stretch=Stretch.BOTH,
        replacements=(Tile.EMPTY,),
        overlap_rank=4,
    ),
    Tile.BRICK: TileKind(
        gid=2,
        help="Solid, but a character that smashes passes through",
        solid=True,
        floor=True,
        passable_with="smash",
        ground=True,
        stretch=Stretch.BOTH,
        replacements=(Tile.EMPTY,),
        overlap_rank=4,
        words="breakable destructible",
        word_rank=5,
    ),
    Tile.SLOPE: TileKind(
        gid=19,
        help="Solid, but a character walks up and down it without jumping",
        solid=True,
        floor=True,
        ground=True,
        replacements=(Tile.EMPTY,),
        overlap_rank=4,
    ),
    Tile.PLATFORM: TileKind(
        gid=3,
        help="Holds from above, and is passable from every other side",
        floor=True,
        drop_with="drop_through",
        stretch=Stretch.ACROSS,
        replacements=(Tile.EMPTY,),
        overlap_rank=3,
        words="oneway jumpthrough passthrough dropthrough semisolid",
        word_rank=7,
    ),
    Tile.LADDER: TileKind(
        gid=4,
        help="Holds a climber. Its top holds anyone",
        afloat_with="climb",
        top_is_floor=True,
        stretch=Stretch.DOWN,
        overlap_rank=5,
        words="ladder vine rope climb climbable",
        word_rank=8,
    ),
    Tile.WATER: TileKind(
        gid=20,
        help="Holds a swimmer. Costs anyone else a heart on touch",
        harmful=True,
        safe_with="swim",
        afloat_with="swim",
        stretch=Stretch.BOTH,
        overlap_rank=1,
    ),
    Tile.SPRING: TileKind(
        gid=5,
        help="Launches whoever stands on it",
        solid=True,
        floor=True,
        overlap_rank=5,
        words="spring springboard trampoline bouncer jumppad bouncepad",
        word_rank=6,
    ),
    Tile.SPIKES: TileKind(
        gid=6,
        help="Cost a heart on touch",
        harmful=True,
        stretch=Stretch.ACROSS,
        replacements=(Tile.EMPTY,),
        overlap_rank=4,
        words="spike lava hazard death deadly lethal kill killer damage hurt harmful danger trap "
        "acid thorn saw bomb donttouch",
        word_rank=9,
    ),
    Tile.HEART: TileKind(
        gid=7,
        help="Restores every heart, and gives one more",
        pickup=True,
        overlap_rank=2,
        words="heart health healing potion",
        word_rank=3,
    ),
    Tile.COIN: TileKind(
        gid=14,
        help="Has no effect on movement",
        pickup=True,
        overlap_rank=1,
        words="coin gem diamond item pickup collectible collectable treasure chest loot fruit star",
        word_rank=2,
    ),
    Tile.GOAL: TileKind(
        gid=15,
        help="Entering any goal wins",
        overlap_rank=6,
        words="goal exit finish flag flagpole next levelend endlevel endpoint",
        word_rank=1,
    ),
    Tile.EMPTY: TileKind(
        gid=0, help="Air", replacements=(Tile.PLATFORM, Tile.SOLID), overlap_rank=0
    ),
    Tile.KEY_A: _key("A", bit=1, gid=8, words="key"),
    Tile.KEY_B: _key("B", bit=2, gid=9),
    Tile.KEY_C: _key("C", bit=4, gid=10),
    Tile.DOOR_A: _door("A", bit=1, gid=11),
    Tile.DOOR_B: _door("B", bit=2, gid=12),
    Tile.DOOR_C: _door("C", bit=4, gid=13),
}
"""In the order of the palette. After a change, run `python resources/regenerate.py`."""


def tiles_where(test: Callable[[TileKind], object]) -> tuple[Tile, ...]:
    return tuple(tile for tile, kind in TILES.items() if test(kind))


def _has(character: Character | None, trait: str) -> bool:
    return bool(character and trait and getattr(character, trait))


KEYS = tiles_where(lambda kind: kind.key and kind.pickup)
DOORS = tiles_where(lambda kind: kind.key and kind.solid)
GROUND = frozenset(tiles_where(lambda kind: kind.ground))
# These three are for a character with no keys and no abilities.
SOLIDS = frozenset(tiles_where(TileKind.is_solid))
FLOORS = frozenset(tiles_where(TileKind.is_floor))
HAZARDS = frozenset(tiles_where(TileKind.harms))


def is_standing_place(here: str, below: str) -> bool:
    """Whether a character with no keys or abilities can stand in tile `here`, above `below`."""
    under = TILES[Tile(below)]
    return here not in SOLIDS and (under.floor or (under.top_is_floor and here != below))
