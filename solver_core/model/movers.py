"""Entities that follow a route for ever."""

from dataclasses import dataclass
from functools import cached_property

from solver_core.errors import InvalidValueError
from solver_core.model import limits
from solver_core.model.entity import AT, Entity
from solver_core.model.fields import Field
from solver_core.model.grid import Cell, line_cell, line_length


@dataclass(frozen=True)
class Mover(Entity):
    """Goes from `at` to `to` and back, at `speed` steps a second."""

    POINTS = ("at", "to")

    to: Cell
    speed: int = 2

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.at[0] != self.to[0] and self.at[1] != self.to[1]:
            raise InvalidValueError(
                f"to {list(self.to)} must share a row or a column with at {list(self.at)}"
            )

    @property
    def span(self) -> int:
        """The steps from one end of the route to the other."""
        return line_length(self.at, self.to)

    @cached_property
    def cycle(self) -> tuple[Cell | None, ...]:
        """Its position after each step, repeating for ever. None means that it is absent."""
        way = [line_cell(self.at, self.to, step) for step in range(self.span + 1)]
        return (*way, *way[-2:0:-1])

    def position(self, steps: float) -> tuple[float, float]:
        """Where it is after `steps` steps; a fraction lies between two cells."""
        if not self.span:
            return self.at
        out = self.span - abs(steps % (2 * self.span) - self.span)
        (x, y), (to_x, to_y) = self.at, self.to
        return x + (to_x - x) // self.span * out, y + (to_y - y) // self.span * out


@dataclass(frozen=True)
class Enemy(Mover):
    """Patrols from `at` to `to`, in the same row or column, and harms on touch."""

    KEY, NOUN, LIMIT = "enemies", "an enemy", limits.MAX_ENEMIES
    FIELDS = (
        AT,
        Field("to", "End", "The end of its route. The same as `at`, if absent", default_from="at"),
        Field("speed", "Speed", "Steps a second", (0, limits.MAX_ENEMY_SPEED), always_written=True),
        Field("spiky", "Spiky", "Cannot be stomped", always_written=True),
    )

    spiky: bool = False
