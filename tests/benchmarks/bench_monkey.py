"""The monkey's long run, and how soon the application is gone when quit or killed in mid-job.

    python -m tests.benchmarks.bench_monkey [--seed N] [--steps N | --soak GESTURES | --quitting]

A step is one habit, such as a drag or the use of a control, and is several gestures. The seed fixes
the monkey's dice but not when jobs end, so a fault comes with the last gestures that led to it.
"""

import argparse
import sys
import time

from tests.monkey.checks import still_growing
from tests.monkey.launching import Application
from tests.monkey.quitting import ACTIVITIES

FOOTPRINTS_TO_JUDGE = 12


def long_run(*arguments):
    """Returns what went wrong, if anything."""
    footprints, quit_at = [], None
    with Application(*map(str, arguments)) as application:
        for report in application.reports():
            if footprint := report.get("footprint"):
                footprints.append(footprint)
                sizes = ", ".join(f"{size:,} {name}" for name, size in footprint.items())
                print(f"after {report['step']:6,}: {sizes}", flush=True)
            if tally := report.get("tally"):
                kinds = sorted(kind for kind in tally if not kind.startswith("action "))
                print("happened:", ", ".join(f"{kind} {tally[kind]:,}" for kind in kinds))
                print("actions never run:", ", ".join(report["unused"]) or "none")
            quit_at = report.get("quit_at")
        if fault := application.fault():
            return fault
        print(f"quit in {time.time() - quit_at:.2f} s")
        if survivors := application.survivors(2):
            return f"left running: {survivors}"
    if len(footprints) < FOOTPRINTS_TO_JUDGE:
        print("too few steps to tell whether memory levels off")
    elif growing := still_growing(footprints):
        return f"still growing: {', '.join(growing)}"
    return None


def quitting():
    for activity in ACTIVITIES:
        for ending in ("quit", "stay"):
            with Application(
                "quitting", activity, ending, first_run=activity == "compiling"
            ) as busy:
                began = next(busy.reports(), {}).get("quit_at", time.time())
                if ending == "stay":
                    busy.process.kill()
                elif fault := busy.fault():
                    return fault
                if survivors := busy.survivors(5):
                    return f"left running: {survivors}"
                how = "killed" if ending == "stay" else "quit"
                print(
                    f"{how} while {activity}: all gone in {time.time() - began:.2f} s", flush=True
                )
    return None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=5000)
    parser.add_argument("--quitting", action="store_true", help="time quitting instead")
    parser.add_argument("--soak", type=int, metavar="GESTURES", help="only watch memory: quicker")
    options = parser.parse_args()
    if options.soak:
        sys.exit(long_run("soak", options.seed, options.soak))
    thorough = "run", options.seed, options.steps, "--thorough"
    sys.exit(quitting() if options.quitting else long_run(*thorough))
