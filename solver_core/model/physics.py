"""How a character moves in its own game, in the numbers that its designer typed."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt

from solver_core.errors import InvalidValueError
from solver_core.model.fields import Field

MAX_BODY_WIDTH, MAX_BODY_HEIGHT = 4, 6
MAX_JUMP_TILES = 64
_SMALLEST, _LARGEST = 1e-6, 1e9

PHYSICS_FIELDS = (
    Field("tile", "Tile size", "The side of a tile, in pixels"),
    Field("fps", "Frames a second", "With it, every speed and time is per frame, not per second"),
    Field("run", "Run speed", "The top speed sideways"),
    Field("jump", "Jump velocity", "The upward speed at take-off"),
    Field("gravity", "Gravity", "The downward acceleration"),
    Field("jump_height", "Jump height", "How high the feet get, in pixels"),
    Field("time_to_apex", "Time to apex", "The time from take-off to the top of the jump"),
    Field("fall_gravity", "Fall gravity", "The gravity while falling, if it differs"),
    Field("max_fall", "Top fall speed", "The limit on the speed of a fall, if there is one"),
    Field("coyote", "Coyote time", "How long after leaving a ledge a jump still works"),
    Field("air_jump", "Air-jump velocity", "The upward speed that a jump in mid-air gives"),
    Field("body_width", "Body width", "The hitbox's width in pixels. By default, one tile"),
    Field("body_height", "Body height", "The hitbox's height in pixels. By default, one tile"),
)
JUMP_KEYS = ("jump", "gravity", "jump_height", "time_to_apex")
"""Any two of these settle the other two."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Physics:
    """A game's own numbers for a character: pixels and seconds, or pixels and frames with `fps`."""

    tile: float
    fps: float | None = None
    run: float
    jump: float | None = None
    gravity: float | None = None
    jump_height: float | None = None
    time_to_apex: float | None = None
    fall_gravity: float | None = None
    max_fall: float | None = None
    coyote: float | None = None
    air_jump: float | None = None
    body_width: float | None = None
    body_height: float | None = None

    def __post_init__(self) -> None:
        for field in PHYSICS_FIELDS:
            if (value := getattr(self, field.key)) is not None:
                _require_usable(field.key, value)
                # A whole number is saved as it was typed, with no decimal point.
                object.__setattr__(self, field.key, int(value) if value == int(value) else value)
        given = [key for key in JUMP_KEYS if getattr(self, key)]
        if len(given) != 2:
            raise InvalidValueError(
                f"exactly two of {', '.join(JUMP_KEYS)} are needed; "
                f"given: {', '.join(given) or 'none'}"
            )
        velocity, gravity = self.launch
        for subject, pixels, most in (
            ("body_width", self.body_width or 0, MAX_BODY_WIDTH),
            ("body_height", self.body_height or 0, MAX_BODY_HEIGHT),
            ("the apex", velocity**2 / (2 * gravity), MAX_JUMP_TILES),
            (
                "the apex of air_jump",
                (self.air_jump or 0) ** 2 / (2 * gravity),
                MAX_JUMP_TILES,
            ),
        ):
            if pixels > most * self.tile:
                raise InvalidValueError(
                    f"{subject} is {pixels / self.tile:,.6g} tiles, over the limit of {most}; "
                    "check tile and the units"
                )

    @staticmethod
    def reworded(error: InvalidValueError, name_of: Callable[[str], str]) -> str:
        """The message of one of its errors, with a flag or a label in place of each key."""
        keys = "|".join(field.key for field in PHYSICS_FIELDS)
        return re.sub(rf"\b({keys})\b", lambda key: name_of(key[0]), str(error))

    @property
    def launch(self) -> tuple[float, float]:
        """The jump's velocity and the gravity on the way up, whichever two numbers were given."""
        height, time = self.jump_height or 0, self.time_to_apex or 0
        if self.gravity:
            return self.jump or self.gravity * time or sqrt(2 * self.gravity * height), self.gravity
        velocity = self.jump or 2 * height / time
        return velocity, velocity / (time or 2 * height / velocity)


def _require_usable(key: str, value: float) -> None:
    if _SMALLEST <= value <= _LARGEST or (key == "coyote" and value == 0):
        return
    if value < 0:
        wanted = "positive, whichever way the game's axes point"
    else:
        wanted = "above 0" if value == 0 else f"from {_SMALLEST:f} to {_LARGEST:,.0f}"
    raise InvalidValueError(f"{key} is {value:g}; it must be {wanted}")
