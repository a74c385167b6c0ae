import subprocess
import sys
import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest

from editor.canvas.overlays.catalogue import OVERLAYS
from editor.canvas.overlays.subject import Subject
from editor.canvas.viewport import Viewport
from editor.features.characters.card import Card
from editor.features.insight.overlays import Overlays
from editor.features.insight.risk_strip import RiskStrip
from editor.features.insight.scene_layer import SceneLayer
from editor.widgets import LIGHT
from editor.widgets.svg import blank_image
from solver_core.analysis import cache
from solver_core.counting.solver import LevelSolver
from solver_core.model import REGULAR, TANK, Pack
from solver_core.runtime.job import Job
from tests.editor import gestures
from tests.editor.features.insight.conftest import HOLE, LEVELS, PIT
from tests.solver_core.analysis.brute_force import level_of

ALT = Qt.KeyboardModifier.AltModifier


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    return np.array(image.constBits(), np.int16).reshape(image.height(), image.width(), 4)


def colour_at(workbench, cell):
    return workbench.canvas.grab().toImage().pixelColor(gestures.pixel(workbench, cell))


def dig(workbench, *columns):
    tiles = {(x, y): "." for x in columns for y in (6, 7)}
    workbench.document.edit_level("Dig", lambda level: level.with_tiles(tiles))


def tank_notes(workbench):
    return workbench.window.findChildren(Card)[0].notes


def test_each_number_key_draws_its_overlay(window, settle):
    workbench = window(replace(HOLE, ceiling=True, rows=("#" * 20, *HOLE.rows[1:])))
    overlays, titles, looks = workbench.findChild(Overlays), [], set()
    for key in "123456780":
        gestures.keys(key)
        settle(workbench)
        titles.append(overlays.legend and overlays.legend.title.split(":")[0])
        looks.add(pixels(workbench.canvas.grab().toImage()).tobytes())
    assert titles == [*(overlay.label for overlay in OVERLAYS.values()), None]
    assert len(looks) == 9


def test_an_overlay_is_dimmed_until_it_has_followed_an_edit(window, settle):
    workbench = window()
    overlays, beyond = workbench.findChild(Overlays), (17, 4)
    bare = colour_at(workbench, beyond)
    gestures.keys("1")
    settle(workbench)
    reached = colour_at(workbench, beyond)
    dig(workbench, 9, 10, 11)
    assert overlays.query.note == "updating…"
    assert len({each.name() for each in (bare, reached, colour_at(workbench, beyond))}) == 3
    settle(workbench)
    assert colour_at(workbench, beyond) == bare
    assert overlays.legend.captions[0].text == "gap of 6; Tank clears 4"


def test_reach_marks_the_bed_of_a_pool_and_not_each_row_of_it(window, settle):
    workbench = window(level_of("......", "S....G", *["##~~##"] * 3, "######"))
    gestures.keys("1")
    settle(workbench)
    reached, floors = workbench.findChild(Overlays).legend.marks
    assert reached.cells[2:5, 2].all()
    assert np.flatnonzero(floors.cells[:, 2]).tolist() == [4]


def test_another_levels_overlay_is_never_shown(window, settle):
    workbench = window()
    gestures.keys("1")
    settle(workbench)
    workbench.document.open_level("hole")
    assert not workbench.findChild(Overlays).legend.marks


def test_a_draft_says_what_it_lacks(window, settle):
    workbench = window(replace(PIT, start=None))
    gestures.keys("4")
    settle(workbench)
    assert workbench.findChild(Overlays).legend.summary == "Danger; The level has no start."
    assert "no start" in workbench.window.findChild(RiskStrip).heading.text()


def test_a_cancelled_overlay_says_so_and_can_be_asked_for_again(window, settle, qtbot, monkeypatch):
    workbench, begun = window(), threading.Event()
    overlays = workbench.findChild(Overlays)

    def endless(_, job):
        begun.set()
        while begun.wait():
            job.check()

    with monkeypatch.context() as patch:
        patch.setattr(cache, "find_reach", endless)
        gestures.keys("1")
        qtbot.waitUntil(lambda: begun.is_set() and workbench.actions["work.cancel"].isEnabled())
        gestures.keys("Ctrl+.")
        settle(workbench)
    assert overlays.query.note == "stopped"
    gestures.keys("1")
    settle(workbench)
    assert overlays.legend.marks


def test_the_card_names_the_blockage_and_shows_it(window, settle):
    workbench = window()
    notes = tank_notes(workbench)
    dig(workbench, 9, 10, 11)
    settle(workbench)
    assert notes.label.text() == "Can't get past column 5: gap of 6; Tank clears 4"
    QTest.mouseClick(notes.buttons["Show"], gestures.LEFT)
    assert workbench.findChild(Overlays).name == "reach"
    workbench.document.undo()
    settle(workbench)
    assert not notes.isVisible()


