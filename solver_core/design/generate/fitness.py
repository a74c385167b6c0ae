"""Measures a genome with the engine, and ranks it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from solver_core.design.evaluator import LevelEvaluator
from solver_core.design.generate.building import Genome, build
from solver_core.design.generate.layout import Layout, shape_of
from solver_core.design.generate.settings import GeneratorSettings
from solver_core.design.target import DifficultyTarget
from solver_core.errors import TooLargeError
from solver_core.model import Level, Tile
from solver_core.runtime.job import Job

_SCREEN_CELLS = 60 * 14


@dataclass(frozen=True, slots=True)
class Candidate:
    genome: Genome
    level: Level
    difficulties: tuple[float, ...]
    is_sound: bool
    """It is known that every character can win, and that none can get stuck."""
    shape: int = 0
    merit: float = 0.0
    """The weighted strength and choke scores."""


class Rank(NamedTuple):
    """Lower is better, and no field outweighs one before it."""

    over_ceiling: float
    shortfall: float
    likeness: float
    """How much more it shares with another level than it may."""
    rest: float
    """The gap between the characters, the distance from the target, dullness and merit."""

    def promise(self, urgency: float) -> float:
        """The fields weighed together, by which a near miss may still make a good parent."""
        return urgency * (5 * self.over_ceiling + self.shortfall) + 2 * self.likeness + self.rest


def rank(
    brief: GeneratorSettings,
    aim: DifficultyTarget,
    difficulties: Sequence[float],
    likeness: float,
    flaws: float,
) -> Rank:
    rest = brief.gap_weight * aim.gap(difficulties) + aim.miss(difficulties) + flaws
    return Rank(aim.over_ceiling(difficulties), aim.shortfall(difficulties), likeness, rest)


def evaluate(
    brief: GeneratorSettings,
    layout: Layout,
    genome: Genome,
    job: Job,
    has_a_chance: Callable[[Sequence[float]], bool] = lambda difficulties: True,
) -> Candidate:
    """The cheapest questions come first, and the first bad answer ends them."""
    level = build(layout, genome)
    trial = LevelEvaluator(level, brief.characters, job)
    try:
        all_can_win = all(map(trial.can_win, trial.ids))
    except TooLargeError:  # Keys and hearts can push one candidate over the limit.
        all_can_win = False
    if not all_can_win:
        return Candidate(genome, level, (1.0,) * len(trial.ids), is_sound=False)
    chances = trial.chances(brief.slip)
    difficulties = tuple(1 - chance for chance in chances)
    if not all(chances) or not has_a_chance(difficulties) or any(map(trial.traps, trial.ids)):
        return Candidate(genome, level, difficulties, is_sound=False)
    if lost := trial.out_of_reach(level.find(Tile.COIN)):
        level = level.with_tiles(dict.fromkeys(lost, Tile.EMPTY))
    return Candidate(genome, level, difficulties, True, shape_of(level), _merit(brief, trial))


def _merit(brief: GeneratorSettings, trial: LevelEvaluator) -> float:
    """Both scores grow with the level, so they are squashed: either is worth under 0.5 of gap."""
    screens, merit = brief.width * brief.height / _SCREEN_CELLS, 0.0
    if brief.strength_weight:
        merit += brief.strength_weight * math.tanh(trial.strength(brief.slip) / (30 * screens))
    if brief.choke_weight:
        merit += brief.choke_weight * math.tanh(trial.choke() / (3 * screens))
    return merit / 2
