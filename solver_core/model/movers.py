"""Enemies and lifts: entities that follow a route for ever, ignoring tiles."""

import math
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

from solver_core.errors import InvalidValueError
from solver_core.model import limits
from solver_core.model.entity import AT, Entity
from solver_core.model.fields import Field
from solver_core.model.grid import Cell, line, line_cells, line_length


def _mover_fields(tallest: int, *own: Field) -> tuple[Field, ...]:
    longest, repeats = limits.MAX_DELAY, ("bounce", "loop", "restart")
    return (
        AT,
        Field("via", "Via", "The points on the way to `to`", length=(0, limits.MAX_VIA_POINTS)),
        Field("to", "End", "The end of its route. The same as `at`, if absent", default_from="at"),
        Field("width", "Width", "Columns, rightward", (1, limits.MAX_MOVER_WIDTH)),
        Field("height", "Height", "Rows, upward", (1, tallest)),
        Field("speed", "Speed", "Steps a second", (0, limits.MAX_ENEMY_SPEED), always_written=True),
        *own,
        Field("repeat", "Repeat", "What it does at the end of its route", choices=repeats),
        Field("wait", "Wait", "Extra steps at `at`, and with bounce at `to` too", (0, longest)),
        Field("gone", "Gone", "With restart: the steps for which it is absent", (1, longest)),
        Field("offset", "Offset", "Steps already taken when a play begins", (0, longest)),
    )


class _Stage(NamedTuple):
    """A part of a cycle: `steps` entries, from cell number `first` of the route."""

    steps: int
    first: int | None
    """None while the mover is absent."""
    direction: int = 0


@dataclass(frozen=True)
class Mover(Entity):
    """A cycle can have 280,000 entries, so only `cycle` builds it. The rest works from points."""

    POINTS = ("at", "to")

    to: Cell
    speed: float = 2
    """Steps a second, in tenths. A whole number is held as an int."""
    _: KW_ONLY
    via: tuple[Cell, ...] = ()
    repeat: str = "bounce"
    wait: int = 0
    gone: int = 1
    offset: int = 0
    width: int = 1
    height: int = 1

    def __post_init__(self) -> None:
        if math.isfinite(tenths := self.speed * 10):
            if not math.isclose(tenths, round(tenths)):
                raise InvalidValueError(f"speed is {self.speed}; it must be in tenths, such as 1.5")
            whole, rest = divmod(round(tenths), 10)
            object.__setattr__(self, "speed", round(tenths) / 10 if rest else whole)
        super().__post_init__()

    @property
    def speed_tenths(self) -> int:
        return round(self.speed * 10)

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def named_points(self) -> Iterator[tuple[str, Cell]]:
        """In the order of the route."""
        yield "at", self.at
        yield from ((f"via[{index}]", cell) for index, cell in enumerate(self.via))
        yield "to", self.to

    def mapped(self, move: Callable[[Cell], Cell]) -> Self:
        return replace(self, at=move(self.at), via=tuple(map(move, self.via)), to=move(self.to))

    @property
    def corners(self) -> tuple[Cell, ...]:
        """Its points and, for a loop, `at` again."""
        return (*self.points, self.at) if self.repeat == "loop" else self.points

    @cached_property
    def span(self) -> int:
        """The steps from `at`, through `via`, to `to`."""
        return sum(line_length(a, b) for a, b in pairwise(self.points))

    @cached_property
    def period(self) -> int:
        """The length of `cycle`."""
        return sum(stage.steps for stage in self._stages)

    @cached_property
    def cycle(self) -> tuple[Cell | None, ...]:
        """Its position after each step, repeating for ever, or None while it is absent.

        A play begins at entry `offset`.
        """
        route = [self.at, *(cell for a, b in pairwise(self.corners) for cell in line(a, b)[1:])]
        cycle: list[Cell | None] = []
        for steps, first, direction in self._stages:
            if first is not None and direction:
                cycle += route[first::direction][:steps]
            else:
                cycle += [None if first is None else route[first]] * steps
        return tuple(cycle)

    def cell_after(self, steps: int) -> Cell | None:
        """Its position `steps` steps into a play, or None if it is absent then."""
        entry = (self.offset + steps) % self.period
        for length, first, direction in self._stages:
            if entry < length:
                return None if first is None else self._route_cell(first + direction * entry)
            entry -= length
        raise AssertionError("the stages add up to the period")

    def position(self, steps: float) -> tuple[float, float] | None:
        """As `cell_after`, for drawing: a fraction of a step lies between two cells."""
        whole, fraction = divmod(steps, 1)
        here = self.cell_after(int(whole))
        if here is None or not fraction:
            return here
        (x, y), (next_x, next_y) = here, self.cell_after(int(whole) + 1) or here
        return x + (next_x - x) * fraction, y + (next_y - y) * fraction

    @cached_property
    def _stages(self) -> tuple[_Stage, ...]:
        span, waiting = self.span, _Stage(self.wait, 0)
        if self.repeat == "loop":
            return waiting, _Stage(max(span + line_length(self.to, self.at), 1), 0, 1)
        outward = _Stage(span + 1, 0, 1)
        if self.repeat == "restart":
            return waiting, outward, _Stage(self.gone, None)
        return waiting, outward, _Stage(self.wait, span), _Stage(max(span - 1, 0), span - 1, -1)

    def _route_cell(self, number: int) -> Cell:
        for start, end in pairwise(self.corners):
            if number < (length := line_length(start, end)):
                return line_cells(start, end, [number])[0]
            number -= length
        return self.corners[-1]


@dataclass(frozen=True)
class Enemy(Mover):
    """Follows a route for ever, and harms on touch."""

    KEY, NOUN, LIMIT = "enemies", "an enemy", limits.MAX_ENEMIES
    FIELDS = _mover_fields(
        limits.MAX_MOVER_HEIGHT, Field("spiky", "Spiky", "Cannot be stomped", always_written=True)
    )

    spiky: bool = False


@dataclass(frozen=True)
class Lift(Mover):
    """A platform, one cell high, that follows a route for ever and carries its riders."""

    KEY, NOUN, LIMIT = "lifts", "a lift", limits.MAX_LIFTS
    FIELDS = _mover_fields(1)
