import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from editor.features import insight
from editor.features.calibration.dialog import CalibrationDialog
from editor.features.playtest.frames import FrameTimer
from solver_core.model import RUNNER, Checkpoint, Level, Pack
from tests.editor.gestures import keys

LEGS = Level(
    "legs",
    ("." * 12, "." * 12, "...........G", "########.###"),
    start=(0, 2),
    checkpoints=(Checkpoint((4, 2)),),
)


@pytest.fixture
def workbench(open_window):
    pack = Pack(characters=(RUNNER,), levels=(LEGS,))
    return open_window(pack, ["calibration", "playtest", "insight"])


def open_dialog(workbench):
    workbench.actions["calibration.open"].trigger()
    dialog = workbench.window.findChild(CalibrationDialog)
    while not dialog.isVisible():
        QTest.qWait(2)
    return dialog


def test_from_a_playtest_to_a_skill_and_deaths(workbench, settle, monkeypatch, tmp_path):
    path = tmp_path / "plays.csv"
    monkeypatch.setattr(FrameTimer, "run", lambda self, running: None)
    for chooser in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, chooser, lambda *_: (str(path), ""))
    keys("F5")
    settle(workbench)
    for before in ((), ("R", "T")):  # The second play is in slow motion.
        keys(*before)
        QTest.keyPress(workbench.canvas, Qt.Key.Key_Right)
        workbench.canvas.mode.elapse(5)
        QTest.keyRelease(workbench.canvas, Qt.Key.Key_Right)
    keys("Escape")
    workbench.actions["play.save_attempts"].trigger()
    assert path.read_text().split()[1:] == ["legs,runner,yes,1,,", "legs,runner,no,2,8,3"]

    dialog = open_dialog(workbench)
    dialog.open_button.click()
    settle(workbench)
    slip = dialog.query.value.calibration.fit.slip
    assert dialog.headline.text().startswith(f"plays.csv: Estimated slip {slip:.3f}")
    assert dialog.plot.points.getData()[1].tolist() == [0.5]
    dialog.add_button.click()
    assert workbench.view.skill == workbench.document.pack.skills[-1]
    assert workbench.view.slip == slip

    dialog.deaths_button.click()
    settle(workbench)
    reading = workbench.require(insight.install).legend.reading((8, 3))
    assert reading.endswith("lost to pits; 1 of 1 recorded death")

    workbench.document.edit_level("Fill", LEGS.with_tiles({(8, 3): "#"}))
    assert dialog.headline.text().startswith("From before an edit")
    settle(workbench)
    assert "deaths are from before an edit" in workbench.require(insight.install).legend.summary
    dialog.playtests_button.click()
    settle(workbench)
    assert dialog.headline.text().endswith("Left out: 2 attempts from before an edit.")


def test_a_bad_file_shows_its_line_and_no_fit(workbench, settle, tmp_path):
    (tmp_path / "plays.csv").write_text("level,won\nlegs,1\n<b>x,0")
    dialog = open_dialog(workbench)
    dialog.open_file(tmp_path / "plays.csv")
    settle(workbench)
    assert "line 3: the pack has no level “<b>x”" in dialog.headline.text()
    assert not dialog.add_button.isEnabled()
