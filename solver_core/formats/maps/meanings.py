"""What a letter, layer, tile or object of another tool can stand for."""

from enum import StrEnum
from typing import NamedTuple

from solver_core.model import Tile


class Meaning(StrEnum):
    """The values are those of mapping and legend files."""

    EMPTY = "empty"
    SOLID = "solid"
    BRICK = "brick"
    PLATFORM = "platform"
    MOVING_PLATFORM = "moving-platform"
    LADDER = "ladder"
    SPRING = "spring"
    SPIKES = "spikes"
    MOVING_HAZARD = "moving-hazard"
    HEART = "heart"
    KEY_A = "key-a"
    KEY_B = "key-b"
    KEY_C = "key-c"
    DOOR_A = "door-a"
    DOOR_B = "door-b"
    DOOR_C = "door-c"
    COIN = "coin"
    START = "start"
    GOAL = "goal"
    WALKER = "walker"
    SPIKY_WALKER = "spiky-walker"
    WINGED = "winged"
    SPIKY_WINGED = "spiky-winged"
    SLOPE = "slope"
    WATER = "water"
    SHOOTER = "shooter"
    ENEMY_STOP = "enemy-stop"
    """Turns walking enemies round."""
    CHECKPOINT = "checkpoint"
    PORTAL = "portal"
    # Any other tile is a meaning too. It needs a line above only when code names it.
    _ignore_ = "other"
    for other in Tile:
        if other.name not in vars():
            vars()[other.name] = other.name.lower().replace("_", "-")
    AS_LAYER = "as-layer"
    """For tiles, values and objects: whatever their layer means."""
    IGNORE = "ignore"
    """For layers: skip everything in it. An `EMPTY` layer keeps items with their own meaning."""

    @classmethod
    def of_tile(cls, tile: Tile) -> "Meaning":
        return cls[tile.name]

    @property
    def tile(self) -> Tile | None:
        """The tile that it paints, if any."""
        return _STAND_INS.get(self) or Tile.__members__.get(self.name)


_STAND_INS = {Meaning.MOVING_PLATFORM: Tile.PLATFORM, Meaning.MOVING_HAZARD: Tile.SPIKES}
FLOOR_MEANINGS = (Meaning.SOLID, Meaning.PLATFORM)
WHEN_MOVING = {Meaning.SPIKES: Meaning.MOVING_HAZARD} | dict.fromkeys(
    FLOOR_MEANINGS, Meaning.MOVING_PLATFORM
)
GROUND_MEANINGS = (*FLOOR_MEANINGS, Meaning.BRICK, Meaning.SLOPE)
ENEMIES = frozenset((Meaning.WALKER, Meaning.SPIKY_WALKER, Meaning.WINGED, Meaning.SPIKY_WINGED))


class Section(StrEnum):
    """The sections of a mapping file: the kinds of source item that can be given a meaning."""

    LAYERS = "layers"
    VALUES = "values"
    CLASSES = "classes"
    OBJECTS = "objects"
    TILES = "tiles"
    LETTERS = "letters"

    @property
    def choices(self) -> tuple[Meaning, ...]:
        excluded = {Meaning.AS_LAYER if self is Section.LAYERS else Meaning.IGNORE}
        if self is Section.LETTERS:
            excluded.add(Meaning.AS_LAYER)
        if self not in (Section.LAYERS, Section.OBJECTS):
            excluded.add(Meaning.PORTAL)
        return tuple(meaning for meaning in Meaning if meaning not in excluded)


class MappingKey(NamedTuple):
    """Names a source item whose meaning the designer can set. It survives edits of the source."""

    section: Section
    name: str
