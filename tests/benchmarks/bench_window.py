"""How quickly the real window starts, draws and answers. Each scenario is a process of its own.

    xvfb-run -a -s "-screen 0 1366x768x24" python -m tests.benchmarks.bench_window [SCENARIO…]

A stall is the time between two turns of the event loop. The longest is given with the CPU time
that the window's thread used in it, and its wait for a core, which is long on a busy machine.
A stroke paints a new cell every frame, and hardly ever returns to a level that has been counted.
Peak memory leaves out child processes.
"""

import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import traceback
from dataclasses import replace
from functools import partial
from heapq import nlargest
from itertools import chain, count, cycle, pairwise, product
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow

from editor.cli.main import main as leapcount
from editor.heap import share_one_heap
from editor.import_hook import drop_import_hook
from editor.shell.files.opening import TOUR, Opened
from editor.state.query import Query
from solver_core.formats.pack import save_pack
from solver_core.model import Pack, Rect
from solver_core.model.rooms import Room
from tests.benchmarks.event_loop import after, for_seconds, run_until, show_frames, show_stalls
from tests.benchmarks.levels import SCREEN, mario, stretched
from tests.editor import gestures

NOT_TIMED = ("file.", "tile.", "entity.", "tool.", "tune.", "repair.", "view.full_screen")
"""Commands that close the pack, that are many and alike, or that start a long search."""
_TURNS_TO_OPEN = 10


def settled(workbench):
    return lambda: workbench.figures.solver.wait(0) and workbench.jobs.idle


def load_engine(workbench):
    workbench.jobs.start("load", lambda _: None, lambda _: None)
    return run_until(settled(workbench))


def overlay_query(workbench):
    from editor.features.insight.overlays import Overlays  # Not above: start-up is timed.

    return workbench.findChild(Overlays).query


def overlay_is_current(workbench):
    query = overlay_query(workbench)
    return lambda: not query.stale


def all_is_shown(workbench):
    """The cards' difficulties, the overlay, the risk strip and the problems."""
    queries = workbench.findChildren(Query)
    return lambda: (
        not (workbench.figures.has_priority or any(it.active and it.stale for it in queries))
        and workbench.jobs.idle
    )


def show_overlay(workbench, name):
    workbench.actions[f"overlay.{name}"].trigger()
    run_until(overlay_is_current(workbench))
    query = overlay_query(workbench)
    assert query.value and query.value.marks, query.error_text


def unseen(level):
    """The level with some random blocks in its top row, so that no cached result fits it."""
    return level.with_tiles({(x, 0): "#" for x in random.sample(range(level.width), 8)})


def alone(level):
    """As a worker hands a pack to the window."""
    return Opened(Pack(levels=(level,)), modified=True)


def many_levels():
    return [replace(unseen(stretched(SCREEN, 60)), id=f"level-{n}") for n in range(200)]


def scratch(name):
    return Path(os.environ["LEAPCOUNT_STATE"]) / name


def paint_one(workbench, cell):
    workbench.document.edit_level("Paint", lambda level: level.with_tiles({cell: "#"}))


def stroke(workbench, length=30):
    """A step of an endless stroke that paints strips of sky, and rubs out all but their ends."""
    level = workbench.document.level
    seen = workbench.canvas.view.visible(level)
    columns = range(seen.x + 3, seen.x + 3 + length)
    rows = range(seen.y + 2, seen.y + seen.height)
    skies = [y for y in rows if all(level.rows[y][x] == "." for x in columns)][:3]

    def steps():
        for y in cycle(skies):
            cells = [(x, y) for x in columns if workbench.document.level.rows[y][x] == "."]
            rubbed = [(x, y) for x in columns[random.randrange(8) : -random.randrange(1, 8)]]
            for tool, path in (("tool.brush", cells), ("tool.eraser", rubbed)):
                workbench.actions[tool].trigger()
                yield gestures.press(workbench, path[0])
                for cell in path[1:]:
                    yield gestures.move(workbench, cell)
                gestures.release(workbench, path[-1])

    return steps().__next__


