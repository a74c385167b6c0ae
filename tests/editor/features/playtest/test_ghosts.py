from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from editor.features.playtest.ghosts.bar import GhostBar
from editor.features.playtest.ghosts.replay import Replay
from solver_core.model import AGILE, RUNNER, TANK, Enemy, Level, Lift, Pack
from tests.editor.gestures import drag, keys

GAP = Level(
    "gap",
    (*["." * 20] * 7, "." * 19 + "G", "#" * 7 + "." * 6 + "#" * 7),
    start=(0, 7),
    enemies=(Enemy((2, 0), (8, 0), speed=4),),
)


@pytest.fixture
def watch(open_window, settle):
    def begin(key="F6", level=GAP):
        pack = Pack(characters=(RUNNER, TANK, AGILE), levels=(level,))
        workbench = open_window(pack, features=["playtest", "painting"])
        keys(key)
        settle(workbench)
        return workbench, workbench.findChild(Replay), workbench.window.findChild(GhostBar)

    return begin


def teams(replay):
    return [team for team, _ in replay.ghosts.teams]


def test_a_race_runs_in_real_seconds_and_says_who_cannot_win(watch, qtbot):
    _, replay, bar = watch("Shift+F6")
    runner, tank, agile = teams(replay)
    assert runner.summary == "wins in 19 ticks (1.6 s)"
    assert (tank.routes, tank.summary) == ((), "can't win: blocked by terrain")
    assert agile.seconds < runner.seconds == 19 / 12
    qtbot.waitUntil(lambda: bar.slider.value() > 0)


def test_the_slider_pauses_and_moves_the_enemies(watch):
    workbench, replay, bar = watch()
    canvas = workbench.canvas

    def enemy_home():
        return canvas.grab(canvas.view.box(2, 0).toRect()).toImage()

    keys("Ctrl+F6")
    QTest.keyClick(bar.slider, Qt.Key.Key_Home)
    at_first = enemy_home()
    QTest.keyClick(bar.slider, Qt.Key.Key_PageUp)
    assert (replay.seconds, replay.playing, bar.time.text()) == (
        1,
        False,
        "tick 12 · 1.00 of 3.0 s",
    )
    assert enemy_home() != at_first
    QTest.keyClick(bar.slider, Qt.Key.Key_Home)
    assert enemy_home() == at_first
    QTest.mouseClick(bar.pause, Qt.MouseButton.LeftButton)
    assert replay.playing


def test_the_slider_steps_by_ticks_through_a_cycle_even_when_nobody_can_win(watch):
    lift = Lift((7, 5), (11, 5), speed=2)
    workbench, replay, bar = watch(level=replace(GAP, start=None, enemies=(), lifts=(lift,)))
    assert bar.slider.maximum() == 4 * RUNNER.speed
    QTest.keyClick(bar.slider, Qt.Key.Key_Home)
    replay.pause_at(5)
    cells = []
    for key in ".,":
        keys(key)
        cells.append((replay.tick, lift.position(replay.moment.steps(lift))))
    assert cells == [(6, (8, 5)), (5, (7, 5))]
    drag(workbench, (1, 1), (2, 1))
    assert (workbench.document.level.rows[1][:3], replay.tick) == (".##", 5)


def test_ghosts_follow_an_edit_and_are_dimmed_until_they_have(watch, settle):
    workbench, replay, bar = watch()
    drag(workbench, *((15, y) for y in range(8)))
    assert replay.query.stale
    assert not bar.follow.isChecked()
    settle(workbench)
    assert not replay.query.stale
    assert not teams(replay)[0].routes


def test_a_crowd_follows_the_skill_and_can_be_drawn_again(watch, settle):
    workbench, replay, bar = watch()
    QTest.keyClick(bar.kinds, Qt.Key.Key_End)
    wins = []
    for skill in workbench.document.pack.skills:
        workbench.view.show_skill(skill)
        settle(workbench)
        (crowd,) = teams(replay)
        wins.append(sum(route.won for route in crowd.routes))
        assert crowd.summary.startswith(f"{wins[-1]} of these {len(crowd.routes)} clear")
    assert wins[0] > wins[1] > wins[2]
    replay.seek(replay.duration)
    workbench.canvas.repaint()
    QTest.mouseClick(bar.reroll, Qt.MouseButton.LeftButton)
    settle(workbench)
    assert teams(replay)[0].routes[0].inputs != crowd.routes[0].inputs


def test_a_draft_has_no_ghosts_and_says_so(watch):
    workbench, replay, _ = watch(level=replace(GAP, start=None))
    workbench.canvas.repaint()
    assert teams(replay)[0].summary == "The level has no start."


def test_a_playtest_and_the_ghosts_give_way_to_each_other(watch, settle):
    workbench, replay, bar = watch()
    keys("F5")
    settle(workbench)
    assert not bar.isVisible()
    assert workbench.canvas.shows_enemies
    keys("F6")
    assert workbench.canvas.mode is None
    assert replay.shown
