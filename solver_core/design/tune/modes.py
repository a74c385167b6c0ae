"""What a designer can ask of the tuner. It imports no numba, so the window may load it early."""

from enum import Enum, auto

from solver_core.design.target import TOLERANCE, DifficultyTarget
from solver_core.errors import InvalidValueError
from solver_core.model import Pack
from solver_core.model.editing.packs import position_of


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
