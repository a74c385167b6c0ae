"""This checkout against that of a release, taking turns: `bench_release CHECKOUT [CASE…]`."""

import argparse
import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROUNDS = {"small": 41, "difficulty": 21, "skills": 15, "counts": 7, "paint": 9}


def settings(checkout, cache):
    return os.environ | {"PYTHONPATH": str(checkout), "LEAPCOUNT_CACHE": str(cache)}


@contextlib.contextmanager
def worker(checkout, cache):
    """Gives a function from a case to its wall and processor seconds."""
    command = [sys.executable, "-P", str(HERE / "release_worker.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=checkout, env=settings(checkout, cache), **pipes) as child:

        def run(case):
            print(case, file=child.stdin, flush=True)
            return tuple(map(float, child.stdout.readline().split()))

        yield run


def compare(case, rounds, old, new):
    old(case), new(case)
    runs = [(old(case), new(case)) for _ in range(rounds)]
    figures = []
    for clock, name in enumerate(("wall", "processor")):
        before, after = (statistics.median(run[side][clock] for run in runs) for side in (0, 1))
        figures.append(f"{name} {1000 * before:.1f} → {1000 * after:.1f} ms, {before / after:.2f}×")
    print(f"{case:11}", "; ".join(figures), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("cases", nargs="*", default=list(ROUNDS))
    parser.add_argument("--cache", type=Path, help="keeps the kernels between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        cache = options.cache or Path(scratch)
        with (
            worker(options.checkout.resolve(), cache) as old,
            worker(HERE.parent.parent, cache) as new,
        ):
            for case in options.cases:
                compare(case, ROUNDS[case], old, new)


if __name__ == "__main__":
    main()
