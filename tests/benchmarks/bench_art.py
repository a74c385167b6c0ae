"""Panning, zooming and painting a 500×100 map in its own art, in the real window.

    xvfb-run -a -s "-screen 0 1366x768x24" python -m tests.benchmarks.bench_art

The map repeats the sample game: four tile layers, a repeating image layer, translucent lights and
enemies. Panning runs diagonally at 24 pixels a frame, over parts that are not cached.
"""

import os
import resource as usage
import shutil
import statistics
import tempfile
import time
from copy import deepcopy
from itertools import cycle, product
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from PySide6.QtWidgets import QApplication

from editor.canvas.camera import ZOOMS
from editor.safety import GarbageCollector
from editor.state.art_library import ArtView
from editor.window import MainWindow
from solver_core.formats.importer import import_files
from solver_core.runtime.folders import resource
from tests.benchmarks.event_loop import after, run_until, show_frames, show_stalls

WIDTH, HEIGHT, STEP = 500, 100, 24
FEATURES = ["import_export", "levels", "view", "write_back"]


def large_map(folder):
    path = Path(shutil.copytree(resource("samples", "lanterns"), folder / "game")) / "2-hollow.tmx"
    tree = ElementTree.parse(path)
    root = tree.getroot()
    width, height = int(root.get("width")), int(root.get("height"))
    for sized in (root, *root.findall("layer")):
        sized.attrib |= {"width": str(WIDTH), "height": str(HEIGHT)}
    for data in root.iter("data"):
        gids = np.array(data.text.split(","), int).reshape(height, width)
        data.text = ",".join(map(str, np.tile(gids, (6, 13))[:HEIGHT, :WIDTH].ravel()))
    root.find("imagelayer").attrib |= {"repeatx": "1", "repeaty": "1"}
    for group in root.findall("objectgroup"):
        for obj, x, y in product(list(group), range(WIDTH // width), range(HEIGHT // height)):
            if x or y:
                group.append(copy := deepcopy(obj))
                copy.set("x", str(int(obj.get("x")) + 16 * width * x))
                copy.set("y", str(int(obj.get("y")) + 16 * height * y))
    tree.write(path)
    return path


def pan(camera):
    heading = [-STEP, -STEP / 3]

    def advance():
        before = camera.view
        camera.pan(*heading)
        heading[0] *= -1 if camera.view.left == before.left else 1
        heading[1] *= -1 if camera.view.top == before.top else 1

    return advance


def finish(canvas):
    canvas.repaint()
    run_until(lambda: canvas.is_complete)


def cpu_ms(action, canvas):
    start = time.thread_time()
    action()
    canvas.repaint()
    return 1000 * (time.thread_time() - start)


def main(folder):
    os.environ["LEAPCOUNT_STATE"] = str(folder)
    application = QApplication(["bench"])
    GarbageCollector(application)
    window = MainWindow(import_files(large_map(folder)).pack, FEATURES)
    workbench, canvas = window.workbench, window.workbench.canvas
    window.resize(application.primaryScreen().size())
    start = time.perf_counter()
    stalls = after(window.show, lambda: workbench.art.to_draw(canvas.level) and workbench.jobs.idle)
    print(f"Art loaded in {time.perf_counter() - start:.1f} s; canvas {canvas.size().toTuple()}")
    show_stalls("Opening", stalls)
    for zoom, view in product((32, 16, 4), (ArtView.MEANINGS, ArtView.ART)):
        workbench.art.show(view)
        canvas.camera.zoom_to(zoom)
        finish(canvas)
        show_frames(f"{view}, panning at {zoom} pixels a cell", pan(canvas.camera))
    canvas.camera.centre_on(WIDTH / 2, HEIGHT / 2)
    times = {zoom: cpu_ms(lambda zoom=zoom: canvas.camera.zoom_to(zoom), canvas) for zoom in ZOOMS}
    print(f"Slowest first frame after a zoom: {max(times.values()):.0f} ms of CPU")
    canvas.camera.zoom_to(16)
    finish(canvas)
    document, (x, y, *_) = workbench.document, canvas.view.visible(canvas.level)

    def edit(cell, tile):
        return lambda: document.edit_level("Paint", lambda level: level.with_tiles({cell: tile}))

    edits = [edit((x + n, y + 9), tile) for n, tile in zip(range(40), cycle("#."))]
    print(f"An edit and its frame: {statistics.median(cpu_ms(it, canvas) for it in edits):.1f} ms")
    run_until(lambda: workbench.jobs.idle)
    print(f"Peak memory: {usage.getrusage(usage.RUSAGE_SELF).ru_maxrss // 1024} MB")
    window.close_keeping_work()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
