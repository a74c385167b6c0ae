"""Each kind of tuning on generated 60×14 levels, or on the sample pack's drawn ones.

    python -m tests.benchmarks.bench_tune [--tour] [--seed 1]

The goal is 10 s for 60×14 on two cores.
"""

import argparse
import time
from collections import defaultdict
from statistics import fmean

from solver_core.design.generate.search import generate_levels
from solver_core.design.generate.settings import GeneratorSettings
from solver_core.design.tune.goals import TuningMode, to_difficulty
from solver_core.design.tune.offers import tune_level
from solver_core.design.tune.variants import make_variants
from solver_core.formats.pack import load_pack
from solver_core.model import Pack
from solver_core.runtime.folders import resource


def tuned(pack, level_id, mode):
    offer, met = tune_level(pack, level_id, mode)
    return met, len(offer.proposals[0].changes) if offer.proposals else 0


def varied(pack, level_id):
    offer = make_variants(pack, level_id)
    return not offer.missed, fmean(len(each.changes) for each in offer.proposals)


CASES = {
    "easier": lambda pack, id_: tuned(pack, id_, TuningMode.EASIER),
    "harder": lambda pack, id_: tuned(pack, id_, TuningMode.HARDER),
    "even out": lambda pack, id_: tuned(pack, id_, TuningMode.EVEN),
    "to 0.15": lambda pack, id_: tuned(pack, id_, to_difficulty(pack, id_, 0.15)),
    "to 0.55": lambda pack, id_: tuned(pack, id_, to_difficulty(pack, id_, 0.55)),
    "two variants": varied,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tour", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.tour:
        pack = load_pack(resource("samples/tour.leap"))
    else:
        # With no weight on the gap, there is something left to even out.
        settings = GeneratorSettings(
            (0.1, 0.25, 0.4, 0.6), seed=options.seed, gap_weight=0, evaluations=50
        )
        pack = Pack(levels=tuple(each.level for each in generate_levels(settings).levels))
    tuned(pack, pack.levels[0].id, TuningMode.EASIER)  # Loads the kernels.
    runs = defaultdict(list)
    for level in pack.levels:
        for name, case in CASES.items():
            wall, cpu = time.perf_counter(), time.process_time()
            met, changes = case(pack, level.id)
            runs[name].append((met, changes, time.perf_counter() - wall, time.process_time() - cpu))
    print("case            met  mean changes  mean s  worst s  worst CPU s")
    for name, rows in runs.items():
        met, changes, walls, cpus = zip(*rows, strict=True)
        print(
            f"{name:<13} {sum(met):>2}/{len(met):<2} {fmean(changes):>13.1f} {fmean(walls):>7.1f}"
            f" {max(walls):>8.1f} {max(cpus):>12.1f}"
        )


if __name__ == "__main__":
    main()
