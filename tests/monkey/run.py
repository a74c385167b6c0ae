"""`python -m tests.monkey run FOLDER SEED STEPS [--thorough]`: one run, told in JSON lines."""

import json
import random
import time
from pathlib import Path

from solver_core.formats.pack import dump_pack, load_pack
from tests.monkey import checks, scenarios
from tests.monkey.driver import perform, until
from tests.monkey.inputs import Gesture, rest
from tests.monkey.monkey import Monkey
from tests.monkey.sandbox import Sandbox

STEPS_A_ROUND = 100
_TRIES = 8
_SECONDS_TO_SHOW = 10


def report(**facts):
    print(json.dumps(facts), flush=True)


def run(monkey, steps, thorough):
    required = scenarios.QUICK | (scenarios.SLOW if thorough else {})
    yield from monkey.resize_window((1366, 740))
    yield from settle(monkey)
    for done in range(0, steps, STEPS_A_ROUND):
        monkey.shift_focus()
        if thorough:
            yield from required[monkey.deal("scenarios", list(required))](monkey)
        for _ in range(min(STEPS_A_ROUND, steps - done)):
            yield from monkey.step()
            checks.check_reopens(monkey.document.pack)
        yield from audit(monkey)
        if done // STEPS_A_ROUND % 2:
            yield from scenarios.start_afresh(monkey)
            yield from settle(monkey)
            yield rest(checks.REST_MS)
            report(step=done + STEPS_A_ROUND, footprint=checks.footprint(monkey.window))
    yield from run_missed_scenarios(monkey, required)
    yield from audit(monkey)
    unused = [
        action.id
        for action in monkey.workbench.actions
        if not monkey.recorder.tally[f"action {action.id}"]
    ]
    report(tally=monkey.recorder.tally, unused=unused)
    yield from scenarios.start_generating(monkey)
    yield from leave(monkey)


def run_missed_scenarios(monkey, required):
    """Run the scenario for each kind of event that has not happened yet."""
    tally, monkey.job_polls = monkey.recorder.tally, 2000
    yield from scenarios.start_afresh(monkey)
    for kind, scenario in required.items():
        for attempt in range(_TRIES):
            if not tally[kind]:
                if attempt:
                    yield from scenarios.start_afresh(monkey)
                yield from scenario(monkey)
                yield from monkey.close_dialogs()
                yield from undo_everything(monkey)
        assert tally[kind], f"never happened: {kind}"


def audit(monkey):
    document = monkey.document
    yield from settle(monkey)
    yield from check_figures(monkey)

    monkey.wanted_file = monkey.sandbox.saved
    yield from monkey.act("file.save_as")
    yield from until(lambda: not monkey.workbench.jobs.is_running("save"), "the save")
    assert not document.modified, "the pack was not saved"
    assert load_pack(monkey.sandbox.saved) == document.pack, "the saved pack is another"

    last = dump_pack(document.pack)
    undone = yield from undo_everything(monkey)
    assert dump_pack(document.pack) == monkey.recorder.first_bytes, "undoing left other bytes"
    yield from monkey.act("edit.redo", times=undone)
    assert dump_pack(document.pack) == last, "redoing left other bytes"
    monkey.recorder.note("audit")


def undo_everything(monkey):
    """Returns the number of steps."""
    tally = monkey.recorder.tally
    before = tally["action edit.undo"]
    while monkey.document.undo_text:
        yield from monkey.act("edit.undo", times=10)
    return tally["action edit.undo"] - before


def settle(monkey):
    """Close every dialog, cancel what takes long, and wait for the rest."""
    workbench, solver = monkey.workbench, monkey.workbench.figures.solver

    calm = 0
    while calm < 3:  # Findings start after a pause, and the end of a job may open a dialog.
        calm = calm + 1 if workbench.idle and not monkey.dialogs() else 0
        yield from monkey.close_dialogs()
        if scenarios.is_heavy(monkey.document.pack):
            calm, can_undo = 0, monkey.document.undo_text
            yield from monkey.act("edit.undo") if can_undo else scenarios.start_afresh(monkey)
            continue
        for run in workbench.jobs.titled():
            if run.key.split()[0] in ("proposals", "generate", "export", "verify"):
                yield Gesture(f"cancel {run.key}", lambda key=run.key: workbench.jobs.cancel(key))
        if solver.progress().stopped:
            yield from monkey.act("work.cancel")
        yield from until(lambda: workbench.idle or monkey.dialogs(), "the figures and the jobs")
        yield rest(80)


def check_figures(monkey):
    panels = [action.id for action in monkey.workbench.actions if action.id.startswith("panel.")]
    for panel in (monkey.deal("panels", panels), "panel.cards", "panel.curve"):
        yield from monkey.act(panel)
    yield from settle(monkey)
    expected = checks.Expected(monkey.workbench)
    deadline = time.monotonic() + _SECONDS_TO_SHOW
    while differences := expected.differences():
        if expected.pack is not monkey.document.pack:  # A linked level followed its source.
            yield from check_figures(monkey)
            return
        assert time.monotonic() < deadline, "\n".join(differences)
        yield rest(100)


def leave(monkey):
    monkey.window.removeEventFilter(monkey)
    report(quit_at=time.time())
    yield from monkey.act("file.quit")
    yield from monkey.press("Discard")


def main(folder, seed, steps, *flags):
    sandbox, rng = Sandbox(Path(folder)), random.Random(int(seed))

    def script(window):
        monkey = Monkey(window, sandbox, rng)
        return monkey.confined(run(monkey, int(steps), "--thorough" in flags))

    return perform(script, [sandbox.pack])
