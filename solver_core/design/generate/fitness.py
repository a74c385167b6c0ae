"""Measures a genome with the engine, and ranks it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import tanh
from typing import NamedTuple

from solver_core.design.evaluator import LevelEvaluator
from solver_core.design.generate.building import Genome, build
from solver_core.design.generate.layout import Layout, shape_of
from solver_core.design.generate.settings import GeneratorSettings
from solver_core.design.target import SCREEN_CELLS, DifficultyTarget
from solver_core.errors import TooLargeError
from solver_core.model import Level, Tile
from solver_core.runtime.job import Job


@dataclass(frozen=True, slots=True)
class Candidate:
    genome: Genome
    level: Level
    difficulties: tuple[float, ...]
    is_valid: bool
    """It is known that every character can win, and that none can get stuck."""
    shape: int = 0
    bonus: float = 0.0
    """The weighted strength and choke scores."""


class Rank(NamedTuple):
    """Lower is better. Fields are compared in order."""

    over_ceiling: float
    shortfall: float
    similarity: float
    """How far its overlap with another level exceeds the limit."""
    rest: float
    """The gap between characters, the distance from the target, and style penalty less bonus."""

    def weighted(self, urgency: float) -> float:
        """A weighted sum of the fields, so that a near miss can still be chosen as a parent."""
        return urgency * (5 * self.over_ceiling + self.shortfall) + 2 * self.similarity + self.rest


def rank(
    settings: GeneratorSettings,
    target: DifficultyTarget,
    difficulties: Sequence[float],
    similarity: float,
    penalty: float,
) -> Rank:
    rest = settings.gap_weight * target.gap(difficulties) + target.miss(difficulties) + penalty
    return Rank(target.over_ceiling(difficulties), target.shortfall(difficulties), similarity, rest)


def evaluate(
    settings: GeneratorSettings,
    layout: Layout,
    genome: Genome,
    job: Job,
    could_survive: Callable[[Sequence[float]], bool] = lambda difficulties: True,
) -> Candidate:
    """Runs the cheapest checks first, and stops at the first that fails."""
    level = build(layout, genome)
    evaluator = LevelEvaluator(level, settings.characters, job)
    ids = evaluator.ids
    try:
        all_can_win = all(map(evaluator.can_win, ids))
    except TooLargeError:  # Keys and hearts can push one candidate over the limit.
        all_can_win = False
    if not all_can_win:
        return Candidate(genome, level, (1.0,) * len(ids), is_valid=False)
    chances = evaluator.chances(settings.slip)
    difficulties = tuple(1 - chance for chance in chances)
    if not all(chances) or not could_survive(difficulties) or any(map(evaluator.traps, ids)):
        return Candidate(genome, level, difficulties, is_valid=False)
    if lost := evaluator.out_of_reach(level.find(Tile.COIN)):
        level = level.with_tiles(dict.fromkeys(lost, Tile.EMPTY))
    bonus = _bonus(settings, evaluator)
    return Candidate(genome, level, difficulties, True, shape_of(level), bonus)


def _bonus(settings: GeneratorSettings, evaluator: LevelEvaluator) -> float:
    """Both scores grow with the level, so tanh keeps each below a difficulty gap of 0.5."""
    screens = settings.width * settings.height / SCREEN_CELLS
    strength = evaluator.strength(settings.slip) / (30 * screens) if settings.strength_weight else 0
    choke = evaluator.choke() / (3 * screens) if settings.choke_weight else 0
    return (settings.strength_weight * tanh(strength) + settings.choke_weight * tanh(choke)) / 2
