"""The genetic algorithm: a population for each level, all bred and measured in step.

Every random choice is made on the calling thread, and results are taken in the order of asking,
so neither the number of workers nor their timing can change the outcome.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from solver_core.design.evaluator import evaluators
from solver_core.design.generate.enemies import pool_of
from solver_core.design.generate.layout import layouts_for, overlap, shape_of
from solver_core.design.generate.outcome import Generated, Generation
from solver_core.design.generate.population import Population
from solver_core.design.generate.settings import GeneratorSettings
from solver_core.design.surrogate import SurrogateModel
from solver_core.errors import LeapcountError
from solver_core.runtime.job import Job

_BROOD = 6
_FOUNDING_ROUNDS = 2
_UNSETTLED_SHARE = 3
"""How many times the brood of a settled level goes to one that still misses."""
_SMALLEST_PACK = 3
"""Fewer levels get the evaluations of this many: the forecast needs them to learn."""
_USUAL_SHARE = 0.9
"""Of the progress. The rest is overtime: a fixed number of rounds for levels that fall short."""


def generate_levels(
    brief: GeneratorSettings,
    *,
    workers: int | None = None,
    on_round: Callable[[Generation], object] | None = None,
    job: Job | None = None,
) -> Generation:
    """Evolve one level for each of the brief's targets.

    Args:
        brief: What to make. The same brief always gives the same levels.
        workers: How many threads measure candidates. By default, one for each core.
        on_round: Gets the best levels so far after each round, fit to keep as they are.
        job: Gets the progress, and cancels the work with `Cancelled`.
    """
    job = job or Job()
    populations = [Population(brief, *each) for each in enumerate(layouts_for(brief))]
    forecast = SurrogateModel(pool_of(brief), len(brief.characters))
    size = (brief.width, brief.height)
    existing = [shape_of(each) for each in brief.unlike if (each.width, each.height) == size]
    count = max(len(populations), _SMALLEST_PACK)
    usual = _rounds(brief.evaluations * count, _BROOD * count)
    overtime = _rounds(
        brief.evaluations * max(count // 2, 2 * _SMALLEST_PACK), _BROOD * _SMALLEST_PACK
    )
    measured, text = 0, "first candidates"
    with evaluators(workers, brief.width * brief.height, job) as (executor, trials):
        for number, total in enumerate((*usual, *overtime)):
            if number < len(usual):
                bred = populations
                start, length = _USUAL_SHARE * number / len(usual), _USUAL_SHARE / len(usual)
            elif bred := _take_turn([each for each in populations if each.falls_short], number):
                length = (1 - _USUAL_SHARE) / len(overtime)
                start = _USUAL_SHARE + length * (number - len(usual))
            else:
                break
            broods = [
                [
                    executor.submit(population.evaluate, genome, trials)
                    for genome in population.brood(
                        size, forecast, founding=number < _FOUNDING_ROUNDS
                    )
                ]
                for population, size in zip(bred, _brood_sizes(bred, total), strict=True)
            ]
            for index, (population, brood) in enumerate(zip(bred, broods, strict=True)):
                job.report(start + length * index / len(bred), text)
                children = [future.result() for future in brood]
                population.admit(children, _other_shapes(populations, population) + existing)
                for child in children:
                    forecast.learn(child.genome, child.difficulties)
                measured += len(children)
            best = _best_so_far(populations, existing, measured)
            _note_prevalence(populations)
            text = best.summary
            if on_round:
                on_round(best)
    return best


def _rounds(evaluations: int, a_round: int) -> list[int]:
    return [min(a_round, evaluations - spent) for spent in range(0, evaluations, a_round)]


def _take_turn(populations: list[Population], number: int) -> list[Population]:
    """As many as an overtime round can feed."""
    first = number * _SMALLEST_PACK % max(len(populations), 1)
    return (populations[first:] + populations[:first])[:_SMALLEST_PACK]


def _brood_sizes(populations: Sequence[Population], total: int) -> list[int]:
    """Whole numbers that add up to `total`."""
    shares = [1 if each.is_settled else _UNSETTLED_SHARE for each in populations]
    sizes, left = [], sum(shares)
    for share in shares:
        sizes.append(total * share // left)
        total, left = total - sizes[-1], left - share
    return sizes


def _note_prevalence(populations: Sequence[Population]) -> None:
    methods = ({stretch.method for stretch in each.members[0].genome} for each in populations)
    uses = Counter(name for names in methods for name in names)
    prevalence = {name: (count - 1) / len(populations) for name, count in uses.items()}
    for population in populations:
        population.genes.prevalence = prevalence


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
        levels.append(Generated(best.level, population.aim, best.difficulties, shared))
    return Generation(tuple(levels), evaluations)
