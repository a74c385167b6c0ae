"""The true jump, in continuous space and time."""

from dataclasses import dataclass
from math import floor, inf, sqrt

from solver_core.model import Physics

MARGIN = 0.25
"""A jump that works or fails by less than this many tiles is marginal."""
DEEPEST_LEDGE = -12
"""Reach is reported for ledges from the top of the jump down to this height."""
_OUTLINE_STEPS = 60


def whole(tiles: float) -> int:
    """Rounded down, except that 2.9999999999 from floating point is 3."""
    return floor(tiles + 1e-9)


@dataclass(frozen=True, slots=True)
class Trajectory:
    """A running jump in tiles and ticks, so that a time is also a distance. Heights go upward."""

    velocity: float
    air_velocity: float
    gravity: float
    fall_gravity: float
    max_fall: float
    coyote: float
    body_width: float

    @classmethod
    def of(cls, physics: Physics) -> "Trajectory":
        velocity, gravity = physics.launch
        run, tick = physics.run, physics.tile / physics.run
        return cls(
            velocity=velocity / run,
            air_velocity=(physics.air_jump or velocity) / run,
            gravity=gravity * tick / run,
            fall_gravity=(physics.fall_gravity or gravity) * tick / run,
            max_fall=(physics.max_fall or inf) / run,
            coyote=(physics.coyote or 0) / tick,
            body_width=(physics.body_width or physics.tile) / physics.tile,
        )

    def apex(self, air_jumps: int = 0) -> float:
        return (self.velocity**2 + air_jumps * self.air_velocity**2) / (2 * self.gravity)

    def fall_time(self, depth: float) -> float:
        """From rest."""
        speed = self.fall_speed(depth)
        accelerating = speed / self.fall_gravity
        return accelerating + (depth - speed * accelerating / 2) / self.max_fall

    def fall_speed(self, depth: float) -> float:
        return min(sqrt(2 * self.fall_gravity * depth), self.max_fall)

    def gap(self, ledge: float, air_jumps: int = 0) -> float:
        """The widest gap to a ledge at that height, or at the apex if that is lower.

        The body leaves with its last pixel on one ledge, after all of its coyote time, and lands
        with its first pixel on the other. A fall is slowest at its start, so the longest flight
        shares the way down equally among the jumps.
        """
        falls = air_jumps + 1
        falling = falls * self.fall_time(max(self.apex(air_jumps) - ledge, 0) / falls)
        rising = (self.velocity + air_jumps * self.air_velocity) / self.gravity
        return self.body_width + self.coyote + rising + falling

    def outline(self, air_jumps: int = 0) -> list[tuple[float, float]]:
        """Points on the arc of the body's front corner, down to the deepest ledge.

        With air jumps, no one flight is the longest to every ledge, so it is the limit of them all.
        """
        top, start = self.apex(air_jumps), self.body_width + self.coyote
        shares = [index / _OUTLINE_STEPS for index in range(_OUTLINE_STEPS + 1)]
        rising = self.velocity / self.gravity
        up = [(start + rising * share, top * share * (2 - share)) for share in shares]
        ledges = [top - (top - DEEPEST_LEDGE) * share**2 for share in shares]
        down = [(self.gap(ledge, air_jumps), ledge) for ledge in ledges]
        return down if air_jumps else up + down
