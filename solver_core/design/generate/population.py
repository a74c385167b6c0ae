"""The candidates for one level: their fitness, selection, crossover, mutation and survival."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import tanh
from random import Random
from statistics import fmean
from typing import NamedTuple

from solver_core.design.evaluator import LevelEvaluator
from solver_core.design.generate.building import Genome, build
from solver_core.design.generate.enemies import enemy_types
from solver_core.design.generate.layout import Layout, overlap, shape_of
from solver_core.design.generate.operators import GeneticOperators
from solver_core.design.generate.outcome import MOST_SHARED
from solver_core.design.generate.settings import GeneratorSettings
from solver_core.design.generate.surrogate import SurrogateModel
from solver_core.design.target import (
    SCREEN_CELLS,
    DifficultyTarget,
    Risks,
    difficulties_of,
    risks_of,
)
from solver_core.errors import TooLargeError
from solver_core.model import Level, Tile
from solver_core.runtime.job import Job

_SIZE = 10
_CROSSOVER = 0.3
_PATIENCE, _URGENCY = 48, 8
"""Once `_PATIENCE` candidates have all missed the target, a miss weighs `_URGENCY` times more."""
_MUTANTS_SCREENED = 8
_UNGUIDED = 0.15
"""The share of mutations that ignore the surrogate model, so that it can learn from its errors."""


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


class Population:
    def __init__(self, settings: GeneratorSettings, index: int, layout: Layout) -> None:
        self.settings, self.layout, self.target = settings, layout, settings.target_for(index)
        self.members: list[Candidate] = []
        """Valid candidates, best first."""
        self._urgency = 1
        self._ranks: list[Rank] = []
        self._random = Random(f"level {settings.seed} {index}")
        self.operators = GeneticOperators(layout, enemy_types(settings), self._random)
        self._tried: set[Genome] = set()

    @property
    def is_settled(self) -> bool:
        """The best meets its target, so only the gap and the style penalty can improve."""
        return bool(self._ranks) and not any(self._ranks[0][:-1])

    @property
    def falls_short(self) -> bool:
        """The best candidate misses its target, or is too similar to another level."""
        best = self._ranks[0]
        is_met = self.target.is_met(self.members[0].difficulties)
        return not is_met or best.over_ceiling > 0 or best.similarity > 0

    def evaluate(self, genome: Genome, job: Job) -> Candidate:
        """Safe to call from other threads until the next `admit`."""

        def could_survive(difficulties: Sequence[float]) -> bool:
            if len(self._ranks) < _SIZE:
                return True
            most_bonus = (abs(self.settings.strength_weight) + abs(self.settings.choke_weight)) / 2
            at_best = self._rank(genome, difficulties, bonus=most_bonus)
            best, worst = self._ranks[0], self._ranks[-1]
            return at_best < best or self._weighted(at_best) < self._weighted(worst)

        return evaluate(self.settings, self.layout, genome, job, could_survive)

    def offspring(self, size: int, surrogate: SurrogateModel, *, initial: bool) -> list[Genome]:
        """Up to `size` genomes that were never tried."""
        children: list[Genome] = []
        for _ in range(3 * size):
            if not self._tried or not self.layout.slots:
                child = self.operators.plain()
            elif initial or not self.members:
                child = self._random_genome()
            else:
                child = self._child(surrogate)
            if child not in self._tried:
                self._tried.add(child)
                children.append(child)
                if len(children) == size:
                    break
        return children

    def admit(self, children: Iterable[Candidate], other_shapes: Sequence[int]) -> None:
        """Keep the best of parents and children, and then the runners-up by weighted rank."""
        ranked = []
        for each in (*self.members, *(child for child in children if child.is_valid)):
            shared = max((overlap(each.shape, other) for other in other_shapes), default=0)
            ranked.append((self._rank(each.genome, each.difficulties, shared, each.bonus), each))
        if not ranked:
            return
        best = min(ranked, key=lambda pair: pair[0])
        is_late = len(self._tried) > _PATIENCE
        self._urgency = _URGENCY if is_late and (best[0].shortfall or best[0].over_ceiling) else 1
        # Keep one candidate for each set of difficulties, to preserve diversity.
        distinct: dict[tuple[float, ...], tuple[Rank, Candidate]] = {}
        for pair in (best, *sorted(ranked, key=lambda pair: self._weighted(pair[0]))):
            distinct.setdefault(tuple(round(each, 2) for each in pair[1].difficulties), pair)
        survivors = list(distinct.values())[:_SIZE]
        self._ranks = [pair[0] for pair in survivors]
        self.members = [pair[1] for pair in survivors]

    def _weighted(self, rank: Rank) -> float:
        return rank.weighted(self._urgency)

    def _rank(
        self, genome: Genome, difficulties: Sequence[float], shared: float = 0, bonus: float = 0
    ) -> Rank:
        penalty = self.operators.style_penalty(genome) - bonus
        return rank(self.settings, self.target, difficulties, max(shared - MOST_SHARED, 0), penalty)

    def _random_genome(self) -> Genome:
        # A longer level must spread the same risk more thinly.
        hazard_rate = min((0.2 + self.target.mean) * 5 / len(self.layout.slots), 1)
        return self.operators.fresh(hazard_rate * self._random.uniform(0.3, 1))

    def _select(self) -> Candidate:
        """A tournament of two."""
        return self.members[min(self._random.randrange(len(self.members)) for _ in range(2))]

    def _child(self, surrogate: SurrogateModel) -> Genome:
        random, mother = self._random, self._select()
        genome, risks = mother.genome, risks_of(mother.difficulties)
        if random.random() < _CROSSOVER:
            genome = self.operators.cross(genome, self._select().genome)
            for old, new in zip(mother.genome, genome, strict=True):
                risks = risks + surrogate.risks(new) - surrogate.risks(old)
        for _ in range(random.randint(1, 3 + len(genome) // 6)):
            tries = 1 if random.random() < _UNGUIDED else _MUTANTS_SCREENED
            mutants = [self._mutant(genome, risks, surrogate) for _ in range(tries)]
            genome, risks = min(
                mutants,
                key=lambda each: self._weighted(self._rank(each[0], difficulties_of(each[1]))),
            )
        return genome

    def _mutant(
        self, genome: Genome, risks: Risks, surrogate: SurrogateModel
    ) -> tuple[Genome, Risks]:
        index = self._random.randrange(len(genome))
        too_easy_by = self.target.mean - fmean(difficulties_of(risks))
        harder = self._random.random() < 0.5 + min(max(5 * too_easy_by, -0.4), 0.4)
        old = new = genome[index]
        while new == old:
            new = self.operators.mutate(index, old, harder)
        mutant = (*genome[:index], new, *genome[index + 1 :])
        return mutant, risks + surrogate.risks(new) - surrogate.risks(old)
