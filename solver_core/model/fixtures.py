"""Entities that stay in one place."""

from dataclasses import dataclass

from solver_core.errors import InvalidValueError
from solver_core.model import limits
from solver_core.model.entity import AT, Entity
from solver_core.model.fields import Field
from solver_core.model.grid import Cell
from solver_core.model.tiles import KEYS, TILES, Tile


@dataclass(frozen=True)
class Portal(Entity):
    """Leads one way, from `at` to `to`."""

    KEY, NOUN, LIMIT = "portals", "a portal", limits.MAX_PORTALS
    FIELDS = (
        AT,
        Field("to", "Exit", "Where the body's bottom left cell comes out"),
        Field("touch", "Touch", "Works on contact. Otherwise it is a doorway, entered with up"),
    )
    POINTS = ("at", "to")
    RIGID = False

    to: Cell
    touch: bool = False


@dataclass(frozen=True)
class Spring(Entity):
    """How high the spring tile at `at` throws. On any other tile it has no effect."""

    KEY, NOUN, LIMIT = "springs", "a spring", limits.MAX_CELLS
    FIELDS = (
        AT,
        Field(
            "height",
            "Height",
            "The rows that it throws",
            (1, limits.MAX_SPRING_HEIGHT),
            always_written=True,
        ),
    )
    TILE = Tile.SPRING

    height: int = 8
    """The default is also the height of a spring tile that has no entry."""


@dataclass(frozen=True)
class Checkpoint(Entity):
    """Ends one leg of a level and begins the next."""

    KEY, NOUN, LIMIT = "checkpoints", "a checkpoint", limits.MAX_CHECKPOINTS
    FIELDS = (AT, Field("keys", "Keys", "The letters of the keys that the player holds there"))
    IN_PLAY_ORDER = True

    keys: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not set(self.keys) <= set(KEYS):
            raise InvalidValueError(
                f"keys is {self.keys!r:.40}; it may hold only the letters {', '.join(KEYS)}"
            )

    @property
    def key_bits(self) -> int:
        """`keys` as a sum of `TileKind.key`."""
        return sum(TILES[key].key for key in KEYS if key in self.keys)
