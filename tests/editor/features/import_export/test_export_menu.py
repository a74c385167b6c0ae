from dataclasses import replace

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from editor.features.import_export.exporting.options_dialog import ExportOptionsDialog
from editor.features.import_export.exporting.pictures import PictureExport
from solver_core.export.selection import Selection
from solver_core.formats.importer import import_files
from solver_core.model import Level, Pack
from solver_core.runtime.job import Job


@pytest.fixture
def workbench(open_window):
    return open_window(features=["import_export.exporting"])


@pytest.fixture
def answer(qtbot):
    """`answer(*replies)` types a path into each file dialog to come, or presses a named button.

    A tuple chooses the levels and the tile size.
    """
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
        elif isinstance(dialog, ExportOptionsDialog):
            if waiting and isinstance(waiting[0], tuple):
                levels, size = waiting.pop(0)
                dialog.levels.setCurrentIndex(dialog.levels.findText(levels))
                dialog.tile_size.setValue(size)
            qtbot.keyClick(dialog, Qt.Key.Key_Return)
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


@pytest.mark.parametrize(("kind", "suffix"), [("tiled", ".tmx"), ("png", ".png")])
def test_variants_are_exported_at_a_tile_size(open_window, answer, settle, tmp_path, kind, suffix):
    cave = Level("cave", ("..G", "###"), start=(0, 0))
    pack = Pack(levels=(cave,), variants=(replace(cave, id="easy", variant_of="cave"),))
    workbench = open_window(pack, features=["import_export.exporting"])
    answer(("All, with 1 variant", 10), tmp_path)
    workbench.actions[f"export.{kind}"].trigger()
    settle(workbench)
    cave_file, easy_file = sorted(tmp_path.glob(f"*{suffix}"))
    assert (cave_file.stem, easy_file.stem) == ("cave", "easy")
    if kind == "png":
        assert QImage(easy_file).size().toTuple() == (30, 20)
    else:
        assert 'tilewidth="10"' in easy_file.read_text()


def test_one_picture_goes_to_a_named_file(workbench, answer, settle, tmp_path):
    answer(("The open level", 8), tmp_path / "shot")
    workbench.actions["export.png"].trigger()
    settle(workbench)
    assert QImage(tmp_path / "shot.png").width() == 8 * workbench.document.level.width


def test_a_picture_that_was_painted_on_is_backed_up(workbench, answer, settle, tmp_path):
    path = tmp_path / "shot.png"
    image = QImage(2, 2, QImage.Format.Format_RGB32)
    image.fill(0)
    image.setText("Software", "Leapcount")
    image.save(str(path))
    painted = path.read_bytes()
    export = PictureExport(Selection.of(workbench.document.pack), path, 8, workbench.theme.colours)
    backup = tmp_path / "shot.png.1.bak"
    assert export.run(Job()).warnings == [f"the old shot.png is kept as {backup}"]
    assert backup.read_bytes() == painted


def test_a_bad_tile_size_keeps_the_dialog_open(workbench, qtbot):
    dialog = ExportOptionsDialog(workbench, "Export", "size")
    dialog.show()
    dialog.tile_size.selectAll()
    qtbot.keyClicks(dialog.tile_size, "1.5")
    qtbot.keyClick(dialog.tile_size, Qt.Key.Key_Return)
    assert dialog.isVisible()
    assert "stays 32" in dialog.problem.text()
    dialog.reject()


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
