"""A playable character: a name and the traits that decide how it moves."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from solver_core.errors import InvalidValueError
from solver_core.model.fields import Field, check_fields
from solver_core.model.physics import MAX_BODY_HEIGHT, MAX_BODY_WIDTH, Physics


class Trait(Field):
    """A field of `Character` that affects movement. A switch has no `bounds`."""

    @property
    def is_arc(self) -> bool:
        """An arc is a tuple of the rows moved on each tick, or None."""
        return self.length is not None


Arc = tuple[int, ...]
MAX_ARC_ROWS, MAX_ARC_TICKS, MAX_SPEED = 16, 64, 60
_ARC_ROWS, _ARC_TICKS = (0, MAX_ARC_ROWS), (1, MAX_ARC_TICKS)


TRAITS = (
    Trait("height", "Height", "Rows of the body", (1, MAX_BODY_HEIGHT)),
    Trait(
        "speed",
        "Speed",
        "Tiles a second. It matters only against enemies and lifts",
        (1, MAX_SPEED),
    ),
    Trait("jump_height", "Jump height", "The highest wall that one jump gets onto", (0, 12)),
    Trait("jump_distance", "Jump distance", "The widest level gap that one jump clears", (2, 24)),
    Trait("air_jumps", "Air jumps", "Extra jumps before landing", (0, 3)),
    Trait("wall_jump", "Wall jump", "May jump again while falling beside a solid cell"),
    Trait("dash", "Dash", "The length of one air dash between landings", (0, 8)),
    Trait("climb", "Climbs", "Uses ladders"),
    Trait("smash", "Smashes", "Passes through bricks"),
    Trait("stomp", "Stomps", "Bounces unharmed off enemies that are not spiky"),
    Trait("drop_through", "Drops through", "Steps down through platforms"),
    Trait("hearts", "Hearts", "The harm that takes the last heart loses", (1, 5)),
    Trait("forward_only", "Forward only", "Has no left input"),
    Trait("width", "Width", "Columns of the body", (1, MAX_BODY_WIDTH)),
    Trait("late_jump", "Late jump", "Keeps its jump after leaving the ground without one"),
    Trait("swim", "Swims", "Swims in water, which harms anyone else"),
    Trait("bounce", "Bounce", "The rows that a stomp throws it", (1, 12)),
    Trait("rise", "Rise", "Rows moved up on each tick of a jump", _ARC_ROWS, _ARC_TICKS),
    Trait("descent", "Descent", "Rows moved down on each tick of a fall", _ARC_ROWS, _ARC_TICKS),
    Trait("air_rise", "Air rise", "The rise of an air jump, if it differs", _ARC_ROWS, _ARC_TICKS),
)


@dataclass(frozen=True, slots=True)
class Character:
    """A playable character."""

    id: str
    _: KW_ONLY
    name: str = ""
    colour: str | None = None
    """As `#rrggbb`. None leaves the choice to `Pack.colour_of`."""
    height: int = 1
    speed: int = 8
    jump_height: int = 4
    jump_distance: int = 8
    air_jumps: int = 0
    wall_jump: bool = False
    dash: int = 0
    climb: bool = True
    smash: bool = False
    stomp: bool = False
    drop_through: bool = False
    hearts: int = 1
    forward_only: bool = False
    width: int = 1
    late_jump: bool = False
    swim: bool = True
    bounce: int = 2
    rise: Arc | None = None
    descent: Arc | None = None
    """With it, `jump_height` and `jump_distance` have no effect. Its last entry repeats."""
    air_rise: Arc | None = None
    physics: Physics | None = None
    """The numbers that it was fitted to, kept for editing. Only the traits decide how it moves."""
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Keys of the pack file that this version does not know."""

    def __post_init__(self) -> None:
        if not self.id:
            raise InvalidValueError("id must not be empty")
        check_fields(self, TRAITS)
        if self.rise and not self.descent:
            raise InvalidValueError("rise needs descent as well")
        if self.descent and not self.descent[-1]:
            raise InvalidValueError("descent must not end in 0, because its last entry repeats")

    @property
    def label(self) -> str:
        return self.name or self.id

    @property
    def traits(self) -> tuple[int | Arc | None, ...]:
        """The values of `TRAITS`. Characters that share them get the same figures."""
        return tuple(getattr(self, trait.key) for trait in TRAITS)


def states_per_cell(character: Character) -> int:
    """A rough figure, for planning work."""
    return 2 * (character.air_jumps + 1) * (2 if character.dash else 1) * character.hearts


TANK = Character("tank", name="Tank", speed=5, jump_height=2, jump_distance=4, hearts=3, smash=True)
RUNNER = Character("runner", name="Runner", speed=12, jump_distance=9, stomp=True)
AGILE = Character(
    "agile",
    name="Agile",
    speed=14,
    jump_height=3,
    jump_distance=6,
    air_jumps=1,
    dash=3,
    wall_jump=True,
)
STARTER_CHARACTERS = (TANK, RUNNER, AGILE)
