"""Opening and saving a pack of 200 levels: `python -m tests.benchmarks.bench_files`."""

import statistics
import tempfile
import time
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from solver_core.formats.pack import dump_pack, load_pack, save_pack
from solver_core.formats.pack.writing import SizeGuard
from solver_core.runtime.folders import resource


def main():
    tour = load_pack(resource("samples", "tour.leap"))
    numbered = zip(range(200), cycle(tour.levels), strict=False)
    pack = replace(tour, levels=tuple(replace(level, id=f"l{n}") for n, level in numbered))
    edits = cycle([pack, pack.with_level(pack.levels[0].with_tiles({(0, 0): "#"}))])
    guard = SizeGuard()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bench.leap")
        steps = {
            "save an edit": lambda: save_pack(next(edits), path),
            "open": lambda: load_pack(path),
            "lay out the bytes": lambda: dump_pack(pack),
            "check an edit's size": lambda: guard.check(next(edits)),
        }
        print(f"{len(dump_pack(pack)):,} bytes; median CPU time of 15 runs")
        for name, step in steps.items():
            seconds = []
            for _ in range(15):
                began = time.process_time()
                step()
                seconds.append(time.process_time() - began)
            print(f"{name:22}{statistics.median(seconds) * 1000:7.1f} ms")


if __name__ == "__main__":
    main()
