from dataclasses import replace
from functools import partial

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.features.playtest import live_chance
from editor.features.playtest.frames import FrameTimer
from solver_core.analysis.best_routes import shortest_route
from solver_core.counting import analyze_level, explore
from solver_core.counting.solver import LevelSolver
from solver_core.model import AGILE, RUNNER, TANK, Checkpoint, Enemy, Level, Pack, Tile
from solver_core.playtest import odds
from solver_core.playtest.game import LEAD_IN, GameStage
from solver_core.runtime.job import Job
from tests.editor.gestures import drag, keys, move
from tests.solver_core.playtest.worlds import buttons_for

Key = Qt.Key
KEYS = {
    "LEFT": Key.Key_A,
    "RIGHT": Key.Key_Right,
    "UP": Key.Key_W,
    "DOWN": Key.Key_Down,
    "JUMP": Key.Key_Space,
    "DASH": Key.Key_Shift,
}
VAULT = Level(
    "vault",
    ("..........A...", "..........A...", ".a.o......A..G", "#####..#######"),
    start=(0, 2),
    ceiling=True,
    enemies=(Enemy((12, 0), (7, 0)),),
)
LANE = Level("lane", ("." * 6,) * 2 + ("....G.", "#" * 6), start=(0, 2))


@pytest.fixture
def by_hand(monkeypatch):
    """Time passes only when a test says so."""
    monkeypatch.setattr(FrameTimer, "run", lambda self, running: None)


@pytest.fixture
def play(open_window, settle, qtbot, by_hand):
    def begin(*levels, key="F5", characters=(RUNNER, TANK), variants=(), cursor=None):
        pack = Pack(characters=characters, levels=levels or (VAULT,), variants=variants)
        workbench = open_window(pack, features=["playtest", "painting"])
        if cursor:
            move(workbench, cursor)
        keys(key)
        settle(workbench)
        return workbench, workbench.canvas.mode

    return begin


def run_right(workbench, seconds=5):
    QTest.keyPress(workbench.canvas, Key.Key_Right)
    workbench.canvas.mode.elapse(seconds)
    QTest.keyRelease(workbench.canvas, Key.Key_Right)
    workbench.canvas.repaint()


@pytest.mark.parametrize("character", [RUNNER, AGILE])
def test_the_shortest_route_wins_by_real_keys(play, character):
    workbench, mode = play(characters=(character,))
    graph = LevelSolver(VAULT, [character]).graph(character.id, Job())
    route = shortest_route(graph, 100, Job())
    for tick, given in enumerate(route.inputs):
        for name in buttons_for(*given):
            QTest.keyClick(workbench.canvas, KEYS[name])
        mode.elapse(1 / character.speed if tick else LEAD_IN + 0.5 / character.speed)
        workbench.canvas.repaint()
    mode.elapse(1)
    assert mode.readout().headline.startswith(f"Cleared in {route.ticks} ticks")
    assert mode.readout().chance == 1


def test_time_passes_by_itself_from_the_first_key(open_window, qtbot):
    workbench = open_window(Pack(characters=(AGILE,), levels=(LANE,)), features=["playtest"])
    keys("F5")
    qtbot.waitUntil(lambda: workbench.canvas.mode is not None, timeout=60_000)
    mode = workbench.canvas.mode
    assert not mode.frames.running
    QTest.keyPress(workbench.canvas, Key.Key_D)
    qtbot.waitUntil(lambda: mode.game.stage is GameStage.OVER, timeout=20_000)
    assert mode.game.session.won
    assert not mode.frames.running


def test_the_chance_at_the_start_is_the_levels_and_follows_the_skill(play, settle):
    workbench, mode = play()
    clear = analyze_level(VAULT, [RUNNER, TANK], counts=False).results["runner"].clear
    assert mode.readout().chance == pytest.approx(clear[0.25])
    workbench.view.show_skill(workbench.document.pack.skills[0])
    assert mode.readout().chance is None
    settle(workbench)
    assert mode.readout().chance == pytest.approx(clear[0.1])


