"""What a designer can ask of the tuner, and how a result is scored. It imports no numba."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from statistics import fmean

from solver_core.design.target import TOLERANCE, DifficultyTarget
from solver_core.errors import InvalidValueError
from solver_core.model import Pack
from solver_core.model.editing.packs import position_of

STEP = 0.12
"""How far "easier" and "harder" move a level, where there is room."""
_COST_OF_AN_EDIT = 0.02
_COST_OF_LEAVING_THE_PEAK = 0.15
_NOTICEABLE, _LEAST_NOTICEABLE, _LEAST_STEP = 0.01, 0.001, 0.005
_DRIFT = 0.05
"""How far the mean may move while the characters are evened out."""
EVEN = 0.05
"""A gap that is not worth another edit."""


class TuningMode(StrEnum):
    EASIER = auto()
    HARDER = auto()
    EVEN = auto()


def to_difficulty(
    pack: Pack, level_id: str, target: float, tolerance: float = TOLERANCE
) -> DifficultyTarget:
    """For the mean over the characters that the level is meant for."""
    return DifficultyTarget.of(target, _meant_for(pack, level_id), {}, tolerance)


def to_the_curve(pack: Pack, level_id: str) -> DifficultyTarget:
    """A variant gets the target of the level that it stands in for."""
    if pack.target is None:
        raise InvalidValueError("the pack has no target curve")
    target = pack.target.targets(len(pack.levels))[position_of(pack, level_id)]
    return DifficultyTarget.of(
        target, _meant_for(pack, level_id), pack.target.offsets, pack.target.tolerance
    )


def _meant_for(pack: Pack, level_id: str) -> list[str]:
    level = pack.level(level_id)
    return [each.id for each in pack.characters if level.is_meant_for(each.id)]


@dataclass(frozen=True, slots=True)
class Goal:
    target: DifficultyTarget
    gap_weight: float = 0.12
    widest_gap: float = 1.0
    """The goal is not met while the gap between characters is wider than this."""
    fair_gap: float = 1.0
    """A wider gap still meets the goal, but is worth several edits to avoid."""
    most_edits: int = 16
    """In a level of about one 60×14 screen. A longer one gets more."""
    harder: bool | None = None
    """Set to allow only hardening edits, or only easing ones."""
    goes_for_peak: bool = False
    """Prefer edits where most plays are lost, and add no footing off the winners' way."""

    @property
    def evens_out(self) -> bool:
        return self.widest_gap < 1

    @property
    def is_by_character(self) -> bool:
        """Whether it asks for more than a mean."""
        return self.evens_out or bool(self.target.own)

    @property
    def noticeable(self) -> float:
        """A smaller change of difficulty counts as none: a point, or less in a narrow band."""
        return min(max(self.target.tolerance / 3, _LEAST_NOTICEABLE), _NOTICEABLE)

    def is_met(self, difficulties: Sequence[float]) -> bool:
        return self.target.is_met(difficulties) and self.target.gap(difficulties) <= self.widest_gap

    def is_backward(self, before: Sequence[float], after: Sequence[float]) -> bool:
        """Whether a change goes against the direction, as some that sound easier do."""
        return self.harder is not None and self.harder != (sum(after) > sum(before))

    def cost(
        self, difficulties: Sequence[float], size: float = 0, *, at_peak: bool = True
    ) -> float:
        """Lower is better: first reach the band, and then change as little as possible."""
        return (
            10 * self.target.shortfall(difficulties)
            + 0.3 * self.target.miss(difficulties)
            + _COST_OF_LEAVING_THE_PEAK * (self.goes_for_peak and not at_peak)
            + self.side_cost(difficulties, size)
        )

    def side_cost(self, difficulties: Sequence[float], size: float) -> float:
        """The part of `cost` that is not about the distance from the target."""
        gap = self.target.gap(difficulties)
        return (
            2 * self.target.over_ceiling(difficulties)
            + self.gap_weight * gap
            + max(gap - self.fair_gap, 0)
            + _COST_OF_AN_EDIT * size
        )


def nudged(now: Sequence[float], *, harder: bool) -> Goal | None:
    """One `STEP` from the mean, but at most halfway to 0 or 1. None if there is no room."""
    mean = fmean(now)
    step = min(STEP, ((1 - mean) if harder else mean) / 2)
    if step < _LEAST_STEP:
        return None
    target = DifficultyTarget((mean + (step if harder else -step),) * len(now), step / 3)
    return Goal(target, most_edits=5, harder=harder, goes_for_peak=not harder)


def evened(now: Mapping[str, float], offsets: Mapping[str, float]) -> Goal:
    """The same mean, with the characters as far apart as their offsets and no further."""
    base = fmean(difficulty - offsets.get(id_, 0) for id_, difficulty in now.items())
    # A level that nobody loses is even too, but it is no longer the designer's level.
    mean = fmean(now.values())
    drift = max(min(_DRIFT, mean / 2, (1 - mean) / 2), _NOTICEABLE)
    target = DifficultyTarget(DifficultyTarget.of(base, list(now), offsets).wanted, drift)
    return Goal(target, gap_weight=1, widest_gap=EVEN, most_edits=6)


def matching(wanted: Sequence[float], *, harder: bool) -> Goal:
    """Match each character's wanted difficulty, using only hardening or only easing edits."""
    return Goal(DifficultyTarget(tuple(wanted)), gap_weight=0.5, most_edits=24, harder=harder)