def start(workbench):
    workbench.window.repaint()
    seconds = time.time() - float(os.environ["LAUNCHED"])
    print(f"warm start: window drawn after {seconds:.2f} s ({time.thread_time():.2f} s of CPU)")
    show_stalls("while the solver loads", load_engine(workbench))


def painting(workbench):
    level = unseen(mario() or stretched(SCREEN, 202))
    workbench.files.show(alone(level))
    load_engine(workbench)
    arrivals = []

    def note_figure():
        slip, id_ = workbench.view.slip, workbench.view.character.id
        rated = workbench.figures.figure(level.id, id_, lambda it: it if slip in it.clear else None)
        if rated and not (arrivals and arrivals[-1][1] is rated.value.clear):
            arrivals.append((time.perf_counter(), rated.value.clear))

    workbench.figures.changed.connect(note_figure)
    note_figure()
    show_stalls(f"painting on {level.id}", run_until(for_seconds(3), stroke(workbench)))
    times = [*(when for when, _ in arrivals), time.perf_counter()]
    print(
        f"    a card got {len(arrivals) - 1} new difficulties meanwhile, and waited at most"
        f" {1000 * max(end - begin for begin, end in pairwise(times)):.0f} ms for one"
    )


def sample(workbench):
    """A level so small that every edit is counted in full, and every panel changes."""
    load_engine(workbench)
    show_stalls(
        "painting on the sample's first level", run_until(for_seconds(3), stroke(workbench))
    )


def large(workbench):
    """1000×100 with the reach overlay: frames and memory."""
    long = stretched(SCREEN, 1000)
    rows = (*["." * 1000] * 2, *long.rows * 7)
    enemies = [replace(e, at=(e.at[0], 97), to=(e.to[0], 97)) for e in long.enemies]
    level = unseen(replace(long, rows=rows, start=(1, 97), enemies=enemies))
    workbench.files.show(alone(level))
    show_overlay(workbench, "reach")
    camera = workbench.canvas.camera
    show_frames("1000×100, scrolling", lambda: camera.pan(-24, 0))
    show_frames("1000×100, painting", stroke(workbench))
    workbench.canvas.interrupted.emit()
    camera.zoom_to(3)
    show_frames("1000×100 zoomed out, scrolling", lambda: camera.pan(-4, 0))
    camera.pan(-40, 40)
    show_frames("1000×100 zoomed out, painting", stroke(workbench))
    workbench.canvas.interrupted.emit()
    paint_one(workbench, (5, 90))
    show_stalls("1000×100, to the new figures and overlay", run_until(all_is_shown(workbench)))


def world(workbench):
    """400 joined rooms of 25×15 cells with three keys, and the reach overlay."""
    from tests.benchmarks import bench_world  # Not above: it imports the engine.

    level, size = bench_world.world(), (bench_world.ROOM_WIDTH, bench_world.ROOM_HEIGHT)
    rooms = tuple(
        Room(f"{x},{y}", f"Room {x},{y}", Rect(x, y, *size))
        for x, y in product(*map(range, (0, 0), (level.width, level.height), size))
    )
    level = level.with_tiles({(x, 299): "%" for x in random.sample(range(level.width), 8)})
    opened = alone(replace(level, rooms=rooms))
    load_engine(workbench)

    def adopt():
        workbench.files.show(opened)
        workbench.actions["overlay.reach"].trigger()

    def show_waits(name, action):
        began, figures, id_ = time.perf_counter(), workbench.figures, workbench.view.character.id
        stalls = after(action, lambda: (it := figures.analysis(level.id)) and id_ in it.results, 0)
        decided = time.perf_counter() - began
        stalls += run_until(overlay_is_current(workbench))
        show_stalls(name, stalls)
        print(
            f"    {id_}'s verdict after {decided:.1f} s, reach {time.perf_counter() - began:.1f} s"
        )

    show_waits("500×300 world, opening", adopt)
    show_frames("500×300 world, painting", stroke(workbench, 18))
    workbench.canvas.interrupted.emit()
    show_waits("500×300 world, one more tile", partial(paint_one, workbench, (8, 12)))
    camera = workbench.canvas.camera
    camera.zoom_to(3)
    show_frames("500×300 world zoomed out, scrolling", lambda: camera.pan(-2, -1))


