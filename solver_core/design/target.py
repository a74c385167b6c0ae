"""What a level's difficulties should be, and how far given ones are from that."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from solver_core.errors import InvalidValueError
from solver_core.model.limits import require_range

TOLERANCE = 0.03
"""How near its target a level must be, unless the designer says otherwise."""
CEILING = 0.95
"""No character should find a level harder than this, unless its target is."""
SCREEN_CELLS = 60 * 14
"""The size of a typical level. Limits and scores are scaled from it."""
Risks = NDArray[np.float64]
"""By character: −ln(clear chance). Unlike difficulties, those of a level's parts roughly add up."""


@dataclass(frozen=True, slots=True)
class DifficultyTarget:
    """The methods take one difficulty for each entry of `wanted`, in the same order."""

    wanted: tuple[float, ...]
    """By character."""
    tolerance: float = TOLERANCE
    own: tuple[int, ...] = ()
    """The positions of the characters that must meet their own targets, as well as the mean."""

    def __post_init__(self) -> None:
        if not self.wanted:
            raise InvalidValueError("the level is meant for no character")
        for each in self.wanted:
            require_range("a target", each, 0, 1)
        require_range("tolerance", self.tolerance, 0, 1)

    @classmethod
    def of(
        cls,
        target: float,
        character_ids: Sequence[str],
        offsets: Mapping[str, float],
        tolerance: float = TOLERANCE,
    ) -> "DifficultyTarget":
        require_range("a target", target, 0, 1)
        shifted = (target + offsets.get(id_, 0.0) for id_ in character_ids)
        own = tuple(index for index, id_ in enumerate(character_ids) if offsets.get(id_))
        return cls(tuple(min(max(each, 0.0), 1.0) for each in shifted), tolerance, own)

    @property
    def mean(self) -> float:
        return fmean(self.wanted)

    def errors(self, difficulties: Sequence[float]) -> list[float]:
        return [got - wanted for got, wanted in zip(difficulties, self.wanted, strict=True)]

    def miss(self, difficulties: Sequence[float]) -> float:
        """The largest error: of the mean, or of any character that has its own target."""
        errors = self.errors(difficulties)
        return max([abs(sum(errors)) / len(errors), *(abs(errors[index]) for index in self.own)])

    def shortfall(self, difficulties: Sequence[float]) -> float:
        """How far `miss` exceeds two thirds of the tolerance, so that searches leave a margin."""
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


def risks_of(difficulties: Sequence[float], worst: float = 6.0) -> Risks:
    return np.array([-math.log(max(1 - each, math.exp(-worst))) for each in difficulties])


def difficulties_of(risks: Risks) -> list[float]:
    return [1 - math.exp(-max(risk, 0)) for risk in risks.tolist()]
