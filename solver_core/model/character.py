"""A playable character: a name and the traits that decide how it moves."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from solver_core.errors import InvalidValueError
from solver_core.model.fields import Field, check_fields


class Trait(Field):
    """A field of `Character` that affects movement. A switch has no `bounds`."""


TRAITS = (
    Trait("height", "Height", "Body cells: the feet and those above them", (1, 2)),
    Trait("speed", "Speed", "Tiles a second. It matters only against enemies", (1, 30)),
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
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Keys of the pack file that this version does not know."""

    def __post_init__(self) -> None:
        if not self.id:
            raise InvalidValueError("id must not be empty")
        check_fields(self, TRAITS)

    @property
    def label(self) -> str:
        return self.name or self.id

    @property
    def traits(self) -> tuple[int, ...]:
        """The values of `TRAITS`. Characters that share them get the same figures."""
        return tuple(int(getattr(self, trait.key)) for trait in TRAITS)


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
