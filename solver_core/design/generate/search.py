"""The genetic algorithm: a population for each level, all bred and measured in step.

Every random choice is made on the calling thread, and results are read in submission order,
so neither the number of workers nor their timing can change the outcome.
"""

from collections import Counter
from collections.abc import Sequence

from solver_core.design.evaluator import evaluators
from solver_core.design.generate.enemies import enemy_types
from solver_core.design.generate.layout import layouts_for, overlap, shape_of
from solver_core.design.generate.outcome import Generated, Generation
from solver_core.design.generate.population import Population
from solver_core.design.generate.settings import GeneratorSettings
from solver_core.design.generate.surrogate import SurrogateModel
from solver_core.errors import LeapcountError
from solver_core.runtime.job import Job

_OFFSPRING = 6
_INITIAL_ROUNDS = 2
_UNSETTLED_SHARE = 3
"""A level that still misses its target gets this many times the offspring of a settled one."""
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
    job = job or Job()
    populations = [Population(settings, *each) for each in enumerate(layouts_for(settings))]
    surrogate = SurrogateModel(enemy_types(settings), len(settings.characters))
    size = (settings.width, settings.height)
    existing = [shape_of(each) for each in settings.unlike if (each.width, each.height) == size]
    count = max(len(populations), _SMALLEST_PACK)
    usual = _rounds(settings.evaluations * count, _OFFSPRING * count)
    extra_count = max(count // 2, 2 * _SMALLEST_PACK)
    extra = _rounds(settings.evaluations * extra_count, _OFFSPRING * _SMALLEST_PACK)
    measured, text = 0, "first candidates"
    with evaluators(workers, settings.width * settings.height, job) as (executor, evaluation_job):
        for number, total in enumerate((*usual, *extra)):
            if number < len(usual):
                bred = populations
                start, length = _USUAL_SHARE * number / len(usual), _USUAL_SHARE / len(usual)
            elif bred := _take_turn([each for each in populations if each.falls_short], number):
                length = (1 - _USUAL_SHARE) / len(extra)
                start = _USUAL_SHARE + length * (number - len(usual))
            else:
                break
            batches, initial = [], number < _INITIAL_ROUNDS
            for each, share in zip(bred, _offspring_counts(bred, total), strict=True):
                genomes = each.offspring(share, surrogate, initial=initial)
                batches.append([executor.submit(each.evaluate, g, evaluation_job) for g in genomes])
            for index, (population, offspring) in enumerate(zip(bred, batches, strict=True)):
                job.report(start + length * index / len(bred), text)
                children = [future.result() for future in offspring]
                population.admit(children, _other_shapes(populations, population) + existing)
                for child in children:
                    surrogate.learn(child.genome, child.difficulties)
                measured += len(children)
            best = _best_so_far(populations, existing, measured)
            _update_prevalence(populations)
            text = best.summary
            job.publish(best)
    return best


def _rounds(evaluations: int, per_round: int) -> list[int]:
    return [min(per_round, evaluations - spent) for spent in range(0, evaluations, per_round)]


def _take_turn(populations: list[Population], number: int) -> list[Population]:
    """The populations that share this extra round, taken in rotation."""
    first = number * _SMALLEST_PACK % max(len(populations), 1)
    return (populations[first:] + populations[:first])[:_SMALLEST_PACK]


def _offspring_counts(populations: Sequence[Population], total: int) -> list[int]:
    """Whole numbers that add up to `total`."""
    shares = [1 if each.is_settled else _UNSETTLED_SHARE for each in populations]
    sizes, left = [], sum(shares)
    for share in shares:
        sizes.append(total * share // left)
        total, left = total - sizes[-1], left - share
    return sizes


def _update_prevalence(populations: Sequence[Population]) -> None:
    methods = ({segment.method for segment in each.members[0].genome} for each in populations)
    uses = Counter(name for names in methods for name in names)
    prevalence = {name: (count - 1) / len(populations) for name, count in uses.items()}
    for population in populations:
        population.operators.prevalence = prevalence


def _other_shapes(populations: Sequence[Population], own: Population) -> list[int]:
    return [each.members[0].shape for each in populations if each is not own and each.members]


def _best_so_far(
    populations: Sequence[Population], existing: list[int], evaluations: int
) -> Generation:
    levels = []
    for population in populations:
        if not population.members:
            raise LeapcountError(
                f"even a bare {population.layout.width}×{population.layout.height} level is too "
                "large to analyse for these characters; try a smaller size"
            )
        best, others = population.members[0], _other_shapes(populations, population) + existing
        shared = max((overlap(best.shape, other) for other in others), default=0.0)
        levels.append(Generated(best.level, population.target, best.difficulties, shared))
    return Generation(tuple(levels), evaluations)
