"""From an edit to each stage of the three starter characters' figures, and then the peers."""

import argparse
import resource
import statistics
import sys
import threading
import time

from solver_core.live.scheduler import LiveSolver
from solver_core.model import REGULAR, Pack, Tile
from tests.benchmarks.levels import SCREEN, mario, stretched

STAGES = {
    "beatable?": lambda result: True,
    "difficulty": lambda result: REGULAR.slip in result.clear,
    "magnitudes": lambda result: None not in (result.log_winning, result.log_total),
    "exact counts": lambda result: None not in (result.winning, result.total),
}


class Stopwatch:
    """Notes, on the worker that brings it about, when every character has reached each stage."""

    def __init__(self):
        self.pack, self.times, self.reached = None, {}, threading.Event()
        self.solver = LiveSolver(self.look, disk_cache=False)

    def look(self):
        analysis = self.pack and self.solver.analysis(self.pack.levels[0].id)
        if analysis and len(analysis.results) == len(self.pack.characters):
            for stage, done in STAGES.items():
                if all(map(done, analysis.results.values())):
                    self.times.setdefault(stage, time.perf_counter() - self.began)
            if self.last_stage in self.times:
                self.reached.set()

    def edit(self, level, cell, last_stage):
        """A coin changes no figure, but nothing in the solver knows that: it recounts it all."""
        self.times, self.last_stage, self.began = {}, last_stage, time.perf_counter()
        self.reached.clear()
        self.pack = Pack(levels=(level.with_tiles({cell: Tile.COIN}),))
        self.solver.update(self.pack, level.id, REGULAR.slip)
        self.reached.wait()
        times, self.pack = self.times, None
        began = time.perf_counter()
        self.solver.stop()
        self.solver.wait()
        return {**times, "cancel": time.perf_counter() - began}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--long-counts", action="store_true", help="count 1000×14 exactly too")
    parser.add_argument("--timeout", type=float, default=20, help="for each peer; 0 skips them")
    options = parser.parse_args()
    sys.setswitchinterval(0.001)
    watch, source = Stopwatch(), mario()
    plan = [(SCREEN, 39, "exact counts")]
    plan += [(source, 21, "exact counts")] if source else []
    plan += [(stretched(source or SCREEN, 1000), 5, "magnitudes")]
    watch.edit(SCREEN, (0, 1), "exact counts")
    while not watch.solver.kernels_loaded:
        time.sleep(0.05)
    for level, edits, last_stage in plan:
        runs = [watch.edit(level, (x, 0), last_stage) for x in range(edits)]
        print(f"{level.id}, median (worst) of {edits} edits")
        for stage in [*STAGES, "cancel"]:
            if times := [1000 * run[stage] for run in runs if stage in run]:
                print(f"  {stage:13} {statistics.median(times):8.1f} ms ({max(times):.1f})")
    if options.long_counts:
        print(f"  exact counts  {watch.edit(level, (0, 1), 'exact counts')['exact counts']:8.1f} s")
    watch.solver.close()
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")

    from tests.benchmarks import peers  # Only now, so that Z3 is not in the memory above.

    levels = [level for level, _, _ in plan]
    for level in levels:
        peers.compare_with_bare_loop(level)
    for level in [peers.TINY, *levels] if options.timeout else []:
        peers.compare_counts(level, options.timeout)


if __name__ == "__main__":
    main()
