import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from solver_core.formats.importer import import_files


@pytest.fixture
def workbench(open_window):
    return open_window(features=["import_export.exporting"])


@pytest.fixture
def answer(qtbot):
    """`answer(*replies)` types a path into each file dialog to come, or presses a named button."""
    waiting, timer = [], QTimer(interval=10)

    def reply():
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QFileDialog) and waiting and not isinstance(waiting[0], str):
            field = dialog.findChild(QLineEdit, "fileNameEdit")
            field.setFocus()
            field.setText(str(waiting.pop(0)))
            qtbot.keyClick(field, Qt.Key.Key_Return)
        elif isinstance(dialog, QMessageBox):
            label = waiting.pop(0) if waiting else "Cancel"
            [button] = [each for each in dialog.buttons() if each.text().endswith(label)]
            qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
        elif dialog:
            dialog.reject()

    timer.timeout.connect(reply)
    timer.start()
    yield lambda *replies: waiting.extend(replies)
    timer.stop()
    assert not waiting


def test_the_report_is_exported_by_keyboard(workbench, answer, settle, qtbot, tmp_path):
    answer(tmp_path / "team")
    modifiers = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
    qtbot.keyClick(workbench.window, Qt.Key.Key_E, modifiers)
    assert [run.title for run in workbench.jobs.titled()] == ["Exporting"]
    settle(workbench)
    assert "flat" in (tmp_path / "team.html").read_text(encoding="utf-8")
    assert workbench.notices.shown["export"].text == f"Exported to {tmp_path / 'team.html'}."


@pytest.mark.parametrize(("button", "first_row"), [("Cancel", "mine"), ("Replace", "." * 20)])
def test_files_in_a_folder_are_replaced_only_when_agreed(
    workbench, answer, settle, tmp_path, button, first_row
):
    (tmp_path / "flat.txt").write_text("mine")
    answer(tmp_path, button)
    workbench.actions["export.text"].trigger()
    settle(workbench)
    assert (tmp_path / "flat.txt").read_text().splitlines()[0] == first_row


def test_a_dismissed_dialog_starts_nothing(workbench, answer):
    workbench.actions["export.csv"].trigger()
    assert workbench.jobs.idle


def test_a_failure_is_shown(workbench, answer, settle, tmp_path):
    (tmp_path / "flat.tmx").mkdir()
    answer(tmp_path)
    workbench.actions["export.tiled"].trigger()
    settle(workbench)
    [notice] = workbench.notices.shown.values()
    assert "flat.tmx: this is a folder" in notice.text


def test_the_sources_folder_is_refused_without_asking_first(open_window, answer, settle, tmp_path):
    (tmp_path / "cave.txt").write_text("S..G\n####\n")
    workbench = open_window(import_files(tmp_path).pack, features=["import_export.exporting"])
    answer(tmp_path)
    workbench.actions["export.text"].trigger()
    settle(workbench)
    assert "a level was imported from this file" in workbench.notices.shown["error"].text
