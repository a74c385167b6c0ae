"""The goals that a tuning can have, and how a result is scored against one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from solver_core.design.target import DifficultyTarget

STEP = 0.12
"""How far "easier" and "harder" move a level, where there is room."""
_COST_OF_AN_EDIT = 0.02
_DRIFT = 0.05
"""How far the mean may move while the characters are evened out."""
EVEN = 0.05
"""A gap that is not worth another edit."""


@dataclass(frozen=True, slots=True)
class Goal:
    target: DifficultyTarget
    gap_weight: float = 0.12
    widest_gap: float = 1.0
    """The goal is not met while the gap between characters is wider than this."""
    most_edits: int = 16
    """In a level of about one 60×14 screen. A longer one gets more."""
    harder: bool | None = None
    """Set to allow only hardening edits, or only easing ones."""

    def is_met(self, difficulties: Sequence[float]) -> bool:
        return self.target.is_met(difficulties) and self.target.gap(difficulties) <= self.widest_gap

    def cost(self, difficulties: Sequence[float], size: float) -> float:
        """Lower is better: first reach the band, and then change as little as possible."""
        target = self.target
        return (
            10 * target.shortfall(difficulties)
            + 2 * target.over_ceiling(difficulties)
            + 0.3 * target.miss(difficulties)
            + self.gap_weight * target.gap(difficulties)
            + _COST_OF_AN_EDIT * size
        )


def nudged(now: Sequence[float], *, harder: bool) -> Goal:
    """One `STEP` from the current mean, but at most halfway to 0 or 1."""
    mean = fmean(now)
    step = min(STEP, ((1 - mean) if harder else mean) / 2)
    wanted = mean + (step if harder else -step)
    return Goal(DifficultyTarget((wanted,) * len(now), step / 3), most_edits=5, harder=harder)


def evened(now: Mapping[str, float], offsets: Mapping[str, float]) -> Goal:
    """The same mean, with the characters as far apart as their offsets and no further."""
    base = fmean(difficulty - offsets.get(id_, 0) for id_, difficulty in now.items())
    target = DifficultyTarget(DifficultyTarget.of(base, list(now), offsets).wanted, _DRIFT)
    return Goal(target, gap_weight=1, widest_gap=EVEN, most_edits=6)


def matching(wanted: Sequence[float], *, harder: bool) -> Goal:
    """Match each character's wanted difficulty, using only hardening or only easing edits."""
    return Goal(DifficultyTarget(tuple(wanted)), gap_weight=0.5, most_edits=24, harder=harder)
