"""Times one case for each line of input, with the code of the checkout that it is started in."""

import itertools
import sys
import time

from solver_core import STARTER_CHARACTERS, Tile, analyze_level
from tests.benchmarks.bench_live import Stopwatch
from tests.benchmarks.levels import SCREEN, mario, stretched

MARIO = mario() or stretched(SCREEN, 200)
painted = stretched(MARIO, 1000)
watch, columns = None, itertools.count(0, 382)  # The golden ratio spreads the edits evenly.


def analysis(level, slips, counts=False):
    return lambda: analyze_level(level, STARTER_CHARACTERS, slips, counts=counts)


def paint():
    global watch, painted
    watch = watch or Stopwatch()
    painted = painted.with_tiles({(next(columns) % 990 + 5, 7): Tile.SOLID})
    watch.edit(painted, (0, 0), "difficulty")


CASES = {
    "small": analysis(SCREEN, [0.25]),
    "difficulty": analysis(MARIO, [0.25]),
    "skills": analysis(MARIO, [0.1, 0.25, 0.4]),
    "counts": analysis(MARIO, [], counts=True),
    "paint": paint,
}

sys.setswitchinterval(0.001)
for line in sys.stdin:
    began, processor = time.perf_counter(), time.process_time()
    CASES[line.strip()]()
    print(time.perf_counter() - began, time.process_time() - processor, flush=True)
