"""What analysis says about a level."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from statistics import fmean

SMALLEST_CHANCE = 1e-308
"""About the least that a float holds. As a clear chance, it stands for any below it."""


class Status(StrEnum):
    OK = "ok"
    UNBEATABLE = "unbeatable"
    INCOMPLETE = "incomplete"
    TOO_LARGE = "too_large"


class Cause(StrEnum):
    """Why no play wins."""

    TERRAIN = "terrain"
    MOVES = "moves"
    ENEMIES = "enemies"


@dataclass(frozen=True, slots=True, kw_only=True)
class LegResult:
    """One character's figures between two checkpoints, or between one and the start or goal."""

    moves: int
    """The leg's budget."""
    fewest_moves: int
    clear: Mapping[float, float] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """One character's figures on one level. A figure that was not computed is None or absent."""

    status: Status
    cause: Cause | None = None
    detail: str = ""
    """A sentence on what an incomplete level lacks, or on how to shrink one that is too large."""
    fewest_moves: int | None = None
    clear: Mapping[float, float] = field(default_factory=dict, hash=False)
    """The clear chance, by slip. At least `SMALLEST_CHANCE` if there is a way to win."""
    winning: int | None = None
    total: int | None = None
    log_winning: float | None = None
    """log₁₀ of `winning`, or -inf for none. Known sooner than the exact count."""
    log_total: float | None = None
    legs: tuple[LegResult, ...] = ()
    """Empty unless checkpoints are in force."""
    failed_leg: int | None = None
    """The index of the first leg with no win, which puts a level's checkpoints out of force."""

    def with_chances(self, slip: float, chances: Sequence[float]) -> "Result":
        """Add the clear chance at a slip, from that of each leg or else of the whole level."""
        legs = tuple(
            replace(leg, clear={**leg.clear, slip: chance})
            for leg, chance in zip(self.legs, chances, strict=False)
        )
        chance = min(chances)
        if legs and chance:
            chance = 1 / (1 + sum(1 / each - 1 for each in chances))
        return replace(self, legs=legs, clear={**self.clear, slip: chance})

    def __post_init__(self) -> None:
        if self.fewest_moves and min(self.clear.values(), default=1) < SMALLEST_CHANCE:
            clear = {slip: max(chance, SMALLEST_CHANCE) for slip, chance in self.clear.items()}
            object.__setattr__(self, "clear", clear)

    def clear_is_bound(self, slip: float) -> bool:
        """Whether the clear chance is known only to be above 0 and under `SMALLEST_CHANCE`."""
        return self.clear.get(slip) == SMALLEST_CHANCE

    def difficulty(self, slip: float) -> float | None:
        chance = self.clear.get(slip)
        return None if chance is None else 1 - chance

    def attempts(self, slip: float) -> float | None:
        """The expected number of attempts until the first clear."""
        chance = self.clear.get(slip)
        if chance is None:
            return None
        return 1 / chance if chance else math.inf

    @property
    def path_bits(self) -> float | None:
        """Path difficulty in bits: −log₂(winning / total)."""
        if self.log_winning is None or self.log_total is None:
            return None
        if self.log_winning == -math.inf:
            return math.inf
        return (self.log_total - self.log_winning) * math.log2(10)


@dataclass(frozen=True, slots=True, kw_only=True)
class LevelAnalysis:
    """The figures of one level, by character id."""

    level_id: str
    moves: int
    """The budget that was used."""
    meant_for: tuple[str, ...]
    results: Mapping[str, Result] = field(hash=False)

    def difficulties(self, slip: float) -> list[float] | None:
        """Of the characters that the level is meant for, or None unless all are known."""
        found = [
            self.results[id_].difficulty(slip) if id_ in self.results else None
            for id_ in self.meant_for
        ]
        known = [difficulty for difficulty in found if difficulty is not None]
        return known if known and len(known) == len(found) else None

    def difficulty(self, slip: float) -> float | None:
        """The level's one number: the mean, with 1 for a character that cannot win."""
        known = self.difficulties(slip)
        return fmean(known) if known else None

    def gap(self, slip: float) -> float | None:
        """How far apart the hardest and the easiest character's difficulties are."""
        known = self.difficulties(slip)
        return max(known) - min(known) if known else None


def digits(count: int) -> str:
    """A count in decimal, however long: `str` refuses more than 4,300 digits."""
    return f"{Decimal(count):f}"
