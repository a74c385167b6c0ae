"""`python -m tests.monkey quitting FOLDER ACTIVITY quit|stay` gets the application busy."""

import multiprocessing
import random
from dataclasses import replace
from pathlib import Path

from solver_core.formats.pack import save_pack
from tests.benchmarks.levels import SCREEN, stretched
from tests.monkey import scenarios
from tests.monkey.driver import perform, until
from tests.monkey.inputs import rest
from tests.monkey.monkey import Monkey
from tests.monkey.run import leave, report
from tests.monkey.sandbox import PACK, Sandbox


def compiling(monkey):
    """Needs an empty cache."""
    yield rest(1000)
    assert not monkey.workbench.figures.progress().ready


def counting(monkey):
    yield from _open_a_long_level(monkey)
    yield from until(lambda: monkey.workbench.figures.progress().counting, "a long count")


def repairing(monkey):
    yield from _open_a_long_level(monkey, walls=range(20, 400, 20))
    yield from until(monkey.workbench.actions["repair.beatable"].isEnabled, "the verdict")
    yield from monkey.act("repair.beatable")
    yield from _until_under_way(monkey, "proposals")


def generating(monkey):
    yield from scenarios.start_generating(monkey)
    yield from _until_under_way(monkey, "generate")


def verifying(monkey):
    yield from _open_a_long_level(monkey, width=60)
    yield from monkey.act("verify.level")
    yield from _until_under_way(monkey, "verify")


ACTIVITIES = {
    each.__name__: each for each in (compiling, counting, repairing, generating, verifying)
}


def _open_a_long_level(monkey, width=400, walls=()):
    level = stretched(SCREEN, width)
    level = level.with_tiles({(x, y): "#" for x in walls for y in range(level.height)})
    path = monkey.sandbox.folder / "long.leap"
    save_pack(replace(PACK, levels=(replace(level, ceiling=bool(walls)),)), path)
    yield from scenarios.open_file(monkey, path)


def _until_under_way(monkey, key):
    def has_reported():
        (run,) = (each for each in monkey.workbench.jobs.titled() if each.key == key)
        return run.text or run.fraction

    yield from until(has_reported, f"the progress of {key}")
    assert multiprocessing.active_children()


def main(folder, activity, then):
    sandbox = Sandbox(Path(folder))

    def visit(monkey):
        yield from ACTIVITIES[activity](monkey)
        if then == "quit":
            yield from leave(monkey)
        else:
            report(busy=True)

    def script(window):
        monkey = Monkey(window, sandbox, random.Random(0))
        return monkey.confined(visit(monkey))

    return perform(script, [sandbox.pack])
