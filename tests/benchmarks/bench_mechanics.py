"""What lifts and checkpoints cost: `python -m tests.benchmarks.bench_mechanics`.

Each figure is the least processor time of several runs, for the difficulty of the three starters.
"""

import time
from dataclasses import replace

from solver_core import STARTER_CHARACTERS, Checkpoint, Enemy, Lift, analyze_level
from solver_core.counting.graph import lift_zones_of
from solver_core.runtime.parallel import limited_threads
from tests.benchmarks.levels import SCREEN, stretched


def seconds(level, runs, slips, after_edit=False):
    times = []
    for _ in range(runs):
        if not after_edit:
            lift_zones_of.cache_clear()
        began = time.process_time()
        analysis = analyze_level(level, STARTER_CHARACTERS, slips, counts=False)
        times.append(time.process_time() - began)
    assert all(result.fewest_moves for result in analysis.results.values())
    assert all(result.failed_leg is None for result in analysis.results.values())
    return min(times)


def with_lifts():
    """200×14. The lifts are optional, so that the level is as long a play with them frozen."""
    lifts = [
        *(Lift((x, 8), (x + 9, 8), speed, width=2) for x, speed in ((21, 2), (61, 3), (141, 1.5))),
        *(Lift((x, 11), (x, 4), 2, width=2, wait=2) for x in (50, 130)),
        Lift((101, 8), (108, 4), 2.5, via=[(108, 8)], repeat="loop", width=3),
    ]
    enemies = [
        *(
            Enemy((x, 11), (x + 5, 9), 2, via=[(x + 5, 11)], repeat="loop")
            for x in range(14, 200, 40)
        ),
        *(Enemy((x, 11), (x - 7, 11), 4, repeat="restart", gone=9) for x in range(33, 200, 40)),
    ]
    return replace(stretched(SCREEN, 200), lifts=lifts, enemies=enemies)


def with_checkpoints(width):
    checkpoints = [Checkpoint((x + 4, 11)) for x in range(100, width, 100)]
    return replace(stretched(SCREEN, width), checkpoints=checkpoints)


def compare(name, level, other_name, other, runs, after_edit=False):
    seconds(other, 1, [0.25])
    slow, quick = (
        seconds(level, runs, [0.25], after_edit),
        seconds(other, 3 * runs, [0.25], after_edit),
    )
    ratio = f"{slow / quick:.1f}× {other_name} ({quick * 1000:.0f} ms)"
    print(f"{name}: {slow * 1000:.0f} ms, {ratio}")


@limited_threads(1)  # Threads that wait for one another use processor time too.
def main():
    moving = with_lifts()
    frozen = replace(moving, lifts=[replace(lift, speed=0) for lift in moving.lifts])
    compare("Six lifts and ten routed enemies", moving, "with the lifts frozen", frozen, 7)
    compare("The same after a tile edit", moving, "with the lifts frozen", frozen, 7, True)
    long, short = with_checkpoints(2000), with_checkpoints(200)
    compare("2,000 columns with checkpoints", long, "200 columns", short, 7)


if __name__ == "__main__":
    main()
