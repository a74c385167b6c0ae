"""Scripted sequences that random input would seldom complete, by the event that each causes."""

from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit

from tests.editor.panels import proposals_of
from tests.monkey import inputs
from tests.monkey.driver import until
from tests.monkey.inputs import Gesture, modal_widget, rest
from tests.monkey.sandbox import NAMES
from tests.monkey.widgets import fill_in


def open_file(monkey, path):
    """Open it by the File menu, giving up what is open."""
    yield from monkey.close_dialogs()
    loads = monkey.recorder.tally["load"]
    monkey.wanted_file = path
    yield from monkey.act("file.open")
    while monkey.recorder.tally["load"] == loads:
        yield from until(lambda: modal_widget() or monkey.recorder.tally["load"] > loads, path.name)
        if modal_widget():
            yield from monkey.press("Discard")


def start_afresh(monkey):
    monkey.sandbox.restore()
    yield from open_file(monkey, monkey.sandbox.pack)


def go_to(monkey, level_id):
    """Open that level, if it is still there, and wait for its figures."""
    yield Gesture(f"open level {level_id}", lambda: monkey.workbench.reveal(level_id))
    figures = monkey.workbench.figures
    if not figures.progress().stopped:
        yield from until(
            lambda: figures.solver.wait(0) or is_heavy(monkey.document.pack), "figures"
        )


def is_heavy(pack):
    """Whether counting it all would hold the monkey up."""
    cells = sum(level.width * level.height for level in pack.all_levels)
    longest = max(max(2 * level.width, level.moves or 0) for level in pack.all_levels)
    return cells * len(pack.characters) > 12_000 or longest > 300 or len(pack.levels) > 40


def _finish(monkey, key):
    """Wait for a job, but cancel it if it turns out to be a long one."""
    jobs = monkey.workbench.jobs
    for _ in range(monkey.job_polls):
        if not jobs.is_running(key):
            return
        yield rest(50)
    yield from monkey.act("work.cancel")


def _propose(monkey, level_id, action_id):
    yield from go_to(monkey, level_id)
    yield from monkey.act(action_id)
    yield from _finish(monkey, "proposals")


def _apply(monkey, kind):
    before = monkey.document.pack
    yield from monkey.act("proposals.apply")
    if monkey.document.pack != before:
        monkey.recorder.note(kind)


def repair(monkey):
    yield from _propose(monkey, "wall", "repair.beatable")
    yield from monkey.interrupt("level.next")
    yield from go_to(monkey, "wall")
    yield from monkey.act("proposals.next")
    yield from _apply(monkey, "repair applied")


def interrupt_a_preview(monkey):
    yield from monkey.act("target.saw_tooth")
    yield from _propose(monkey, "well", "repair.trap")
    yield from monkey.interrupt("edit.undo")
    for _ in range(3):
        if proposals_of(monkey.workbench).applicable:
            yield from monkey.act("proposals.next")
        yield from monkey.rng.choice(
            (monkey.interrupt, monkey.paint, monkey.play, monkey.use_panel)
        )()


def tune(monkey):
    yield from _propose(monkey, "hop", monkey.rng.choice(("tune.easier", "tune.harder")))
    yield from _apply(monkey, "tuning applied")


def cancel_a_search(monkey):
    yield from go_to(monkey, "hop")
    yield from monkey.act("tune.harder")
    yield from monkey.interrupt("level.next")
    for _ in monkey.workbench.jobs.titled():
        yield from monkey.act("work.cancel")


def make_variants(monkey):
    yield from _propose(monkey, "hop", "tune.variants")
    yield from monkey.act("proposals.apply")


def start_generating(monkey):
    """Returns the dialog."""
    yield from monkey.act("generate.insert")

    def shown():
        return [each for each in monkey.dialogs() if each.windowTitle() == "Generate levels"]

    yield from until(shown, "the generator")
    (dialog,) = shown()
    yield from monkey.press("Start", dialog)
    return dialog


def generate(monkey):
    dialog = yield from start_generating(monkey)
    for _ in range(monkey.job_polls):
        if dialog.best is None and dialog.is_running:
            yield rest(50)
    before = monkey.document.pack
    yield from monkey.press("Accept", dialog)
    if monkey.document.pack != before:
        monkey.recorder.note("generation accepted")


