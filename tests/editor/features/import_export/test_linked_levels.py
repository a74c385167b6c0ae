import shutil
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from editor.features.import_export.importing.reading import preview_linked
from editor.features.import_export.importing.source_sync import (
    CLASH_NOTICE,
    ERROR_NOTICE,
    WAITING_NOTICE,
)
from editor.features.import_export.importing.watcher import Watcher
from solver_core.formats.importer import import_files
from solver_core.formats.pack import load_pack, save_pack
from solver_core.model import Status
from solver_core.runtime.job import Job
from tests.solver_core.formats.projects import (
    box,
    object_layer,
    tile_layer,
    tiled_map,
    tileset,
    write,
)

TIMEOUT_MS = 30_000


class Project:
    """A Tiled map with an external tileset, open in a window."""

    def __init__(self, folder, open_window, qtbot):
        self._qtbot = qtbot
        self.tileset = write(folder / "sets/art.tsj", tileset())
        self.source = folder / "maps/cave.tmj"
        self.save("1121")
        self.workbench = open_window(import_files(self.source).pack, features=["import_export"])
        self.document, self.notices = self.workbench.document, self.workbench.notices.shown
        self.check_sources()

    def save(self, floor):
        """As Tiled does: to another file, which then replaces the map."""
        layers = tile_layer("Ground", "....", floor), object_layer("Player", box(0, 0))
        sets = [{"firstgid": 1, "source": "../sets/art.tsj"}]
        write(self.source.with_suffix(".new"), tiled_map(*layers, tilesets=sets)).replace(
            self.source
        )

    def paint(self, cell, tile):
        self.document.edit_level("Paint", lambda level: level.with_tiles({cell: tile}))

    def check_sources(self):
        """Has the sources checked, and waits for whatever that starts."""
        self.workbench.findChild(Watcher).schedule_check()
        self._qtbot.waitUntil(lambda: self.workbench.jobs.idle, timeout=TIMEOUT_MS)

    def expect(self, *rows):
        self._qtbot.waitUntil(lambda: self.document.level.rows == rows, timeout=TIMEOUT_MS)

    def notice(self, key):
        self._qtbot.waitUntil(lambda: key in self.notices, timeout=TIMEOUT_MS)
        return self.notices[key]

    def press(self, key, button):
        self._qtbot.mouseClick(self.notice(key).buttons[button], Qt.MouseButton.LeftButton)


@pytest.fixture
def project(tmp_path, open_window, qtbot):
    return Project(tmp_path, open_window, qtbot)


def test_each_save_is_one_undo_step_and_is_recounted(project, settle):
    document = project.document
    assert not document.modified
    project.paint((3, 0), "G")
    project.save("1.11")
    project.expect("...G", "#.##")
    project.save("1..1")
    project.expect("...G", "#..#")
    settle(project.workbench)
    assert project.workbench.figures.analysis("cave").results["runner"].status is Status.OK
    document.undo()
    project.check_sources()
    assert document.level.rows == ("...G", "#.##")
    assert document.redo_text == "Re-import “cave”"


def test_a_changed_tileset_is_noticed(project):
    write(project.tileset, tileset({"id": 1, "type": "spring"}))
    project.expect("....", "##!#")


def test_a_half_written_file_changes_nothing_and_recovers(project):
    whole = project.source.read_text()
    project.source.write_text(whole[:80])
    assert "cave.tmj: line" in project.notice(ERROR_NOTICE).text
    assert not project.document.modified
    project.save("1..1")
    project.expect("....", "#..#")
    assert ERROR_NOTICE not in project.notices


def test_a_folder_that_goes_and_comes_back_is_followed_again(project):
    project.source.unlink()
    project.source.parent.rmdir()
    assert "missing" in project.notice(ERROR_NOTICE).text
    project.save("1..1")
    project.expect("....", "#..#")


def test_a_moved_source_is_located(project, answer_file_dialogs):
    project.source = project.source.rename(project.source.with_name("grotto.tmj"))
    answer_file_dialogs(project.source)
    project.press(ERROR_NOTICE, "Locate…")
    project.save("1..1")
    project.expect("....", "#..#")
    assert ERROR_NOTICE not in project.notices


@pytest.mark.parametrize(
    ("answer", "floor"), [("Keep my edits", "#=.#"), ("Drop my edits", "#..#")]
)
def test_a_clash_is_asked_about(project, answer, floor):
    project.paint((3, 0), "G")
    project.paint((1, 1), "=")
    project.save("1..1")
    assert "1 cell changed both here and there" in project.notice(CLASH_NOTICE).text
    assert project.document.level.rows == ("...G", "#=##")
    project.press(CLASH_NOTICE, answer)
    project.expect("...G", floor)
    assert CLASH_NOTICE not in project.notices


def test_an_unlinked_level_stays_as_it_is_until_that_is_undone(project):
    project.workbench.actions["import.unlink"].trigger()
    project.save("1..1")
    project.check_sources()
    assert (project.document.level.source, project.document.level.rows[1]) == (None, "####")
    assert not project.workbench.actions["import.unlink"].isEnabled()
    project.document.undo()
    project.expect("....", "#..#")


def test_a_change_made_while_the_pack_was_closed(project, tmp_path):
    save_pack(project.document.pack, tmp_path / "p.leap")
    project.workbench.files.new()
    project.save("1..1")
    project.workbench.files.open([tmp_path / "p.leap"])
    project.expect("....", "#..#")


def test_the_link_holds_after_saving_elsewhere(project, tmp_path, answer_file_dialogs):
    elsewhere = tmp_path / "a/b/p.leap"
    elsewhere.parent.mkdir(parents=True)
    answer_file_dialogs(elsewhere)
    assert project.workbench.files.save_as()
    assert project.workbench.files.finish_saving()
    assert '"../../maps/cave.tmj"' in elsewhere.read_text()
    assert load_pack(elsewhere) == project.document.pack
    project.save("1..1")
    project.expect("....", "#..#")


@pytest.mark.parametrize("renamed", ["game", "game/maps"])
def test_saves_are_followed_after_a_folder_is_swapped(tmp_path, open_window, qtbot, renamed):
    project = Project(tmp_path / "game", open_window, qtbot)
    shutil.copytree(tmp_path / renamed, tmp_path / "new")
    (tmp_path / renamed).rename(tmp_path / "old")
    (tmp_path / "new").rename(tmp_path / renamed)
    for floor in ("1..1", "1.11", "11.1"):
        project.save(floor)
        project.expect("....", floor.replace("1", "#"))


@pytest.mark.parametrize("then", ["redo", "edit", "button"])
def test_a_reimport_waits_while_an_edit_can_be_redone(project, then):
    project.paint((3, 0), "G")
    project.document.undo()
    project.save("1..1")
    assert "you can still redo" in project.notice(WAITING_NOTICE).text
    assert project.document.redo_text == "Paint"
    if then == "redo":
        project.document.redo()
    elif then == "edit":
        project.paint((2, 0), "o")
    else:
        project.press(WAITING_NOTICE, "Re-import now")
    project.expect({"redo": "...G", "edit": "..o.", "button": "...."}[then], "#..#")
    assert WAITING_NOTICE not in project.notices


def test_the_review_notes_a_mapping_name_that_matches_nothing(project):
    pack = replace(project.document.pack, mapping={"layers": {"terain": "solid"}})
    assert any("terain" in note for note in preview_linked(None, False, pack, Job()).warnings)
