"""The candidates for one level: selection, breeding and the survival of the fittest."""

from collections.abc import Iterable, Sequence
from random import Random
from statistics import fmean

from solver_core.design.generate.building import Genome
from solver_core.design.generate.enemies import pool_of
from solver_core.design.generate.fitness import Candidate, Rank, evaluate, rank
from solver_core.design.generate.genes import Genes
from solver_core.design.generate.layout import Layout, overlap
from solver_core.design.generate.outcome import MOST_SHARED
from solver_core.design.generate.settings import GeneratorSettings
from solver_core.design.surrogate import Risks, SurrogateModel, difficulties_of, risks_of
from solver_core.runtime.job import Job

_SIZE = 10
_CROSSOVER = 0.3
_PATIENCE, _URGENCY = 48, 8
"""If so many candidates all miss the target, it counts so much more in the choice of parents."""
_MUTANTS_SCREENED = 8
_UNGUIDED = 0.15
"""The share of mutations that ignore the forecast, which would else never learn of its errors."""


class Population:
    def __init__(self, brief: GeneratorSettings, index: int, layout: Layout) -> None:
        self.brief, self.layout, self.aim = brief, layout, brief.aim(index)
        self.members: list[Candidate] = []
        """Sound candidates, best first."""
        self._urgency = 1
        self._ranks: list[Rank] = []
        self._random = Random(f"level {brief.seed} {index}")
        self.genes = Genes(layout, pool_of(brief), self._random)
        self._tried: set[Genome] = set()

    @property
    def is_settled(self) -> bool:
        """Only the gap and the looks are left to improve."""
        return bool(self._ranks) and not any(self._ranks[0][:-1])

    @property
    def falls_short(self) -> bool:
        """Its best would be reported: as a miss, or as too like another level."""
        best = self._ranks[0]
        is_met = self.aim.is_met(self.members[0].difficulties)
        return not is_met or best.over_ceiling > 0 or best.likeness > 0

    def evaluate(self, genome: Genome, job: Job) -> Candidate:
        """Safe on other threads until the next `admit`."""

        def has_a_chance(difficulties: Sequence[float]) -> bool:
            if len(self._ranks) < _SIZE:
                return True
            most_merit = (abs(self.brief.strength_weight) + abs(self.brief.choke_weight)) / 2
            at_best = self._rank(genome, difficulties, merit=most_merit)
            return at_best < self._ranks[0] or self._promise(at_best) < self._promise(
                self._ranks[-1]
            )

        return evaluate(self.brief, self.layout, genome, job, has_a_chance)

    def brood(self, size: int, forecast: SurrogateModel, *, founding: bool) -> list[Genome]:
        """Up to `size` genomes that were never tried."""
        children: list[Genome] = []
        for _ in range(3 * size):
            if not self._tried or not self.layout.slots:
                child = self.genes.plain()
            elif founding or not self.members:
                child = self._founder()
            else:
                child = self._child(forecast)
            if child not in self._tried:
                self._tried.add(child)
                children.append(child)
                if len(children) == size:
                    break
        return children

    def admit(self, children: Iterable[Candidate], other_shapes: Sequence[int]) -> None:
        """Keep the best of parents and children, and after it the most promising."""
        ranked = []
        for each in (*self.members, *(child for child in children if child.is_sound)):
            shared = max((overlap(each.shape, other) for other in other_shapes), default=0)
            ranked.append((self._rank(each.genome, each.difficulties, shared, each.merit), each))
        if not ranked:
            return
        best = min(ranked, key=lambda pair: pair[0])
        is_late = len(self._tried) > _PATIENCE
        self._urgency = _URGENCY if is_late and (best[0].shortfall or best[0].over_ceiling) else 1
        # Of those that play alike only one stays, or they would crowd out the rest.
        distinct: dict[tuple[float, ...], tuple[Rank, Candidate]] = {}
        for pair in (best, *sorted(ranked, key=lambda pair: self._promise(pair[0]))):
            distinct.setdefault(tuple(round(each, 2) for each in pair[1].difficulties), pair)
        survivors = list(distinct.values())[:_SIZE]
        self._ranks = [pair[0] for pair in survivors]
        self.members = [pair[1] for pair in survivors]

    def _promise(self, rank: Rank) -> float:
        return rank.promise(self._urgency)

    def _rank(
        self, genome: Genome, difficulties: Sequence[float], shared: float = 0, merit: float = 0
    ) -> Rank:
        likeness, flaws = max(shared - MOST_SHARED, 0), self.genes.dullness(genome) - merit
        return rank(self.brief, self.aim, difficulties, likeness, flaws)

    def _founder(self) -> Genome:
        # A longer level must spread the same risk more thinly.
        peril = min((0.2 + self.aim.target) * 5 / len(self.layout.slots), 1)
        return self.genes.fresh(peril * self._random.uniform(0.3, 1))

    def _select(self) -> Candidate:
        """A tournament of two."""
        return self.members[min(self._random.randrange(len(self.members)) for _ in range(2))]

    def _child(self, forecast: SurrogateModel) -> Genome:
        random, mother = self._random, self._select()
        genome, risks = mother.genome, risks_of(mother.difficulties)
        if random.random() < _CROSSOVER:
            genome = self.genes.cross(genome, self._select().genome)
            for old, new in zip(mother.genome, genome, strict=True):
                risks = risks + forecast.risks(new) - forecast.risks(old)
        for _ in range(random.randint(1, 3 + len(genome) // 6)):
            tries = 1 if random.random() < _UNGUIDED else _MUTANTS_SCREENED
            mutants = [self._mutant(genome, risks, forecast) for _ in range(tries)]
            genome, risks = min(
                mutants,
                key=lambda each: self._promise(self._rank(each[0], difficulties_of(each[1]))),
            )
        return genome

    def _mutant(
        self, genome: Genome, risks: Risks, forecast: SurrogateModel
    ) -> tuple[Genome, Risks]:
        index = self._random.randrange(len(genome))
        too_easy_by = self.aim.target - fmean(difficulties_of(risks))
        harder = self._random.random() < 0.5 + min(max(5 * too_easy_by, -0.4), 0.4)
        old = new = genome[index]
        while new == old:
            new = self.genes.mutate(index, old, harder)
        mutant = (*genome[:index], new, *genome[index + 1 :])
        return mutant, risks + forecast.risks(new) - forecast.risks(old)