def verify(monkey):
    yield from go_to(monkey, "wall")
    yield from monkey.act("verify.level")
    yield from _finish(monkey, "verify")


def export(monkey):
    done = monkey.recorder.tally["export done"]
    monkey.wanted_file = monkey.sandbox.exports
    yield from monkey.act("export.text")
    yield from monkey.press("Export…")
    if modal_widget():
        yield from monkey.press("Replace")
    for run in monkey.workbench.jobs.titled():
        if run.key.startswith("export") and monkey.recorder.tally["export done"] == done:
            yield from _finish(monkey, run.key)


def import_a_grid(monkey):
    monkey.wanted_file = monkey.sandbox.grid
    yield from monkey.act("import.files")
    yield from _finish(monkey, "open")
    if monkey.document.level.source:
        monkey.recorder.note("level imported")


def play(monkey):
    yield from go_to(monkey, "hop")
    if not monkey.canvas.mode:
        yield from monkey.act("play.level")
        yield from _finish(monkey, "playtest.load")
    yield inputs.focus(monkey.canvas)
    yield inputs.key("Right", "Press")
    yield rest(200)
    yield from monkey.interrupt("level.next")
    yield inputs.key("Right", "Release")
    if monkey.canvas.mode:
        yield from monkey.act("play.level")


def race_ghosts(monkey):
    yield from go_to(monkey, "hop")
    yield from monkey.act("ghosts.race")
    yield from _finish(monkey, "Finding the ghosts")


def _fill_in_dialog(action_id, kind, text):
    def scenario(monkey):
        yield from monkey.act(action_id)
        # A dialog that is not modal takes a turn or two of the loop to become the active window.
        yield from until(monkey.dialogs, f"the dialog of {action_id}")
        dialog = modal_widget() or monkey.dialogs()[-1]
        fields = [each for each in dialog.findChildren(kind) if each.isVisible()]
        yield from fill_in(fields[0], text(monkey.rng))
        yield inputs.key("Return")

    return scenario


def _actions(*ids):
    def scenario(monkey):
        for id_ in ids:
            yield from monkey.act(id_)

    return scenario


def _paint(tool):
    def scenario(monkey):
        tally, kind = monkey.recorder.tally, f"edit with {tool}"
        before = tally[kind]
        for _ in range(6):
            if tally[kind] == before:
                yield from monkey.paint(tool)

    return scenario


def _name(rng):
    return rng.choice(NAMES[:6])


def interrupt_a_drag(monkey):
    yield from monkey.act("tool.brush")
    yield inputs.mouse("Press", monkey.canvas)
    yield from monkey.interrupt()
    yield inputs.mouse("Release", monkey.canvas)


_TOOLS = ("brush", "eraser", "line", "rectangle", "fill", "start", "goal", "route", "lock")
_TOOLS += ("portal", "spring", "checkpoint")
QUICK = {
    **{f"edit with tool.{tool}": _paint(f"tool.{tool}") for tool in _TOOLS},
    "level added": _actions("level.duplicate"),
    "action edit.redo": _actions("level.add", "edit.undo", "edit.redo"),
    "level removed": _actions("level.delete"),
    "change of target": _actions("target.ramp"),
    "change of height": _fill_in_dialog("level.resize", QAbstractSpinBox, lambda _: "1"),
    "change of name": _fill_in_dialog("level.properties", QLineEdit, _name),
    "change of characters": _fill_in_dialog("characters.edit", QLineEdit, _name),
    "change of skills": _fill_in_dialog("skills.edit", QLineEdit, _name),
    "interruption in a drag": interrupt_a_drag,
    "interruption in a playtest": play,
    "interruption in a job": cancel_a_search,
    "proposals cancelled": cancel_a_search,
    "Finding the ghosts done": race_ghosts,
    "level imported": import_a_grid,
    "export done": export,
    "repair applied": repair,
    "interruption in a preview": repair,
    "generation accepted": generate,
}
SLOW = {
    "verify done": verify,
    "tuning applied": tune,
    "change of variants": make_variants,
    "edit.undo in a preview": interrupt_a_preview,
}
