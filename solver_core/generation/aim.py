"""What a level's difficulties should be, and how far given ones are from that."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

TOLERANCE = 0.03
"""How near its target a level must be, unless the designer says otherwise."""
CEILING = 0.95
"""No character should find a level harder than this, unless its target is."""


@dataclass(frozen=True, slots=True)
class Aim:
    """The methods take one difficulty for each entry of `wanted`, in the same order."""

    wanted: tuple[float, ...]
    """By character."""
    tolerance: float = TOLERANCE

    @classmethod
    def of(
        cls,
        target: float,
        character_ids: Iterable[str],
        offsets: Mapping[str, float],
        tolerance: float = TOLERANCE,
    ) -> "Aim":
        shifted = (target + offsets.get(id_, 0.0) for id_ in character_ids)
        return cls(tuple(min(max(each, 0.0), 1.0) for each in shifted), tolerance)

    @property
    def target(self) -> float:
        return fmean(self.wanted)

    @property
    def is_per_character(self) -> bool:
        return min(self.wanted) < max(self.wanted)

    def errors(self, difficulties: Sequence[float]) -> list[float]:
        return [got - wanted for got, wanted in zip(difficulties, self.wanted, strict=True)]

    def miss(self, difficulties: Sequence[float]) -> float:
        """The mean's distance. A character with a target of its own may be twice as far off."""
        errors = self.errors(difficulties)
        distance = abs(sum(errors)) / len(errors)
        return max(distance, max(map(abs, errors)) / 2) if self.is_per_character else distance

    def shortfall(self, difficulties: Sequence[float]) -> float:
        """The part of `miss` that a search should mend first. It leaves a margin in the band."""
        return max(self.miss(difficulties) - self.tolerance * 2 / 3, 0.0)

    def gap(self, difficulties: Sequence[float]) -> float:
        """How far apart the characters are, beyond what was asked for."""
        errors = self.errors(difficulties)
        return max(errors) - min(errors)

    def over_ceiling(self, difficulties: Sequence[float]) -> float:
        pairs = zip(difficulties, self.wanted, strict=True)
        return sum(got - CEILING for got, wanted in pairs if wanted < CEILING < got)

    def is_met(self, difficulties: Sequence[float]) -> bool:
        return self.miss(difficulties) <= self.tolerance
