"""The candidates for one level: their fitness, selection, crossover, mutation and survival."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from solver_core.design.generate.building import Genome
from solver_core.design.generate.candidates import Candidate, inspect
from solver_core.design.generate.enemies import enemy_types
from solver_core.design.generate.layout import Layout, overlap
from solver_core.design.generate.mechanics import Hazard
from solver_core.design.generate.operators import GeneticOperators
from solver_core.design.generate.outcome import MOST_SHARED, NEGLIGIBLE
from solver_core.design.generate.settings import GeneratorSettings
from solver_core.design.generate.surrogate import SurrogateModel
from solver_core.design.target import Risks, difficulties_of, risks_of
from solver_core.runtime.job import Job

_SIZE = 10
_CROSSOVER = 0.3
_PATIENCE, _URGENCY = 36, 4
"""Once `_PATIENCE` candidates have all missed an aim, a miss weighs `_URGENCY` times more."""
_WORTH_INSPECTING = 0.03
"""A newcomer must look better by this much, as an inspection costs several evaluations."""
_MUTANTS_SCREENED = 8
_UNGUIDED = 0.15
"""The share of mutations that ignore the surrogate model, so that it can learn from its errors."""


class Rank(NamedTuple):
    """Lower is better. Fields are compared in order, and are 0 where an aim is met."""

    over_ceiling: float = 0
    off_target: float = 0
    untaught: float = 0
    similarity: float = 0
    """How far its overlap with another level exceeds the limit."""
    imbalance: float = 0
    monotony: float = 0
    """How far a hazard that enough other levels lean on is ahead of the rest."""
    rest: float = 0
    """The gap between characters, the distance from the target, and style penalty less bonus."""

    def weighted(self, urgency: float) -> float:
        """A weighted sum of the fields, so that a near miss can still be chosen as a parent."""
        misses = 5 * self.over_ceiling + 2 * self.off_target + self.imbalance + self.monotony
        return urgency * (misses + self.untaught + self.similarity) + self.rest


class Surroundings(NamedTuple):
    """What the pack's other levels ask of one."""

    shapes: Sequence[int] = ()
    overused: frozenset[Hazard] = frozenset()
    """Each is the main risk of as many levels as it may be."""


