import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from editor.features.import_export.importing.meanings_view import COUNT, MEANING
from solver_core.formats.importer import import_files
from solver_core.formats.maps.mapping import load_mapping
from solver_core.formats.maps.meanings import MappingKey, Section
from tests.solver_core.formats.projects import box, object_layer, tile_layer, tiled_map, write

LEFT = Qt.MouseButton.LeftButton
GROUND = MappingKey(Section.LAYERS, "Ground")


@pytest.fixture
def cave(tmp_path):
    things = object_layer("Things", box(0, 0, name="player"), box(2, 0, name="<b>lamp & co"))
    return write(tmp_path / "maps/cave.tmj", tiled_map(tile_layer("Ground", "...", "111"), things))


@pytest.fixture
def workbench(open_window):
    return open_window(features=["import_export"])


@pytest.fixture
def choose(qtbot):
    def pick(dialog, kind, label):
        view = dialog.meanings
        qtbot.mouseClick(view.viewport(), LEFT, pos=view.visualItemRect(view.rows[kind]).center())
        menu = QApplication.activePopupWidget()
        [entry] = [it for it in menu.actions() if it.text() == label]
        qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())
        assert not dialog.ok_button.isEnabled()
        qtbot.waitUntil(dialog.ok_button.isEnabled, timeout=30_000)

    return pick


def test_a_dropped_map_is_previewed_corrected_and_opened(qtbot, workbench, cave, dialog_of, choose):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(cave))])
    workbench.window.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    )
    dialog = dialog_of(workbench)
    row = dialog.meanings.rows[GROUND]
    assert (row.text(COUNT).strip(), row.text(MEANING)) == ("3", "Solid ▾")
    assert "<b>lamp & co ×1" in dialog.notes.text.toPlainText()
    assert "Draft: no goal" in dialog.preview.facts.text()

    choose(dialog, MappingKey(Section.OBJECTS, "Things/<b>lamp & co"), "Goal")
    assert dialog.preview.level.rows == ("..G", "###")
    assert dialog.notes.text.toPlainText() == "Nothing in this level."
    qtbot.mouseClick(dialog.ok_button, LEFT)
    qtbot.waitUntil(lambda: workbench.document.modified)
    document = workbench.document
    assert (document.level.rows, document.path, document.modified) == (("..G", "###"), None, True)
    assert document.pack.mapping == {"objects": {"Things/<b>lamp & co": "goal"}}


def test_by_keyboard_alone(qtbot, workbench, cave, dialog_of):
    workbench.files.open([cave])
    dialog = dialog_of(workbench)
    dialog.meanings.setCurrentItem(dialog.meanings.topLevelItem(0))
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Space):
        qtbot.keyClick(dialog.meanings, key)
    menu = QApplication.activePopupWidget()
    for key in (Qt.Key.Key_Down,) * 3 + (Qt.Key.Key_Return,):
        qtbot.keyClick(menu, key)
    qtbot.keyClick(dialog_of(workbench).meanings, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: workbench.document.modified)
    assert workbench.document.level.rows[1] == "%%%"


def test_cancelling_leaves_the_open_work(qtbot, workbench, cave, dialog_of):
    before = workbench.document.pack
    workbench.files.open([cave])
    dialog = dialog_of(workbench)
    dialog.read()
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    qtbot.waitUntil(lambda: workbench.jobs.idle)
    assert workbench.document.pack is before


def test_a_folder_is_imported_into_the_pack_as_one_step(
    qtbot, workbench, cave, dialog_of, answer_file_dialogs
):
    write(cave.with_name("flat.txt"), "S.G\n###")
    document, before = workbench.document, workbench.document.pack
    answer_file_dialogs(cave.parent)
    workbench.actions["import.folder"].trigger()
    qtbot.mouseClick(dialog_of(workbench).ok_button, LEFT)
    assert [level.id for level in document.pack.levels] == ["flat", "cave", "flat-2"]
    assert document.level.id == "cave"
    document.undo()
    assert document.pack is before


def test_the_mapping_is_saved_and_loaded(
    qtbot, workbench, cave, tmp_path, dialog_of, choose, answer_file_dialogs
):
    answer_file_dialogs(cave)
    workbench.actions["import.files"].trigger()
    dialog = dialog_of(workbench)
    choose(dialog, GROUND, "Platform")
    answer_file_dialogs(tmp_path / "m.json")
    qtbot.mouseClick(dialog.save_button, LEFT)
    assert load_mapping(tmp_path / "m.json") == {"layers": {"Ground": "platform"}}

    choose(dialog, GROUND, "Guess: Solid")
    assert dialog.mapping == {}
    qtbot.mouseClick(dialog.load_button, LEFT)
    assert dialog_of(workbench).preview.level.rows[1] == "==="

    answer_file_dialogs(cave)
    qtbot.mouseClick(dialog.load_button, LEFT)
    assert "cave.tmj: a mapping has no" in dialog.problem.text()


def test_a_plain_grid_opens_at_once_and_offers_its_notes(qtbot, workbench, tmp_path, dialog_of):
    workbench.files.open([write(tmp_path / "mario.txt", "---\nXXX")])
    qtbot.waitUntil(lambda: workbench.document.level.id == "mario")
    qtbot.mouseClick(workbench.notices.shown["imported"].buttons["Review…"], LEFT)
    assert "the last column is the goal" in dialog_of(workbench).notes.text.toPlainText()


def test_a_doubtful_grid_asks_for_its_legend(qtbot, workbench, tmp_path, dialog_of):
    workbench.files.open([write(tmp_path / "tower.txt", "---\n-T-\n###")])
    dialog = dialog_of(workbench)
    assert "mario and kid-icarus" in dialog.problem.text()
    assert not dialog.ok_button.isEnabled()
    qtbot.keyClicks(dialog.legend_box, "k")
    qtbot.mouseClick(dialog_of(workbench).ok_button, LEFT)
    qtbot.waitUntil(lambda: workbench.document.modified)
    assert workbench.document.level.rows[1] == ".=."


def test_a_bad_file_gets_a_message_and_nothing_is_lost(qtbot, workbench, tmp_path):
    before = workbench.document.pack
    workbench.files.open(
        [write(tmp_path / "iso.tmj", tiled_map(size=(1, 1), orientation="isometric"))]
    )
    qtbot.waitUntil(lambda: "error" in workbench.notices.shown)
    assert "iso.tmj: it is isometric" in workbench.notices.shown["error"].text
    assert workbench.document.pack is before


def test_meanings_are_changed_later_in_one_step(qtbot, open_window, cave, dialog_of, choose):
    workbench = open_window(import_files(cave).pack, features=["import_export"])
    document = workbench.document
    document.edit_level("Goal", lambda level: level.with_tiles({(2, 0): "G"}))
    before = document.pack
    workbench.actions["import.meanings"].trigger()
    dialog = dialog_of(workbench)
    choose(dialog, GROUND, "Brick")
    assert document.pack is before
    qtbot.mouseClick(dialog.ok_button, LEFT)
    qtbot.waitUntil(lambda: document.level.rows == ("..G", "%%%"))
    assert document.pack.mapping == {"layers": {"Ground": "brick"}}
    document.undo()
    assert document.pack is before
