"""What a designer can ask of the tuner, and how a result is scored. It imports no numba."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from statistics import fmean

from solver_core.design.target import TOLERANCE, DifficultyTarget
from solver_core.errors import InvalidValueError
from solver_core.model import Pack
from solver_core.model.editing.packs import position_of

STEP = 0.12
"""How far "easier" and "harder" move a level, where there is room."""
_COST_OF_AN_EDIT = 0.02
_DRIFT = 0.05
"""How far the mean may move while the characters are evened out."""
EVEN = 0.05
"""A gap that is not worth another edit."""


class TuningMode(Enum):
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
