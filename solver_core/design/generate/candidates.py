"""Measures a candidate: its difficulties at once, and the costly rest only if it may be chosen."""

from dataclasses import dataclass, replace
from math import tanh

from solver_core.design.evaluator import LevelEvaluator
from solver_core.design.generate.building import Genome, build
from solver_core.design.generate.layout import Layout, shape_of
from solver_core.design.generate.outcome import Experience
from solver_core.design.generate.playthrough import experience_of
from solver_core.design.generate.settings import GeneratorSettings
from solver_core.design.target import SCREEN_CELLS
from solver_core.errors import TooLargeError
from solver_core.model import Level, Tile
from solver_core.runtime.job import Job


@dataclass(frozen=True, slots=True)
class Candidate:
    genome: Genome
    level: Level
    difficulties: tuple[float, ...]
    shape: int = 0
    bonus: float = 0.0
    """The weighted strength and choke scores."""
    experience: Experience | None = None
    """Set once it has passed inspection."""
    is_beatable: bool = True


def evaluate(settings: GeneratorSettings, layout: Layout, genome: Genome, job: Job) -> Candidate:
    level = build(layout, genome)
    evaluator = LevelEvaluator(level, settings.characters, job)
    try:
        all_can_win = all(map(evaluator.can_win, evaluator.ids))
        if all_can_win and all(chances := evaluator.chances(settings.slip)):
            bonus = _bonus(settings, evaluator)
            return Candidate(genome, level, tuple(1 - p for p in chances), shape_of(level), bonus)
    except TooLargeError:  # Keys, hearts and lifts can push one candidate over the limit.
        pass
    return Candidate(genome, level, (1.0,) * len(evaluator.ids), is_beatable=False)


def inspect(
    settings: GeneratorSettings, layout: Layout, candidate: Candidate, job: Job
) -> Candidate | None:
    """The candidate with its experience, less coins out of reach. None if anyone can get stuck."""
    level = candidate.level
    evaluator = LevelEvaluator(level, settings.characters, job)
    try:
        for id_ in evaluator.ids:
            if evaluator.analysis(id_).result.failed_leg is not None or evaluator.traps(id_):
                return None
        experience = experience_of(evaluator, settings.slip, layout.lesson, job.silent())
        lost = evaluator.out_of_reach(level.find(Tile.COIN))
    except TooLargeError:
        return None
    level = level.with_tiles(dict.fromkeys(lost, Tile.EMPTY))
    return replace(candidate, level=level, shape=shape_of(level), experience=experience)


def _bonus(settings: GeneratorSettings, evaluator: LevelEvaluator) -> float:
    """Both scores grow with the level, so tanh keeps each below a difficulty gap of 0.5."""
    screens = settings.width * settings.height / SCREEN_CELLS
    strength = evaluator.strength(settings.slip) / (30 * screens) if settings.strength_weight else 0
    choke = evaluator.choke() / (3 * screens) if settings.choke_weight else 0
    return (settings.strength_weight * tanh(strength) + settings.choke_weight * tanh(choke)) / 2
