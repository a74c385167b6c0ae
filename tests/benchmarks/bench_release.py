"""This checkout against that of a release, taking turns: `bench_release CHECKOUT [CASE…]`.

The case `first-run` opens the window, so it needs a display.
"""

import argparse
import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from solver_core import Pack, Tile, save_pack
from solver_core.runtime.folders import resource
from tests.benchmarks.levels import SCREEN

HERE = Path(__file__).resolve().parent
ROUNDS = {"small": 41, "difficulty": 21, "skills": 15, "counts": 7, "paint": 13}
COMMANDS = {
    "check-1": (11, "check", "corridor", ["--fresh"]),
    "check-6": (11, "check", 6, ["--fresh"]),
    "check-400": (3, "check", 400, ["--fresh"]),
    "recheck-1": (11, "check", "corridor", []),
    "recheck-6": (11, "check", 6, []),
    "recheck-400": (3, "check", 400, []),
    "analyze-400": (3, "analyze", 400, []),
}
"""Whole processes: the rounds, the command, a sample or a number of 40×14 levels, and our flags."""


def settings(checkout, cache):
    """Both sides keep their bytecode, as an installed program does."""
    folders = {
        "PYTHONPATH": checkout,
        "LEAPCOUNT_CACHE": cache,
        "PYTHONPYCACHEPREFIX": cache / "py",
    }
    return os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | {k: str(v) for k, v in folders.items()}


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


def pack_file(levels, folder):
    if isinstance(levels, str):
        return resource("samples", f"{levels}.leap")
    tiles = ({(1 + number % 38, 1 + number // 38 % 4): Tile.SOLID} for number in range(levels))
    screens = (replace(SCREEN.with_tiles(it), id=f"l{number}") for number, it in enumerate(tiles))
    save_pack(Pack(levels=tuple(screens)), path := folder / f"{levels}.leap")
    return path


def command_timer(checkout, cache, words):
    """As `worker` gives. The processor time includes that of the command's own workers."""

    def run(_):
        began, before = time.perf_counter(), os.times()
        subprocess.run(
            [sys.executable, "-m", "editor.cli", *words],
            cwd=checkout,
            env=settings(checkout, cache),
            capture_output=True,
            check=True,
        )
        return time.perf_counter() - began, sum(os.times()[2:4]) - sum(before[2:4])

    return run


def first_figures(checkout, cache):
    """Seconds to the window's first verdict, and to its difficulties, with no kernel compiled."""
    with tempfile.TemporaryDirectory() as empty:
        own = {"LEAPCOUNT_CACHE": empty, "LEAPCOUNT_STATE": empty, "LAUNCHED": str(time.time())}
        command = [sys.executable, "-P", str(HERE / "first_figures.py")]
        output = subprocess.check_output(command, cwd=checkout, env=settings(checkout, cache) | own)
    return tuple(map(float, output.split()))


def compare_first_runs(checkouts, cache):
    for checkout in checkouts:
        command = [sys.executable, "-c", "import editor.window, solver_core.counting"]
        subprocess.run(command, cwd=checkout, env=settings(checkout, cache), check=True)
    old, new = (first_figures(checkout, cache) for checkout in checkouts)
    for name, before, after in zip(("verdict", "difficulties"), old, new, strict=True):
        print(f"first-run   {name} {before:.1f} → {after:.1f} s, {before / after:.2f}×", flush=True)


def compare(case, rounds, old, new):
    old(case), new(case)
    runs = [(old(case), new(case)) for _ in range(rounds)]
    figures = []
    for clock, name in enumerate(("wall", "processor")):
        before, after = (statistics.median(run[side][clock] for run in runs) for side in (0, 1))
        # Pair by pair, because the machine's speed may change from one round to the next.
        ratio = statistics.median(run[0][clock] / run[1][clock] for run in runs)
        figures.append(f"{name} {1000 * before:.1f} → {1000 * after:.1f} ms, {ratio:.2f}×")
    print(f"{case:11}", "; ".join(figures), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("cases", nargs="*", default=[*ROUNDS, *COMMANDS, "first-run"])
    parser.add_argument("--cache", type=Path, help="keeps the kernels between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        cache = (options.cache or Path(scratch)).resolve()
        checkouts = options.checkout.resolve(), HERE.parent.parent
        for case in options.cases:
            if case == "first-run":
                compare_first_runs(checkouts, cache)
            elif case in COMMANDS:
                rounds, name, levels, flags = COMMANDS[case]
                words = name, pack_file(levels, Path(scratch))
                old = command_timer(checkouts[0], cache, words)
                compare(case, rounds, old, command_timer(checkouts[1], cache, [*words, *flags]))
            else:
                with worker(checkouts[0], cache) as old, worker(checkouts[1], cache) as new:
                    compare(case, ROUNDS[case], old, new)


if __name__ == "__main__":
    main()