class Population:
    def __init__(
        self, settings: GeneratorSettings, index: int, layout: Layout, surrogate: SurrogateModel
    ) -> None:
        self.settings, self.layout, self.target = settings, layout, settings.target_for(index)
        self.members: list[Candidate] = []
        """Beatable candidates, best first. The first has passed inspection."""
        self.surroundings = Surroundings()
        self._surrogate, self._urgency = surrogate, 1
        self._random = Random(f"level {settings.seed} {index} {settings.roll}")
        self.operators = GeneticOperators(layout, enemy_types(settings), self._random)
        self._tried: set[Genome] = set()

    @property
    def is_settled(self) -> bool:
        """The best meets every aim, so only the gap and the style penalty can improve."""
        return bool(self.members) and not any(self.rank(self.members[0])[:-1])

    def offspring(self, size: int, *, initial: bool) -> list[Genome]:
        """Up to `size` genomes that were never tried."""
        children: list[Genome] = []
        for _ in range(3 * size):
            if not self._tried or not self.layout.slots:
                child = self.operators.plain()
            elif initial or not self.members:
                child = self._random_genome()
            else:
                child = self._child()
            if child not in self._tried:
                self._tried.add(child)
                children.append(child)
                if len(children) == size:
                    break
        return children

    def admit(self, children: Iterable[Candidate], job: Job) -> None:
        """Keep the best of parents and children, and then the runners-up by weighted rank."""
        pool = [*self.members, *(child for child in children if child.is_beatable)]
        # Inspection can only worsen a rank, so it stops once an inspected candidate leads.
        while pool and not (best := min(pool, key=self.rank)).experience:
            pool.remove(best)
            pool += filter(None, [inspect(self.settings, self.layout, best, job)])
        if not pool:
            return
        is_late = len(self._tried) > _PATIENCE
        self._urgency = _URGENCY if is_late and any(self.rank(best)[:-1]) else 1
        # Keep one candidate for each set of difficulties, to preserve diversity.
        distinct: dict[tuple[float, ...], Candidate] = {}
        for each in (best, *sorted(pool, key=self._promise)):
            distinct.setdefault(tuple(round(share, 2) for share in each.difficulties), each)
        self.members = list(distinct.values())[:_SIZE]

    def rank(self, candidate: Candidate) -> Rank:
        """Assumes the best of whatever only an inspection can tell."""
        shapes = self.surroundings.shapes
        shared = max((overlap(candidate.shape, other) for other in shapes), default=0)
        rank = self._rank_of_figures(candidate.genome, candidate.difficulties)
        rank = rank._replace(
            similarity=max(shared - MOST_SHARED, 0), rest=rank.rest - candidate.bonus
        )
        if not (experience := candidate.experience):
            return rank._replace(rest=rank.rest + _WORTH_INSPECTING)
        shown = experience.introduction
        return rank._replace(
            untaught=shown.shortfall if shown else float(bool(self.layout.lesson)),
            monotony=self._monotony(experience.losses),
        )

    def _rank_of_figures(self, genome: Genome, difficulties: Sequence[float]) -> Rank:
        target, weight = self.target, self.settings.gap_weight
        miss, gap = target.miss(difficulties), target.gap(difficulties)
        return Rank(
            over_ceiling=target.over_ceiling(difficulties),
            off_target=max(miss - target.tolerance, 0),
            untaught=self.operators.lacks_lesson(genome),
            imbalance=weight * max(gap - self.settings.max_gap, 0),
            rest=weight * gap / 2 + miss + self.operators.style_penalty(genome),
        )

    def _monotony(self, losses: Mapping[Hazard, float]) -> float:
        overused = self.surroundings.overused
        worst = max((losses.get(each, 0) for each in overused), default=0)
        others = (share for hazard, share in losses.items() if hazard not in overused)
        lead = worst - max([NEGLIGIBLE, *others])
        return lead + 0.02 if lead >= 0 else 0

    def _promise(self, candidate: Candidate) -> float:
        """How good a parent it is. Lower is better."""
        rank = self.rank(candidate)
        if not candidate.experience:
            rank = self._with_likely_monotony(rank, candidate.genome, candidate.difficulties)
        return rank.weighted(self._urgency)

    def _with_likely_monotony(
        self, rank: Rank, genome: Genome, difficulties: Sequence[float]
    ) -> Rank:
        if not self.surroundings.overused:
            return rank
        losses = self._surrogate.losses(genome, fmean(difficulties))
        return rank._replace(monotony=self._monotony(losses))

    def _random_genome(self) -> Genome:
        # A longer level must spread the same risk more thinly.
        hazard_rate = min((0.2 + self.target.mean) * 6 / len(self.layout.slots), 1.3)
        return self.operators.fresh(hazard_rate * self._random.uniform(0.3, 1))

    def _select(self) -> Candidate:
        """A tournament of two."""
        return self.members[min(self._random.randrange(len(self.members)) for _ in range(2))]

    def _child(self) -> Genome:
        random, mother = self._random, self._select()
        genome, risks = mother.genome, risks_of(mother.difficulties)
        if random.random() < _CROSSOVER:
            genome = self.operators.cross(genome, self._select().genome)
            for old, new in zip(mother.genome, genome, strict=True):
                risks = risks + self._surrogate.risks(new) - self._surrogate.risks(old)
        for _ in range(random.randint(1, 3 + len(genome) // 6)):
            tries = 1 if random.random() < _UNGUIDED else _MUTANTS_SCREENED
            mutants = [self._mutant(genome, risks) for _ in range(tries)]
            genome, risks = min(mutants, key=lambda each: self._likely_promise(*each))
        return genome

    def _likely_promise(self, genome: Genome, risks: Risks) -> float:
        difficulties = difficulties_of(risks)
        rank = self._rank_of_figures(genome, difficulties)
        return self._with_likely_monotony(rank, genome, difficulties).weighted(self._urgency)

    def _mutant(self, genome: Genome, risks: Risks) -> tuple[Genome, Risks]:
        index = self._random.randrange(len(genome))
        too_easy_by = self.target.mean - fmean(difficulties_of(risks))
        harder = self._random.random() < 0.5 + min(max(5 * too_easy_by, -0.4), 0.4)
        old = new = genome[index]
        while new == old:
            new = self.operators.mutate(index, old, harder)
        mutant = (*genome[:index], new, *genome[index + 1 :])
        return mutant, risks + self._surrogate.risks(new) - self._surrogate.risks(old)
