from dataclasses import replace
from itertools import combinations

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDockWidget

from editor.features.help import GESTURES
from solver_core.counting import analyze_level
from solver_core.model import Pack
from solver_core.model.editing import packs
from tests.conftest import ROOT
from tests.editor.conftest import FLAT
from tests.editor.gestures import drag, keys, move, press, release
from tests.editor.panels import finish_layout


@pytest.fixture
def dialog(qtbot):
    def open_(shortcut):
        keys(shortcut)
        opened = QApplication.activeModalWidget()
        qtbot.waitUntil(opened.isActiveWindow)
        return opened

    return open_


def test_no_two_actions_share_a_shortcut(open_window):
    def clash(a, b):
        same_scope = a.scope is b.scope or None in (a.scope, b.scope)
        return same_scope and any(key in b.keys for key in a.keys)

    assert not [(a.id, b.id) for a, b in combinations(open_window().actions, 2) if clash(a, b)]


def test_the_manual_lists_every_shortcut(open_window):
    page = (ROOT / "docs" / "shortcuts.md").read_text(encoding="utf-8")
    used = {key.toString() for action in open_window().actions for key in action.keys}
    assert not [key for key in used if f"`{key}`" not in page]
    assert not [gesture for gesture in GESTURES if gesture not in page]


def test_the_canvas_is_the_larger_part_of_a_small_screen(open_window):
    bench = open_window()
    assert bench.window.minimumSizeHint().height() <= 700
    assert bench.window.width() == 1366
    assert bench.canvas.width() > 0.6 * 1366
    assert bench.canvas.height() > 0.72 * bench.window.height()


def test_figures_change_while_the_mouse_is_down(bench, settle):
    def difficulty():
        return bench.figures.figure("flat", "tank", lambda result: result.difficulty(0.25))

    settle(bench)
    flat = difficulty()
    keys("E")
    press(bench, (8, 7))
    for cell in ((8, 6), (9, 6), (9, 7), (10, 7), (10, 6)):
        move(bench, cell)
    settle(bench)
    fresh = analyze_level(bench.document.level, bench.document.pack.characters)
    assert difficulty().value == pytest.approx(fresh.results["tank"].difficulty(0.25))
    assert difficulty().value > flat.value
    assert not difficulty().stale
    assert bench.figures.baseline().results["tank"].difficulty(0.25) == flat.value
    release(bench, (10, 6))


def test_a_figure_stays_but_is_stale_until_its_successor_comes(bench, settle, monkeypatch):
    def paths():
        return bench.figures.figure("flat", "tank", lambda result: result.winning)

    settle(bench)
    before = paths()
    drag(bench, (5, 5))
    with monkeypatch.context() as patch:
        patch.setattr(bench.figures.solver, "analysis", lambda _: None)
        assert paths() == replace(before, stale=True)
    settle(bench)
    assert paths().value != before.value
    assert not paths().stale


def test_undo_goes_back_to_the_level_that_it_changes(open_window):
    document = open_window(Pack(levels=(FLAT, replace(FLAT, id="b"))), []).document
    document.apply("Delete", packs.delete_levels(document.pack, ["flat"]))
    assert document.level.id == "b"
    document.undo()
    assert document.level is FLAT


def test_level_properties(bench, dialog):
    form = dialog("Alt+Return")
    QTest.keyClicks(form.name, "<b>Cave")
    form.automatic.click()
    form.moves.setValue(60)
    assert "Tank 12.0" in form.seconds.text()
    form.ceiling.click()
    for row in range(3):
        form.meant_for.item(row).setCheckState(Qt.CheckState.Unchecked)
    assert not form.ok.isEnabled()
    form.meant_for.item(1).setCheckState(Qt.CheckState.Checked)
    keys("Return")
    wanted = replace(FLAT, name="<b>Cave", moves=60, ceiling=True, characters=("runner",))
    assert bench.document.level == wanted


def test_resizing_previews_and_refuses_too_much(bench, dialog):
    form = dialog("Ctrl+R")
    form.sides["left"].setValue(2048)
    assert "limit of 2,048" in form.problem.text()
    assert not form.ok.isEnabled()
    form.sides["left"].setValue(5)
    form.sides["top"].setValue(-2)
    assert bench.canvas.level.width == 25
    assert not bench.document.modified
    keys("Return")
    assert bench.document.level.start == (6, 3)
    assert bench.document.level.rows[-1] == "#" * 25
    assert bench.canvas.preview is None


def test_the_finder_runs_a_command(bench, dialog):
    finder = dialog("Ctrl+Shift+P")
    QTest.keyClicks(finder.query, "zoom")
    scale = bench.canvas.view.scale
    keys("Down", "Return")
    assert bench.canvas.view.scale < scale


def test_the_finder_stops_at_the_ends_of_its_list(bench, dialog):
    finder = dialog("Ctrl+Shift+P")
    keys("Up", "PgUp")
    assert finder.list.currentIndex().row() == 0
    QTest.keyClicks(finder.query, "no such command")
    keys("Down", "Esc")


def test_the_shortcut_list_has_actions_and_gestures(bench, dialog):
    listed = {command.text: command.keys for command in dialog("Shift+F1").found}
    assert listed["Brush"] == "B"
    assert listed["Pan"] == GESTURES["Pan"]


def test_one_key_hides_the_panels_and_puts_them_back(open_window, qtbot):
    bench = open_window(features=["painting", "view", "levels", "curve"])
    docks = {dock.objectName(): dock for dock in bench.window.findChildren(QDockWidget)}
    docks["curve"].close()
    finish_layout()
    size = bench.canvas.size()
    for key in ("F12", "T"):
        keys("F12")
        qtbot.waitUntil(lambda: bench.canvas.width() == bench.window.width())
        keys(key)
        qtbot.waitUntil(lambda: bench.canvas.size() == size)
        assert {name for name, dock in docks.items() if dock.isVisible()} == {"tiles", "levels"}


def test_hidden_panels_are_back_at_the_next_start(bench, open_window):
    keys("F12")
    assert bench.docks.all_hidden
    bench.window.close()
    again = open_window(features=["painting", "view", "levels"])
    assert again.window.findChild(QDockWidget, "tiles").isVisible()


def test_layout_and_switches_are_remembered(bench, open_window):
    keys("Ctrl+G", "Ctrl+Shift+T")
    dark = bench.theme.dark
    bench.window.findChild(QDockWidget, "tiles").close()
    bench.window.close()
    again = open_window(features=["painting", "view", "levels"])
    tiles = again.window.findChild(QDockWidget, "tiles")
    assert (again.canvas.shows_grid, again.theme.dark, tiles.isVisible()) == (False, dark, False)
    again.actions["view.reset_layout"].trigger()
    assert tiles.isVisible()