def test_the_button_raises_the_budget_as_one_undo_step(window, settle):
    workbench = window(replace(PIT, moves=9))
    QTest.mouseClick(tank_notes(workbench).buttons["Raise the budget"], gestures.LEFT)
    settle(workbench)
    assert workbench.figures.analysis(PIT.id).results["tank"].status == "ok"
    workbench.document.undo()
    assert workbench.document.level.moves == 9


def test_alt_over_a_floor_draws_the_jumps(window, settle):
    workbench = window()
    jumps, bare = workbench.findChild(Overlays).jumps, colour_at(workbench, (4, 4))
    gestures.move(workbench, (3, 6), ALT)
    settle(workbench)
    assert colour_at(workbench, (4, 4)) != bare
    gestures.move(workbench, (3, 1), ALT)
    settle(workbench)
    assert jumps.scene.summary == "Jumps: Tank; point at a place where it can stand"
    gestures.move(workbench, (3, 5))
    assert jumps.scene is None


def test_the_risk_strip_lines_up_with_the_canvas(window):
    workbench = window(PIT)
    strip, canvas = workbench.window.findChild(RiskStrip), workbench.canvas
    assert np.flatnonzero(strip.risks).tolist() == [6, 7, 8]
    assert strip.describe(7).endswith("to pits")
    for _ in range(2):
        image = strip.grab().toImage()
        columns = [round(canvas.view.centre((x, 0)).x()) for x in range(4, 11)]
        barred = [image.pixelColor(x, image.height() - 1) != LIGHT.plot for x in columns]
        assert barred == [False, False, True, True, True, False, False]
        gestures.wheel(workbench, QPoint(columns[3], 100), 2, gestures.CONTROL)
        canvas.camera.pan(37, 0)


def test_the_risk_strip_names_the_blockage_of_a_character_that_cannot_win(window):
    wall = {(x, y): "#" for x in (190, 191) for y in range(6)}
    long = level_of(*["." * 200] * 5, "S" + "." * 198 + "G", "###..." + "#" * 194)
    workbench = window(long.with_tiles(wall))
    strip, canvas = workbench.window.findChild(RiskStrip), workbench.canvas
    assert "no play wins · can't get past column 189" in strip.heading.text()
    assert "worst" not in strip.heading.text()
    assert not strip.risks.any()
    assert strip.describe(4) == ""
    assert not canvas.view.visible(long).covers((189, 5))
    workbench.actions["risk.worst"].trigger()
    assert canvas.view.visible(long).covers((189, 5))


def test_a_tall_level_has_its_risk_by_row(window, settle):
    workbench = window(level_of("S..", "#..", "..^", "..#", "...", "G..", "###"))
    strip = workbench.window.findChild(RiskStrip)
    workbench.view.choose_character("runner")
    settle(workbench)
    assert np.flatnonzero(strip.risks).tolist() == [2]
    assert strip.heading.text().startswith("Risk by row · Runner, regular · worst is row 2")


@pytest.mark.parametrize("ratio", [1, 1.5])
@pytest.mark.parametrize("name", ["reach", "route", "traffic", "danger", "compare"])
def test_cached_squares_join_without_seams(qapp, name, ratio):
    pack = Pack(levels=LEVELS)
    subject = Subject.of(pack, LEVELS[0], TANK, REGULAR, LIGHT)
    scene = OVERLAYS[name].build(
        cache.AnalysisCache(LevelSolver(LEVELS[0], pack.characters)), subject, Job()
    )
    view = Viewport(40, -22, 4, 800, 340, ratio)
    whole, joined = (blank_image(round(800 * ratio), round(340 * ratio)) for _ in range(2))
    for image in (whole, joined):
        image.setDevicePixelRatio(ratio)
    with QPainter(whole) as painter:
        scene.paint_marks(painter, view)
    with QPainter(joined) as painter:
        SceneLayer().paint(painter, view, scene, stale=False)
    assert pixels(whole).any()
    assert (abs(pixels(whole) - pixels(joined)) > 60).mean() < 1e-4


def test_the_feature_loads_without_the_engine():
    code = "import sys, editor.features.insight; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_labels_keep_clear_of_the_legend(window, settle):
    workbench = window()
    canvas = workbench.canvas
    assert canvas.label_area == canvas.camera.work_area
    gestures.keys("4")
    settle(workbench)
    canvas.grab()
    assert canvas.label_area.top() > canvas.camera.work_area.top() + canvas.fontMetrics().height()
    workbench.notices.post("long", "Two\nlines", "warning")
    canvas.grab()
    assert canvas.label_area.top() > workbench.notices.height() + canvas.fontMetrics().height()
