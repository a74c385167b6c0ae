from dataclasses import replace

from PySide6.QtCore import Qt

from editor.features.verify.dialog import VerifyDialog
from tests.editor.gestures import keys
from tests.solver_core.sat.test_verification import SMALL, planted


def verifying(bench):
    keys("F7")
    return bench.window.findChild(VerifyDialog)


def test_it_checks_the_shown_figures_and_dims_them_after_an_edit(open_window, settle, monkeypatch):
    bench = open_window(SMALL, features=["verify"])
    settle(bench)
    monkeypatch.setattr(bench.figures, "analysis", planted(SMALL, total=17).get)
    dialog = verifying(bench)
    settle(bench)
    row = dialog.table.topLevelItem(0)
    assert [row.text(column) for column in (2, 3, 4)] == [
        "✓ agrees: 2",
        "✓ agrees: 10",
        "✕ DISAGREES",
    ]
    assert dialog.summary.text() == "Of 3 figures: 1 DISAGREE, 2 confirmed in full."
    assert "but the engine counts 17" in dialog.details.toPlainText()
    assert not dialog.stop_button.isEnabled()

    bench.document.edit_level("Edit", lambda level: replace(level, moves=6))
    assert row.data(3, Qt.ItemDataRole.ForegroundRole) == bench.theme.colours.dimmed
    assert "out of date" in dialog.summary.text()


def test_stop_says_that_it_is_unfinished(open_window, settle, qtbot):
    bench = open_window(SMALL, features=["verify"])
    dialog = verifying(bench)
    qtbot.mouseClick(dialog.stop_button, Qt.MouseButton.LeftButton)
    settle(bench)
    assert dialog.summary.text() == "Stopped: 0 of 1 done."