def counting(workbench):
    workbench.files.show(alone(unseen(stretched(mario() or SCREEN, 1000))))
    show_overlay(workbench, "danger")
    counted, out_of_time = settled(workbench), for_seconds(5)
    stalls = run_until(lambda: counted() or out_of_time())
    ending = "to the end" if counted() else "unfinished"
    show_stalls(f"1000×14 with an overlay, counting exactly ({ending})", stalls)


def pack(workbench):
    path, document = scratch("many.leap"), workbench.document
    save_pack(Pack(levels=tuple(many_levels())), path)
    load_engine(workbench)
    began = time.perf_counter()
    QTimer.singleShot(0, lambda: workbench.files.open([path]))
    opening = run_until(lambda: document.path == path)
    gestures.drag(workbench, (5, 5))
    workbench.canvas.repaint()
    assert document.modified
    print(f"200 levels: first edit drawn {time.perf_counter() - began:.2f} s after opening")
    show_stalls("opening them", opening)
    show_stalls("while the curve fills in", run_until(settled(workbench)))
    show_stalls("painting on one of them", run_until(for_seconds(3), stroke(workbench)))


def saving(workbench):
    path, document = scratch("many.leap"), workbench.document
    save_pack(Pack(levels=tuple(many_levels())), path)
    load_engine(workbench)
    after(lambda: workbench.files.open([path]), lambda: document.path == path)
    paint_one(workbench, (5, 5))
    assert document.modified
    stalls = after(workbench.files.save, lambda: not document.modified)
    show_stalls("saving 200 levels while they are rated", stalls)


def importing(workbench):
    paths, document = [scratch(f"grid-{n}.txt") for n in range(15)], workbench.document
    for path in paths:
        rows = "\n".join(unseen(stretched(SCREEN, 200)).rows)
        path.write_text(rows.replace("..\n", "S.\n", 1))
    load_engine(workbench)
    stalls = after(lambda: workbench.files.open(paths), lambda: document.level.source)
    show_stalls("importing 15 grids of 200×14", stalls)


def generating(workbench):
    from editor.features.design.generate.dialog import GenerateDialog

    def is_shown():
        return workbench.window.findChild(GenerateDialog).isVisible()

    load_engine(workbench)
    show_stalls(
        "opening the generator", after(workbench.actions["generate.pack"].trigger, is_shown)
    )
    dialog = workbench.window.findChild(GenerateDialog)
    long_enough = for_seconds(4)
    show_stalls(
        "generating", after(dialog.start_button.click, lambda: dialog.best and long_enough())
    )
    before = workbench.document.pack

    def keep():
        if dialog.is_running:
            dialog.start_button.click()
        QTimer.singleShot(100, dialog.accept_button.click)

    show_stalls("adding its levels", after(keep, lambda: workbench.document.pack is not before, 1))


def theme(workbench):
    load_engine(workbench)
    stalls = [after(workbench.actions["view.dark"].trigger, lambda: True, 0.3) for _ in range(4)]
    show_stalls("switching the theme four times", [*chain(*stalls)])


def commands(workbench):
    """Every command of the menus in turn, with any dialog that it opens."""
    load_engine(workbench)
    slowest = {}
    for action in [each for each in workbench.actions if not each.id.startswith(NOT_TIMED)]:
        workbench.actions.refresh()
        if workbench.actions[action.id].isEnabled():
            slowest[action.id] = command(workbench, action.id)
    show_stalls(f"{len(slowest)} commands", [*chain(*slowest.values())])
    cpu = {id_: max(it.cpu for it in stalls) for id_, stalls in slowest.items()}
    print(
        "    most CPU:", ", ".join(f"{id_} {cpu[id_]:.0f} ms" for id_ in nlargest(5, cpu, cpu.get))
    )


