"""The generator's results, final or so far."""

from dataclasses import dataclass
from statistics import fmean

from solver_core.design.target import CEILING, DifficultyTarget
from solver_core.model import Level
from solver_core.phrasing import percent, plural

MOST_SHARED = 0.7
"""The most that two levels should overlap: a share of non-empty cells above the bottom two rows."""


@dataclass(frozen=True, slots=True)
class Generated:
    """A level that every character can beat and that has no traps, with its measured figures."""

    level: Level
    target: DifficultyTarget
    difficulties: tuple[float, ...]
    """In the order of the settings' characters."""
    shared: float
    """Its largest overlap with another level, measured as for `MOST_SHARED`."""

    @property
    def difficulty(self) -> float:
        return fmean(self.difficulties)

    @property
    def gap(self) -> float:
        return max(self.difficulties) - min(self.difficulties)

    @property
    def missed(self) -> str | None:
        """How it falls short of its target, or None if it does not."""
        error = self.difficulty - self.target.mean
        if abs(error) > self.target.tolerance:
            return "too hard" if error > 0 else "too easy"
        if not self.target.is_met(self.difficulties):
            return "a character is off its own target"
        if self.target.over_ceiling(self.difficulties):
            return f"a character is above {percent(CEILING)}"
        return None


@dataclass(frozen=True, slots=True)
class Generation:
    levels: tuple[Generated, ...]
    evaluations: int
    """How many candidates were measured."""

    @property
    def missed(self) -> tuple[Generated, ...]:
        return tuple(each for each in self.levels if each.missed)

    @property
    def look_alikes(self) -> tuple[Generated, ...]:
        return tuple(each for each in self.levels if each.shared > MOST_SHARED)

    @property
    def mean_gap(self) -> float:
        return fmean(each.gap for each in self.levels)

    @property
    def summary(self) -> str:
        count = len(self.levels)
        return f"{count - len(self.missed):,} of {plural(count, 'level')} on target"