def test_later_chances_are_fetched_ahead(play, settle, monkeypatch):
    monkeypatch.setattr(live_chance, "ChancePager", partial(odds.ChancePager, page_bytes=0))
    workbench, mode = play(replace(LANE, moves=9))
    keys("Return")
    chances = []
    for _ in range(7):
        settle(workbench)
        mode.elapse(1 / RUNNER.speed)
        chances.append(mode.readout().chance)
    assert chances == sorted(chances, reverse=True)
    assert chances[0] > chances[-1] == 0


@pytest.mark.parametrize(("moves", "headline"), [(None, ""), (40, "Out of time")])
def test_there_is_a_timer_only_if_the_designer_set_one(play, settle, moves, headline):
    workbench, mode = play(replace(LANE, moves=moves))
    keys("Return")
    settle(workbench)
    mode.elapse(10)
    settle(workbench)
    assert mode.readout().headline == headline
    assert (mode.readout().chance > 0.9) == (moves is None)


def test_play_does_not_wait_for_the_engine(open_window, qtbot, settle, by_hand):
    workbench = open_window(Pack(levels=(LANE,)), ["playtest"], start_solver=False)
    keys("F5")
    qtbot.waitUntil(lambda: workbench.canvas.mode is not None, timeout=60_000)
    mode = workbench.canvas.mode
    run_right(workbench, 0.5)
    seen = mode.game.ticks, mode.readout().chance
    workbench.figures.solver.start()
    settle(workbench)
    assert seen == (2, None)
    assert mode.readout().chance > 0.9


def test_a_level_too_large_to_analyse_can_be_played(play, monkeypatch):
    monkeypatch.setattr(explore, "MAX_STATES", 1000)
    workbench, mode = play(replace(LANE, rows=[row * 20 for row in LANE.rows]))
    assert (mode.readout().chance, mode.readout().no_chance) == (None, "too large to analyse")
    run_right(workbench)
    assert mode.game.session.won


def test_a_key_opens_its_door_on_screen_but_not_in_the_level(play):
    workbench, mode = play()
    door = workbench.canvas.view.box(10, 2).toRect()
    closed = workbench.canvas.grab(door).toImage()
    run_right(workbench)
    assert mode.readout().headline == "Fell into the pit"
    assert set(mode.play_painter.removed.tiles.values()) == {Tile.KEY_A, Tile.DOOR_A, Tile.COIN}
    assert workbench.canvas.grab(door).toImage() != closed
    assert not workbench.document.modified
    keys("R")
    assert mode.game.stage is GameStage.READY
    assert workbench.canvas.grab(door).toImage() == closed


def test_auto_repeat_and_losing_the_focus_are_harmless(play):
    workbench, mode = play(replace(LANE, moves=200), characters=(AGILE,))
    QTest.keyPress(workbench.canvas, Key.Key_Space)
    for _ in range(30):
        for kind in (QEvent.Type.KeyRelease, QEvent.Type.KeyPress):
            repeat = QKeyEvent(kind, Key.Key_Space, Qt.KeyboardModifier.NoModifier, " ", True)
            QApplication.sendEvent(workbench.canvas, repeat)
        mode.elapse(0.03)
    assert sum(action for _, action in mode.game.session.route.inputs) == 3
    QTest.keyPress(workbench.canvas, Key.Key_Right)
    workbench.canvas.clearFocus()
    assert mode.readout().headline == "Paused"
    workbench.canvas.setFocus()
    keys("P")
    mode.elapse(1)
    assert (mode.game.stage, mode.game.pose.x) == (GameStage.RUNNING, 0)


def test_slow_motion_and_switching_character(play):
    workbench, mode = play(LANE)
    keys("T")
    run_right(workbench, 2 * (LEAD_IN + 2.5 / RUNNER.speed))
    assert mode.game.pose.x == pytest.approx(2.5)
    keys("C")
    assert workbench.view.character == mode.game.session.character == TANK
    assert mode.game.stage is GameStage.READY


def test_tool_keys_and_clicks_do_nothing_until_escape(play):
    workbench, mode = play()
    keys("E", "B", "Delete")
    drag(workbench, (4, 0))
    assert workbench.canvas.mode is mode
    assert not workbench.document.modified
    keys("Escape")
    assert not workbench.actions["play.level"].isChecked()
    drag(workbench, (4, 0))
    assert workbench.document.modified


