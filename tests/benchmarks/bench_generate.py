"""The generator beside a random search with as many evaluations.

    python -m tests.benchmarks.bench_generate [--seeds 1 2 3] [--levels 20] [--no-baseline]

The goal for each seed: 20 levels of 60×14 with targets from 0.05 to 0.60, each within 0.03, in
60 s on two cores, and no two sharing over 70%. All figures come from a fresh analysis.
"""

import argparse
import time
from itertools import combinations
from random import Random
from statistics import fmean

from solver_core.counting import analyze_level
from solver_core.design.evaluator import evaluators
from solver_core.design.generate import curves
from solver_core.design.generate.enemies import enemy_types
from solver_core.design.generate.layout import layouts_for, overlap
from solver_core.design.generate.operators import GeneticOperators
from solver_core.design.generate.outcome import MOST_SHARED
from solver_core.design.generate.population import evaluate, rank
from solver_core.design.generate.search import generate_levels
from solver_core.design.generate.settings import GeneratorSettings
from solver_core.model import TargetCurve
from solver_core.runtime.job import Job
from tests.solver_core.design.generate.checks import shared_cells


def evolved(settings):
    made = generate_levels(settings)
    return [each.level for each in made.levels], made.evaluations


def random_search(settings, evaluations):
    """Random genomes of the same terrain. Each target picks from all, by the same rank."""
    random = Random(settings.seed)
    makers = [
        GeneticOperators(layout, enemy_types(settings), random) for layout in layouts_for(settings)
    ]
    draws = [(each, each.fresh(random.random())) for each in random.choices(makers, k=evaluations)]
    with evaluators(None, settings.width * settings.height, Job()) as (executor, job):
        found = executor.map(lambda draw: evaluate(settings, draw[0].layout, draw[1], job), draws)
        pool = [each for each in found if each.is_valid]
    chosen = []
    for index in reversed(
        range(len(settings.targets))
    ):  # The hardest have the fewest to pick from.

        def ranked(candidate, index=index):
            shared = max((overlap(candidate.shape, each.shape) for each in chosen), default=0)
            similarity = max(shared - MOST_SHARED, 0)
            return rank(settings, settings.target_for(index), candidate.difficulties, similarity, 0)

        chosen.append(min(pool, key=ranked))
        pool.remove(chosen[-1])
    return [each.level for each in reversed(chosen)], evaluations


def report(name, settings, search, *arguments):
    wall, cpu = time.perf_counter(), time.process_time()
    levels, evaluations = search(settings, *arguments)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    analyses = [
        analyze_level(each, settings.characters, [settings.slip], counts=False) for each in levels
    ]
    pairs = zip(analyses, settings.targets, strict=True)
    misses = [abs(analysis.difficulty(settings.slip) - target) for analysis, target in pairs]
    gaps = [analysis.gap(settings.slip) for analysis in analyses]
    shared = max((shared_cells(*pair) for pair in combinations(levels, 2)), default=0)
    hits = sum(miss <= settings.tolerance for miss in misses)
    print(
        f"{settings.seed:>4}  {name:<7} {evaluations:>11} {wall:>6.1f} {cpu:>6.1f}"
        f" {hits:>6}/{len(levels):<2} {max(misses):>10.3f} {fmean(gaps):>8.3f} {max(gaps):>9.3f}"
        f" {shared:>11.1%}",
        flush=True,
    )
    return evaluations


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3, 4, 5])
    parser.add_argument("--levels", type=int, default=20)
    parser.add_argument("--no-baseline", action="store_true")
    options = parser.parse_args()
    targets = tuple(TargetCurve(curves.through([0.05, 0.6])).targets(options.levels))
    generate_levels(GeneratorSettings((0.3,), evaluations=4))  # Loads the kernels.
    print(
        "seed  search  evaluations wall s  CPU s on target worst miss mean gap worst gap"
        " most shared"
    )
    for seed in options.seeds:
        settings = GeneratorSettings(targets, seed=seed)
        evaluations = report("genetic", settings, evolved)
        if not options.no_baseline:
            report("random", settings, random_search, evaluations)


if __name__ == "__main__":
    main()
