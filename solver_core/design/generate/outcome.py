"""The generator's results, final or so far."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import NamedTuple, Self

from solver_core.design.generate.mechanics import Hazard, Mechanic
from solver_core.design.generate.settings import GeneratorSettings
from solver_core.design.target import CEILING, DifficultyTarget
from solver_core.model import Level
from solver_core.phrasing import percent, plural

MOST_SHARED = 0.7
"""The most that two levels should overlap: a share of non-empty cells above the bottom two rows."""
SAFE = 0.03
"""The largest share of a character's attempts that a mechanic's first example should end."""
NEGLIGIBLE = 0.005
"""A hazard that ends a smaller share of attempts is nobody's main risk."""


def most_alike(level_count: int) -> int:
    """How many levels may share a main risk: a third, unless there are too few to have thirds."""
    return level_count // 3 or level_count


class Introduction(NamedTuple):
    """How players first come to the mechanic that a level brings in."""

    mechanic: Mechanic
    is_met: bool
    """Every character's shortest win passes it, and one uses it if it is there to be used."""
    danger: float
    """The largest share of a character's attempts that ends there."""

    @property
    def shortfall(self) -> float:
        return max(self.danger - SAFE, 0) + (not self.is_met) / 2


@dataclass(frozen=True, slots=True)
class Experience:
    mechanics: frozenset[Mechanic]
    losses: Mapping[Hazard, float] = field(hash=False)
    """The share of attempts that each hazard ends, averaged over the characters."""
    introduction: Introduction | None

    @property
    def main_risk(self) -> Hazard | None:
        worst = max(self.losses, key=self.losses.__getitem__)
        return worst if self.losses[worst] >= NEGLIGIBLE else None


@dataclass(frozen=True, slots=True)
class Generated:
    """A level that every character can beat and that has no traps, with its measured figures."""

    level: Level
    target: DifficultyTarget
    difficulties: tuple[float, ...]
    """In the order of the settings' characters."""
    shared: float
    """Its largest overlap with another level, measured as for `MOST_SHARED`."""
    experience: Experience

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
    settings: GeneratorSettings
    known: frozenset[Mechanic]
    """The mechanics of the levels that are played before these."""
    levels: tuple[Generated, ...]
    evaluations: int
    """How many candidates were measured."""

    def only(self, indexes: Iterable[int]) -> Self:
        return replace(self, levels=tuple(self.levels[index] for index in indexes))

    @property
    def new_mechanics(self) -> list[tuple[Mechanic, ...]]:
        """By level: those that no level before it has."""
        seen, found = self.known, []
        for each in self.levels:
            new = each.experience.mechanics - seen
            found.append(tuple(mechanic for mechanic in Mechanic if mechanic in new))
            seen |= new
        return found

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