def test_play_from_the_cursor_keeps_the_levels_budget(play):
    workbench, mode = play(key="Shift+F5", cursor=(11, 2))
    from_there = replace(VAULT, start=(11, 2), moves=workbench.figures.analysis("vault").moves)
    clear = analyze_level(from_there, [RUNNER], counts=False).results["runner"].clear
    assert mode.readout().chance == pytest.approx(clear[0.25])
    run_right(workbench)
    assert mode.game.session.route.places == [(11, 2), (12, 2), (13, 2)]


def test_a_level_that_cannot_be_played_says_why(play):
    workbench, mode = play(replace(LANE, start=None))
    assert mode is None
    assert "no start" in workbench.window.statusBar().currentMessage()


def test_an_edit_restarts_the_play_and_one_that_buries_the_start_ends_it(play):
    workbench, mode = play(LANE)
    workbench.document.edit_level("Spikes", LANE.with_tiles({(2, 2): "^"}))
    run_right(workbench)
    assert mode.readout().headline == "Lost to the spikes"
    workbench.document.edit_level("Wall", LANE.with_tiles({(0, 2): "#"}))
    assert workbench.canvas.mode is None


def test_the_camera_follows_and_is_put_back(open_window, settle, by_hand):
    long = Level("long", ("." * 300, "." * 299 + "G", "#" * 300), start=(0, 1))
    workbench = open_window(Pack(characters=(RUNNER,), levels=(long,)), ["playtest"])
    workbench.canvas.camera.fit()
    before = workbench.canvas.view
    keys("F5")
    settle(workbench)
    run_right(workbench, 15)
    visible = workbench.canvas.view.visible(long)
    assert visible.covers((180, 1))
    assert not visible.covers((0, 1))
    keys("F5")
    assert workbench.canvas.view == before


def test_the_pack_is_played_in_order_and_eases_off_after_losses(play, settle):
    gap = replace(LANE.with_tiles({(2, 3): "."}), id="gap")
    for_tank = replace(LANE, id="for-tank", characters=("tank",))
    bridged = replace(LANE, id="bridged", variant_of="gap", variant_slip=0.4)
    workbench, mode = play(LANE, for_tank, gap, variants=(bridged,), key="Ctrl+F5")
    run_right(workbench)
    keys("Return")
    settle(workbench)
    assert workbench.document.level.id == "gap"

    keys("T")
    run_right(workbench)
    assert mode.run.estimate.attempts == 1, "slow motion does not count"
    keys("T", "T", "Return")
    for _ in range(4):
        if workbench.document.level.id == "gap":
            run_right(workbench)
            keys("Return")
    where, estimate = mode.readout().notes
    assert where == "Level 3 of 3: gap (easier variant)"
    assert estimate.startswith(f"Estimated slip {mode.run.estimate.slip:.2f}")

    run_right(workbench)
    keys("Return")
    assert workbench.canvas.mode is None
    assert "playtest.pack" in workbench.notices.shown


LEGS = Level(
    "legs",
    ("." * 12, "." * 12, "...........G", "########.###"),
    start=(0, 2),
    checkpoints=(Checkpoint((4, 2)),),
)


def test_a_loss_goes_back_to_the_checkpoint_and_each_leg_is_a_play(play, settle):
    workbench, mode = play(LEGS, key="Ctrl+F5")
    first, second = analyze_level(LEGS, [RUNNER, TANK], counts=False).results["runner"].legs
    assert mode.readout().chance == pytest.approx(first.clear[0.25])
    run_right(workbench)
    assert (mode.readout().headline, mode.run.estimate.attempts) == ("Fell into the pit", 2)
    keys("R")
    settle(workbench)
    assert mode.game.pose.x == 4
    assert mode.readout().chance == pytest.approx(second.clear[0.25])
    keys("Backspace")
    settle(workbench)
    assert mode.game.pose.x == 0
    assert mode.readout().chance == pytest.approx(first.clear[0.25])


def test_checkpoints_are_dropped_once_a_leg_proves_hopeless(play, settle):
    workbench, mode = play(LEGS)
    workbench.document.edit_level("Key", replace(LEGS, checkpoints=(Checkpoint((4, 2), "a"),)))
    settle(workbench)
    assert mode.game.session.leg_index is None
    assert mode.readout().notes == ["Checkpoints are ignored: leg 1 cannot be won"]
    assert 0 < mode.readout().chance < 1
