"""What a tuning is after. Each function takes the level's difficulties as they stand."""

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
    aim: DifficultyTarget
    gap_weight: float = 0.12
    widest_gap: float = 1.0
    """It is not met with a gap wider than this."""
    most_edits: int = 16
    """In a level of about one 60×14 screen. A longer one gets more."""
    harder: bool | None = None
    """Set to allow only hardening edits, or only easing ones."""

    def is_met(self, difficulties: Sequence[float]) -> bool:
        return self.aim.is_met(difficulties) and self.aim.gap(difficulties) <= self.widest_gap

    def cost(self, difficulties: Sequence[float], size: float) -> float:
        """Lower is better: first reach the band, and then change as little as possible."""
        aim = self.aim
        return (
            10 * aim.shortfall(difficulties)
            + 2 * aim.over_ceiling(difficulties)
            + 0.3 * aim.miss(difficulties)
            + self.gap_weight * aim.gap(difficulties)
            + _COST_OF_AN_EDIT * size
        )


def nudged(now: Sequence[float], *, harder: bool) -> Goal:
    """One step for everyone, or half of the way to an end that is nearer than two steps."""
    mean = fmean(now)
    step = min(STEP, ((1 - mean) if harder else mean) / 2)
    wanted = mean + (step if harder else -step)
    return Goal(DifficultyTarget((wanted,) * len(now), step / 3), most_edits=5, harder=harder)


def evened(now: Mapping[str, float], offsets: Mapping[str, float]) -> Goal:
    """The same mean, with the characters as far apart as their offsets and no further."""
    base = fmean(difficulty - offsets.get(id_, 0) for id_, difficulty in now.items())
    aim = DifficultyTarget(DifficultyTarget.of(base, list(now), offsets).wanted, _DRIFT)
    return Goal(aim, gap_weight=1, widest_gap=EVEN, most_edits=6)


def matching(wanted: Sequence[float], *, harder: bool) -> Goal:
    """These very difficulties, character by character, as far as one kind of edit can get."""
    return Goal(DifficultyTarget(tuple(wanted)), gap_weight=0.5, most_edits=24, harder=harder)
