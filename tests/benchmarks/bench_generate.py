"""The generator beside a random search with as many evaluations.

    python -m tests.benchmarks.bench_generate [--seeds 1 2 3] [--levels 6] [--evaluations 36]
    python -m tests.benchmarks.bench_generate --speed

Both searches get the same lessons, terrain, ranking and view of the other levels. The random one
only lacks breeding: each of its candidates is drawn afresh, at a hazard rate to suit the target.
`--speed` times one usual run of 20 levels of 60×14, which should take under 60 s on two cores.
"""

import argparse
import time
from collections import Counter
from statistics import fmean

from solver_core.design.generate import curves
from solver_core.design.generate.aims import Aim, judge
from solver_core.design.generate.population import Population
from solver_core.design.generate.search import Search, generate_levels
from solver_core.design.generate.settings import GeneratorSettings
from solver_core.model import TargetCurve
from solver_core.runtime.job import Job


class RandomPopulation(Population):
    def offspring(self, size, *, initial):
        return super().offspring(size, initial=True)


class RandomSearch(Search):
    population_type = RandomPopulation


def ramp(levels):
    return tuple(TargetCurve(curves.through([curves.EASIEST, curves.HARDEST])).targets(levels))


def compare(seeds, levels, evaluations):
    totals = {"genetic": Counter(), "random": Counter()}
    print("seed search  evaluations  CPU s  mean gap  levels that miss each aim")
    for seed in seeds:
        settings = GeneratorSettings(
            ramp(levels), seed=seed, tolerance=0.05, evaluations=evaluations
        )
        for name, search in zip(totals, (Search, RandomSearch), strict=True):
            began = time.process_time()
            made = search(settings).run(Job(), extra_rounds=False)
            cpu, aims = time.process_time() - began, {it.aim: it.faults for it in judge(made)}
            missed = {*aims[Aim.TARGET], *aims[Aim.BALANCE]}
            totals[name].update(
                {
                    "evaluations": made.evaluations,
                    "levels on target": levels - len(aims[Aim.TARGET]),
                    "levels on target and balanced": levels - len(missed),
                    "packs in teaching order": not aims[Aim.TEACHING],
                    "packs with variety": not aims.get(Aim.VARIETY),
                    "packs that meet every aim": not any(aims.values()),
                    "levels that look alike": len(made.look_alikes),
                    "mean gap": fmean(each.gap for each in made.levels) / len(seeds),
                    "CPU s": cpu,
                }
            )
            misses = ", ".join(f"{aim} {len(faults)}" for aim, faults in aims.items() if faults)
            figures = f"{made.evaluations:>11} {cpu:>6.1f} {made.mean_gap:>9.3f}"
            print(f"{seed:>4} {name:<7} {figures}  {misses or 'none'}", flush=True)
    print(f"\n{f'{len(seeds)} packs of {levels} levels':<30} genetic   random")
    for row in totals["genetic"]:
        print(f"{row:<30}", *(f"{each[row]:>7.4g} " for each in totals.values()))


def speed():
    wall, cpu = time.perf_counter(), time.process_time()
    made = generate_levels(GeneratorSettings(ramp(20), seed=2))
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{made.evaluations} evaluations in {wall:.0f} s, {cpu:.0f} s of CPU")
    print(*judge(made), f"{len(made.look_alikes)} levels look alike.", sep="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, nargs="+", default=range(1, 11))
    parser.add_argument("--levels", type=int, default=6)
    parser.add_argument("--evaluations", type=int, default=60, help="for each level")
    parser.add_argument("--speed", action="store_true")
    options = parser.parse_args()
    generate_levels(GeneratorSettings((0.3,), tolerance=1, evaluations=2))  # Loads the kernels.
    if options.speed:
        speed()
    else:
        compare(options.seeds, options.levels, options.evaluations)


if __name__ == "__main__":
    main()
