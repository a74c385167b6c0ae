"""The genetic algorithm: a population for each level, all bred and measured in step.

Every random choice is made on the calling thread, and results are read in submission order,
so neither the number of workers nor their timing can change the outcome.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from concurrent.futures import Executor, Future
from dataclasses import replace

from solver_core.design.evaluator import evaluators
from solver_core.design.generate.candidates import Candidate, evaluate
from solver_core.design.generate.enemies import enemy_types
from solver_core.design.generate.layout import layouts_for, overlap, shape_of
from solver_core.design.generate.mechanics import mechanics_in
from solver_core.design.generate.outcome import Generated, Generation, most_alike
from solver_core.design.generate.population import Population, Surroundings
from solver_core.design.generate.settings import GeneratorSettings
from solver_core.design.generate.surrogate import SurrogateModel
from solver_core.errors import LeapcountError
from solver_core.runtime.job import Job

_OFFSPRING = 6
_INITIAL_ROUNDS = 2
_UNSETTLED_SHARE = 3
"""A level that still misses an aim gets this many times the offspring of a settled one."""
_SMALLEST_PACK = 3
"""Fewer levels get the evaluations of this many: the surrogate model needs them to learn."""
_USUAL_SHARE = 0.9
"""Of the progress bar. The rest is for the extra rounds, given to levels that fall short."""


def generate_levels(
    settings: GeneratorSettings, job: Job | None = None, *, workers: int | None = None
) -> Generation:
    """Evolve one level for each target in the settings.

    Args:
        settings: What to make. The same settings always give the same levels.
        job: Gets the progress and the best levels after each round, and can cancel the work.
        workers: How many threads measure candidates. By default, one for each core.
    """
    return Search(settings).run(job or Job(), workers)


def reroll(
    generation: Generation,
    indexes: Collection[int],
    job: Job | None = None,
    *,
    workers: int | None = None,
) -> Generation:
    """Evolve other levels in these places, for the same targets and lessons. The rest stay."""
    settings = replace(generation.settings, roll=generation.settings.roll + 1)
    return Search(settings, generation, indexes).run(job or Job(), workers)


class Search:
    population_type = Population

    def __init__(
        self,
        settings: GeneratorSettings,
        before: Generation | None = None,
        rerolled: Collection[int] = (),
    ) -> None:
        self._settings, self._known = settings, mechanics_in(settings.earlier)
        self._surrogate = SurrogateModel(enemy_types(settings), len(settings.characters))
        old = before.levels if before else ()
        self._best = {index: each for index, each in enumerate(old) if index not in rerolled}
        self._shapes = {index: shape_of(each.level) for index, each in self._best.items()}
        self._evaluations = before.evaluations if before else 0
        size = (settings.width, settings.height)
        unlike = (*settings.unlike, *(old[index].level for index in rerolled))
        self._avoided = [shape_of(each) for each in unlike if (each.width, each.height) == size]
        named = replace(settings, unlike=(*settings.unlike, *(each.level for each in old)))
        self._populations = {
            index: self.population_type(settings, index, layout, self._surrogate)
            for index, layout in enumerate(layouts_for(named))
            if index not in self._best
        }

    def run(self, job: Job, workers: int | None = None, *, extra_rounds: bool = True) -> Generation:
        settings, everyone = self._settings, list(self._populations)
        count = max(len(everyone), _SMALLEST_PACK)
        usual = _rounds(settings.evaluations * count, _OFFSPRING * count)
        extra_count = max(count // 2, 2 * _SMALLEST_PACK) * extra_rounds
        extra = _rounds(settings.evaluations * extra_count, _OFFSPRING * _SMALLEST_PACK)
        text = "first candidates"
        with evaluators(workers, settings.width * settings.height, job) as (executor, own_job):
            for number, total in enumerate((*usual, *extra)):
                if number < len(usual):
                    bred, length = everyone, _USUAL_SHARE / len(usual)
                    start = length * number
                elif bred := _take_turn(self._unsettled(), number):
                    length = (1 - _USUAL_SHARE) / len(extra)
                    start = _USUAL_SHARE + length * (number - len(usual))
                else:
                    break
                batches = self._breed(bred, total, number < _INITIAL_ROUNDS, executor, own_job)
                for place, (index, offspring) in enumerate(zip(bred, batches, strict=True)):
                    job.report(start + length * place / len(bred), text)
                    self._admit(index, [future.result() for future in offspring], job)
                self._update_prevalence()
                best = self._best_so_far()
                text = best.summary
                job.publish(best)
        return best

    def _unsettled(self) -> list[int]:
        for index, population in self._populations.items():
            population.surroundings = self._surroundings(index)
        return [index for index, each in self._populations.items() if not each.is_settled]

    def _breed(
        self, bred: Sequence[int], total: int, initial: bool, executor: Executor, job: Job
    ) -> list[list[Future[Candidate]]]:
        populations = [self._populations[index] for index in bred]
        return [
            [
                executor.submit(evaluate, self._settings, each.layout, genome, job)
                for genome in each.offspring(share, initial=initial)
            ]
            for each, share in zip(populations, _offspring_counts(populations, total), strict=True)
        ]

    def _admit(self, index: int, children: Sequence[Candidate], job: Job) -> None:
        population = self._populations[index]
        for child in children:
            if child.is_beatable:
                self._surrogate.learn(child.genome, child.difficulties)
        self._evaluations += len(children)
        population.surroundings = self._surroundings(index)
        population.admit(children, job)
        if not population.members:
            raise LeapcountError(
                f"even a bare {population.layout.width}×{population.layout.height} level is too "
                "large to analyse for these characters; try a smaller size"
            )
        best = population.members[0]
        assert best.experience is not None
        self._shapes[index] = best.shape
        self._best[index] = Generated(
            best.level, population.target, best.difficulties, 0, best.experience
        )

    def _other_shapes(self, index: int) -> list[int]:
        return [shape for other, shape in self._shapes.items() if other != index] + self._avoided

    def _surroundings(self, index: int) -> Surroundings:
        risks = Counter(it.experience.main_risk for i, it in self._best.items() if i != index)
        most = most_alike(len(self._settings.targets))
        overused = frozenset(risk for risk, count in risks.items() if risk and count >= most)
        return Surroundings(self._other_shapes(index), overused)

    def _update_prevalence(self) -> None:
        populations = self._populations.values()
        methods = ({segment.method for segment in each.members[0].genome} for each in populations)
        uses = Counter(name for names in methods for name in names)
        prevalence = {name: (count - 1) / len(populations) for name, count in uses.items()}
        for population in populations:
            population.operators.prevalence = prevalence

    def _best_so_far(self) -> Generation:
        levels = []
        for index, each in sorted(self._best.items()):
            overlaps = (overlap(self._shapes[index], other) for other in self._other_shapes(index))
            levels.append(replace(each, shared=max(overlaps, default=0.0)))
        return Generation(self._settings, self._known, tuple(levels), self._evaluations)


def _rounds(evaluations: int, per_round: int) -> list[int]:
    return [min(per_round, evaluations - spent) for spent in range(0, evaluations, per_round)]


def _take_turn(indexes: list[int], number: int) -> list[int]:
    """The levels that share this extra round, taken in rotation."""
    first = number * _SMALLEST_PACK % max(len(indexes), 1)
    return (indexes[first:] + indexes[:first])[:_SMALLEST_PACK]


def _offspring_counts(populations: Sequence[Population], total: int) -> list[int]:
    """Whole numbers that add up to `total`."""
    shares = [1 if each.is_settled else _UNSETTLED_SHARE for each in populations]
    sizes, left = [], sum(shares)
    for share in shares:
        sizes.append(total * share // left)
        total, left = total - sizes[-1], left - share
    return sizes
