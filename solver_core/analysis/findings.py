"""The results of analysing a character on a level, as plain data. Grids are by row and column."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.analysis.search import Branch, RecordedSearch
from solver_core.model import Cell, Level, Rect

Mask = NDArray[np.bool_]
Heat = NDArray[np.float64]

WIDEST_CHOKE = 3


def is_tall(level: Level) -> bool:
    """Whether the level is read by row instead of by column."""
    return level.height > level.width


@dataclass(frozen=True, slots=True, eq=False)
class Reach:
    """The cells that some play reaches within the budget, given the movers' timing."""

    cells: Mask
    """Touched by the body, not counting moves in which spikes or an enemy kill it."""
    standing: Mask


class Obstacle(StrEnum):
    GAP = "gap"
    WALL = "wall"
    HEIGHT = "height"
    LOW_ROOF = "low_roof"
    SPIKES = "spikes"
    WATER = "water"
    NARROW = "narrow"
    LIFT = "lift"
    PORTAL = "portal"
    DOOR = "door"
    ABILITY = "ability"
    ENEMY = "enemy"
    BUDGET = "budget"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Blockage:
    """Why a character cannot win. The cause is exact; the obstacle is guessed from nearby tiles."""

    place: Cell
    """The standing place nearest the goal."""
    obstacle: Obstacle
    area: Rect
    """The cells of what is in the way."""
    where: str
    """Such as "can't get past column 41"."""
    why: str
    """Such as "gap of 6; Tank clears 4"."""
    enough_moves: int | None = None
    """For `BUDGET`: a value of `Level.moves` that is enough. None is the automatic budget."""
    note: str = ""
    """A sentence on why the cause may mislead."""

    @property
    def text(self) -> str:
        return f"{self.where}: {self.why}"


@dataclass(frozen=True, slots=True)
class Trap:
    """Neighbouring places where a character can come to stand with no way left to win."""

    cells: tuple[Cell, ...]
    area: Rect
    always: bool
    """False if it can also stand in each of them with a way to win, given a pick-up or a lift."""


class Losses(NamedTuple):
    """Shares of all attempts. They add up to 1."""

    pits: float
    spikes: float
    enemies: float
    time: float
    cleared: float


@dataclass(frozen=True, slots=True, eq=False)
class Flow:
    """Where the players of one skill go, and where they lose."""

    pits: Heat
    """The share of all attempts that ends in each cell. Pits are in the bottom row."""
    spikes: Heat
    enemies: Heat
    timed_out: float
    cleared: float
    traffic: Heat
    """The expected visits of a player who goes on to win. All zero if none does."""
    leg_chances: tuple[float, ...] = ()
    """Each leg's clear chance, where checkpoints are in force."""

    @property
    def danger(self) -> Heat:
        return self.pits + self.spikes + self.enemies

    @property
    def losses(self) -> Losses:
        pits, spikes, enemies = (
            float(each.sum()) for each in (self.pits, self.spikes, self.enemies)
        )
        return Losses(pits, spikes, enemies, self.timed_out, self.cleared)


@dataclass(frozen=True, slots=True)
class Choke:
    """A column, or a row of a tall level, that every win enters, all within a few places."""

    line: int
    cells: tuple[Cell, ...]

    @property
    def strength(self) -> float:
        """1 for a single place, down to 1/3 for three."""
        return (WIDEST_CHOKE + 1 - len(self.cells)) / WIDEST_CHOKE


class Score(NamedTuple):
    against: float
    in_favour: float

    @property
    def net(self) -> float:
        return self.against - self.in_favour


@dataclass(frozen=True, slots=True)
class Hardness:
    losses: Losses | None
    """None with no way to win: the modelled player then moves at random, which says nothing."""
    take_offs: int | None
    strength: Score
    choke: Score


@dataclass(frozen=True, slots=True, eq=False)
class Jumps:
    """What a character can do in one flight from a standing place, with no keys or movers."""

    origin: Cell
    arcs: list[list[Cell]]
    """The place after each tick, for each length of press and then with every ability used."""
    cells: Mask
    landings: Mask


@dataclass(frozen=True, slots=True)
class Floor:
    """A node of the route tree: a run of floor with the keys held there, the start, or a goal."""

    area: Rect
    keys: str = ""
    is_goal: bool = False
    leads_to_goal: bool = True
    """False if no play from here can win, whatever the movers' timing."""


@dataclass(frozen=True, slots=True, eq=False)
class RouteTree:
    search: RecordedSearch[Floor]
    branches: list[Branch[Floor]]
    flights: Mapping[Floor, list[Cell]]
    """For each floor but the root: the flight, climb or ride that led the search to it."""
    dead_ends: frozenset[Floor] = frozenset()
    """The floors that can be left only by going back."""
