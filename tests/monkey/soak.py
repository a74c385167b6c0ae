"""`python -m tests.monkey soak FOLDER SEED GESTURES`: no audits, only the use of memory."""

import random
from pathlib import Path

from tests.monkey import checks, scenarios
from tests.monkey.driver import perform
from tests.monkey.inputs import rest
from tests.monkey.monkey import Monkey
from tests.monkey.run import leave, report, settle
from tests.monkey.sandbox import Sandbox

_GESTURES_A_ROUND, _ROUNDS_A_FOOTPRINT = 250, 2


def soak(monkey, gestures):
    yield from monkey.resize_window((1366, 740))
    made = 0
    for number, due in enumerate(range(0, gestures, _GESTURES_A_ROUND), 1):
        monkey.shift_focus()
        while made < due + _GESTURES_A_ROUND:
            for gesture in monkey.step():
                made += bool(gesture.words)
                yield gesture
        if number % _ROUNDS_A_FOOTPRINT == 0:
            yield from settle(monkey)
            yield from scenarios.start_afresh(monkey)
            yield from settle(monkey)
            yield rest(checks.REST_MS)
            report(step=made, footprint=checks.footprint(monkey.window))
    yield from settle(monkey)
    yield from leave(monkey)


def main(folder, seed, gestures):
    sandbox, rng = Sandbox(Path(folder)), random.Random(int(seed))

    def script(window):
        monkey = Monkey(window, sandbox, rng)
        return monkey.confined(soak(monkey, int(gestures)))

    return perform(script, [sandbox.pack])