def command(workbench, id_):
    before = workbench.document.pack

    def leave():
        for dialog in reversed(workbench.window.findChildren(QDialog)):
            dialog.reject()
        workbench.canvas.end_mode()

    def trigger():
        modal = QTimer(interval=100, timeout=leave)
        modal.start()
        workbench.actions[id_].trigger()
        modal.stop()

    turns = count()

    def is_over():
        return next(turns) > _TURNS_TO_OPEN and not workbench.jobs.is_running("manual")

    stalls = after(trigger, is_over, then_seconds=0.02)
    leave()
    QApplication.sendPostedEvents(
        None, QEvent.Type.DeferredDelete
    )  # No loop here returns to do it.
    if workbench.document.pack is not before:
        stalls += after(workbench.document.undo, lambda: True, then_seconds=0.02)
    return stalls


def game(workbench):
    """A game's own maps: the import dialog, then painting with its art and write-back's marks."""
    from editor.features.import_export.importing.dialog import ImportDialog

    folder = shutil.copytree(TOUR.with_name("lanterns"), scratch("lanterns"))
    load_engine(workbench)

    def dialog():
        return workbench.window.findChild(ImportDialog)

    def is_shown():
        return dialog() and dialog().isVisible() and workbench.idle

    show_stalls("the import dialog", after(lambda: workbench.files.open([folder]), is_shown))
    show_stalls("opening the game", after(dialog().accept, lambda: workbench.idle))
    show_stalls("painting on it", run_until(for_seconds(3), stroke(workbench)))


def first_run(workbench):
    """From an empty kernel cache until jobs can run kernels."""
    workbench.jobs.start("load", lambda _: None, lambda _: None)
    stalls = run_until(lambda: not workbench.jobs.is_running("load"), stroke(workbench))
    show_stalls("painting during first-run compilation", stalls)


SCENARIOS = {
    scene.__name__: scene
    for scene in (
        start,
        painting,
        sample,
        large,
        world,
        counting,
        pack,
        saving,
        importing,
        generating,
        theme,
        commands,
        game,
        first_run,
    )
}


def give_up(_kind, error, _trace):
    """The editor would carry on after a bug, and the figures would then mean nothing."""
    traceback.print_exception(error)
    os._exit(1)


def show_memory():
    kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    text = f"    peak memory {kilobytes / (1024**2 if sys.platform == 'darwin' else 1024):.0f} MB"
    if (statm := Path("/proc/self/statm")).exists():
        shared = int(statm.read_text().split()[2]) * resource.getpagesize()
        text += f", with {shared >> 20} MB of libraries' files"
    print(text)


def play(scene):
    window = next(each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
    sys.excepthook = give_up
    try:
        QTest.qWaitForWindowExposed(window)
        scene(window.workbench)
        show_memory()
    finally:
        window.close_keeping_work()


def main(names):
    if set(names) - set(SCENARIOS):
        sys.exit(f"The scenarios are: {', '.join(SCENARIOS)}")
    for warming in (["compileall", "-q", "editor", "solver_core"], ["solver_core.runtime.warm_up"]):
        subprocess.run([sys.executable, "-m", *warming], check=True)
    for name in names or SCENARIOS:
        with tempfile.TemporaryDirectory() as folder:
            settings = {"LEAPCOUNT_STATE": folder, "SCENARIO": name, "LAUNCHED": str(time.time())}
            if name == "first_run":
                settings["LEAPCOUNT_CACHE"] = folder
            command = [sys.executable, "-m", __spec__.name]
            subprocess.run(command, env={**os.environ, **settings}, check=True)


if __name__ == "__main__":
    if "SCENARIO" in os.environ:
        share_one_heap()  # The editor does both before it makes its QApplication.
        drop_import_hook()
        application = QApplication([])
        QTimer.singleShot(0, lambda: play(SCENARIOS[os.environ["SCENARIO"]]))
        leapcount([])
    else:
        main(sys.argv[1:])
