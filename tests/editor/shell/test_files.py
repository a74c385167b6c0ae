import errno
import os
import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from editor.canvas.tool import Mode
from editor.safety import CrashHandler
from editor.shell.files import saving
from editor.shell.files.journal import abandoned_journals
from editor.shell.files.opening import TOUR, read_pack
from solver_core.formats.pack import load_pack, save_pack
from solver_core.model import Pack, Tile
from tests.editor.conftest import FLAT
from tests.editor.gestures import LEFT, PLAIN, drag, keys
from tests.editor.panels import finish_layout


@pytest.fixture
def open_file(bench, qtbot):
    def open_(path):
        bench.files.open([path])
        qtbot.waitUntil(lambda: bench.jobs.idle)

    return open_


@pytest.fixture
def path(tmp_path, open_file):
    """A pack on disk, open in `bench`."""
    path = tmp_path / "Höhle & #1.leap"
    save_pack(Pack(levels=(FLAT,)), path)
    open_file(path)
    return path


@pytest.fixture
def answer(bench, qtbot):
    """`answer(button, run)` presses that button of the question that `run` asks."""

    def answer_(text, run):
        asked = []

        def press():
            if box := QApplication.activeModalWidget():
                asked.append(box.text())
                next(each for each in box.buttons() if each.text().strip("&") == text).click()

        timer = QTimer(bench.window, interval=5)
        timer.timeout.connect(press)
        timer.start()
        run()
        timer.stop()
        bench.window.activateWindow()
        (question,) = asked
        return question

    return answer_


@pytest.fixture
def choose(monkeypatch):
    def choose_(path):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))

    return choose_


@pytest.fixture
def slow_disk(monkeypatch):
    """Saves wait until this event is set."""
    ready = threading.Event()
    monkeypatch.setattr(saving, "save_pack", lambda *given: (ready.wait(60), save_pack(*given)))
    yield ready
    ready.set()


def save(bench, how="save"):
    return getattr(bench.files, how)() and bench.files.finish_saving()


def test_an_edit_made_during_a_save_stays_unsaved(bench, path, slow_disk):
    drag(bench, (3, 3))
    asked = bench.document.pack
    keys("Ctrl+S")
    drag(bench, (5, 3))
    slow_disk.set()
    assert bench.files.finish_saving()
    assert load_pack(path) == asked
    assert bench.window.isWindowModified()
    keys("Ctrl+Z")
    assert not bench.window.isWindowModified()


def test_a_save_follows_an_unfinished_save_as_to_its_file(bench, path, slow_disk, choose):
    first, other = path.read_bytes(), path.with_name("other.leap")
    keys("Ctrl+S")
    choose(other)
    bench.files.save_as()
    drag(bench, (3, 3))
    keys("Ctrl+S")
    slow_disk.set()
    assert bench.files.finish_saving()
    assert (path.read_bytes(), load_pack(other)) == (first, bench.document.pack)
    assert (bench.document.path, bench.document.modified, bench.notices.shown) == (other, False, {})


@pytest.mark.parametrize("how", ["close", "close_keeping_work"])
def test_closing_waits_for_every_save(bench, path, slow_disk, how):
    for cell in ((3, 3), (5, 3)):
        drag(bench, cell)
        keys("Ctrl+S")
    QTimer.singleShot(20, slow_disk.set)
    getattr(bench.window, how)()
    assert not bench.window.isVisible()
    assert load_pack(path) == bench.document.pack
    assert not bench.recovery.journal.path.exists()


def test_the_window_stays_if_the_save_that_it_waited_for_fails(bench, path, choose):
    drag(bench, (3, 3))
    choose(path / "in a file.leap")
    bench.files.save_as()
    assert not bench.window.close()
    assert "Not saved" in bench.notices.shown["error"].text
    assert (bench.document.path, bench.document.modified) == (path, True)


def test_a_forced_close_asks_nothing_about_a_changed_file(bench, path):
    save_pack(Pack(name="Theirs", levels=(FLAT,)), path)
    drag(bench, (3, 3))
    bench.files.save()
    bench.window.close_keeping_work()
    assert load_pack(path).name == "Theirs"
    assert bench.recovery.journal.pack() == bench.document.pack


def test_a_revert_that_a_save_overtakes_shows_what_was_saved(bench, path, slow_disk, qtbot):
    drag(bench, (3, 3))
    bench.files.revert()
    bench.files.save()
    QTimer.singleShot(50, slow_disk.set)
    qtbot.waitUntil(lambda: bench.jobs.idle)
    assert bench.document.level.tile((3, 3)) == "#"
    assert load_pack(path) == bench.document.pack


def test_saving_and_reopening(bench, path, open_file):
    first = path.read_bytes()
    drag(bench, (3, 3))
    assert bench.window.isWindowModified()
    keys("Ctrl+S")
    bench.files.finish_saving()
    edited = bench.document.pack
    assert not bench.window.isWindowModified()
    keys("Ctrl+Z", "Ctrl+S")
    bench.files.finish_saving()
    assert path.read_bytes() == first
    keys("Ctrl+Y", "Ctrl+S", "Ctrl+N")
    open_file(path)
    assert bench.document.pack == edited
    assert bench.files.recent.paths() == [path]


def test_a_sample_is_never_overwritten(bench, open_file, choose, tmp_path):
    sample = TOUR.read_bytes()
    open_file(TOUR)
    bench.document.apply("Rename", replace(bench.document.pack, name="Mine"))
    choose(TOUR)
    assert not save(bench)
    choose(tmp_path / "mine")
    assert save(bench)
    assert TOUR.read_bytes() == sample
    assert load_pack(tmp_path / "mine.leap").name == "Mine"


# The constructor that replaces it is missing from older versions of Qt.
@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")
def test_a_dropped_text_grid_opens_and_is_never_overwritten(open_window, tmp_path, choose, qtbot):
    bench = open_window(features=["import_export.importing"])
    grid = tmp_path / "grid.txt"
    grid.write_text("S..G\n####\n")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(grid)])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPoint(400, 300), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        QApplication.sendEvent(bench.window, event)
    qtbot.waitUntil(lambda: bench.document.level.rows == ("...G", "####"))
    choose(grid)
    assert save(bench)
    assert grid.read_text() == "S..G\n####\n"
    assert bench.document.path.name == "grid.txt.leap"


def test_a_bad_file_is_named_and_loses_nothing(bench, tmp_path, open_file):
    drag(bench, (3, 3))
    work, bad = bench.document.pack, tmp_path / "bad.leap"
    bad.write_text('{"format": "leapcount-pack",\n"version": }')
    open_file(bad)
    assert "bad.leap" in bench.notices.shown["error"].text
    assert "line 2" in bench.notices.shown["error"].text
    assert bench.document.pack is work


def test_a_full_disk_loses_nothing_and_stops_the_window_closing(bench, path, answer, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    old = path.read_bytes()
    drag(bench, (3, 3))
    monkeypatch.setattr(os, "fsync", full)
    answer("Save", bench.window.close)
    assert "no space left" in bench.notices.shown["error"].text
    assert bench.window.isVisible()
    assert bench.document.modified
    assert path.read_bytes() == old


@pytest.mark.parametrize(
    ("button", "closes", "saves"),
    [("Save", True, True), ("Discard", True, False), ("Cancel", False, False)],
)
def test_closing_with_unsaved_work_asks(bench, path, answer, button, closes, saves):
    drag(bench, (3, 3))
    bench.recovery.record_now()
    assert path.name in answer(button, bench.window.close)
    assert bench.window.isVisible() != closes
    assert (load_pack(path) == bench.document.pack) == saves
    assert bench.recovery.journal.path.exists() != closes


def test_reopening_the_same_file_after_saving_shows_what_was_saved(bench, path, answer, open_file):
    drag(bench, (3, 3))
    answer("Save", lambda: open_file(path))
    assert bench.document.level.tile((3, 3)) == "#"


def test_a_change_on_disk_is_noticed_before_it_is_overwritten(bench, path, answer):
    save_pack(Pack(name="Theirs", levels=(FLAT,)), path)
    drag(bench, (3, 3))
    assert "changed on disk" in answer("Cancel", lambda: save(bench))
    assert load_pack(path).name == "Theirs"
    answer("Overwrite", lambda: save(bench))
    assert load_pack(path) == bench.document.pack


def test_reloading_a_changed_file_can_be_undone(bench, path, qtbot):
    drag(bench, (3, 3))
    mine = bench.document.pack
    save_pack(Pack(name="Theirs", levels=(FLAT,)), path)
    bench.files.notice_change_on_disk()
    qtbot.waitUntil(lambda: "changed on disk" in bench.notices.shown)
    bench.notices.shown["changed on disk"].buttons["Reload"].click()
    qtbot.waitUntil(lambda: bench.document.pack.name == "Theirs")
    assert not bench.document.modified
    bench.document.undo()
    assert bench.document.pack is mine


def test_work_is_journalled_until_it_is_saved_and_no_other_window_takes_it(bench, path, qtbot):
    journal = bench.recovery.journal
    drag(bench, (3, 3))
    qtbot.waitUntil(journal.path.exists)
    assert journal.pack() == bench.document.pack
    assert not list(abandoned_journals())
    keys("Ctrl+S")
    qtbot.waitUntil(lambda: not journal.path.exists())


def test_abandoned_work_is_offered_to_one_window(bench, path, open_window):
    drag(bench, (3, 3))
    bench.window.close_keeping_work()
    first, second = open_window(features=[]), open_window(features=[])
    for each in (first, second):
        each.recovery.offer_abandoned_work()
    assert not second.notices.shown
    (offer,) = first.notices.shown.values()
    offer.buttons["Recover"].click()
    assert (first.document.pack, first.document.path) == (bench.document.pack, path)
    assert first.document.modified
    assert first.recovery.journal.pack() == bench.document.pack
    assert not bench.recovery.journal.path.exists()


def test_work_is_offered_though_its_process_id_is_in_use_again(bench, qtbot):
    drag(bench, (3, 3))
    bench.recovery.record_now()
    lock = bench.recovery.journal.path.with_suffix(".lock")
    naming_this_process = lock.read_bytes()
    bench.window.close_keeping_work()
    lock.write_bytes(naming_this_process)
    qtbot.waitUntil(lambda: len(list(abandoned_journals())) == 1)


def test_a_damaged_journal_is_reported_and_kept(bench):
    damaged = bench.recovery.journal.path.with_name("other.journal")
    damaged.parent.mkdir()
    damaged.write_bytes(b"\xff\0")
    bench.recovery.offer_abandoned_work()
    (notice,) = bench.notices.shown.values()
    assert "damaged" in notice.text
    assert damaged.exists()


def test_an_unexpected_exception_keeps_the_work_and_can_be_copied(bench, qtbot):
    drag(bench, (3, 3))
    CrashHandler(bench.window).catch(KeyError, KeyError("<lost>"), None)
    qtbot.waitUntil(lambda: "error" in bench.notices.shown)
    assert bench.recovery.journal.pack() == bench.document.pack
    bench.notices.shown["error"].buttons["Copy details"].click()
    assert "KeyError: '<lost>'" in QApplication.clipboard().text()


def test_a_form_opened_while_a_pack_is_read_does_not_apply_to_that_pack(open_window, qtbot):
    workbench = open_window(features=["levels"])
    workbench.files.open([TOUR])
    workbench.actions["pack.rename"].trigger()
    assert QApplication.activeModalWidget()
    qtbot.waitUntil(lambda: workbench.document.level.id != FLAT.id, timeout=30_000)
    assert not QApplication.activeModalWidget()


def test_a_key_renamed_for_version_2_is_reported_once(bench, path):
    bench.document.edit_level("Own key", lambda level: replace(level, extra={"lifts": 1}))
    assert save(bench)
    assert "renamed keys" not in bench.notices.shown
    bench.document.edit_level("Paint", lambda level: level.with_tiles({(0, 0): Tile.WATER}))
    assert save(bench)
    assert "renamed keys" in bench.notices.shown
    assert load_pack(path).levels[0].extra == {"x-lifts": 1}
    bench.notices.dismiss("renamed keys")
    assert save(bench)
    assert "renamed keys" not in bench.notices.shown


def test_closing_offers_to_save_a_pack_whose_file_was_deleted(bench, path, answer):
    path.unlink()
    assert "deleted or moved" in answer("Save", bench.window.close)
    assert load_pack(path) == Pack(levels=(FLAT,))


def test_a_deleted_pack_counts_as_unsaved_until_its_file_is_back(bench, path, settle):
    away = path.rename(path.with_name("away"))
    bench.files.notice_change_on_disk()
    settle(bench)
    assert "the last copy" in bench.notices.shown["missing"].text
    assert bench.recovery.record_now()
    assert bench.recovery.journal.pack() == bench.document.pack
    away.rename(path)
    bench.files.notice_change_on_disk()
    settle(bench)
    assert (bench.notices.shown, bench.document.modified) == ({}, False)


def test_saving_over_another_pack_keeps_it_as_a_backup(bench, path, choose):
    other, pack = path.with_name("other.leap"), Pack(name="Other", levels=(FLAT,))
    save_pack(pack, other)
    choose(other)
    assert save(bench, "save_as")
    assert "other.leap.1.bak" in bench.notices.shown["backup"].text
    drag(bench, (3, 5))
    assert save(bench)
    assert [load_pack(each) for each in path.parent.glob("*.bak")] == [pack]


def test_saving_through_a_link_to_a_map_is_refused(bench, tmp_path, choose):
    (tmp_path / "cave.tmx").write_text("<map/>")
    (tmp_path / "cave.leap").symlink_to("cave.tmx")
    choose(tmp_path / "cave.leap")
    assert not save(bench, "save_as")
    assert (tmp_path / "cave.tmx").read_text() == "<map/>"


def test_a_pack_reopens_at_the_level_that_was_last_open(bench, tmp_path, open_file, open_window):
    pack = Pack(levels=(FLAT, replace(FLAT, id="second")))
    for name in ("a.leap", "b.leap"):
        save_pack(pack, tmp_path / name)
    open_file(tmp_path / "a.leap")
    bench.document.open_level("second")
    open_file(tmp_path / "b.leap")
    assert bench.document.level.id == "flat"
    bench.window.close()
    later = open_window(features=[])
    later.files.show(read_pack(tmp_path / "a.leap"))
    assert later.document.level.id == "second"


def test_notices_about_a_pack_go_with_it(bench, path):
    bench.notices.post("export", "Exported.")
    bench.notices.post("recovery", "Unsaved work.", outlives_pack=True)
    bench.files.new()
    assert list(bench.notices.shown) == ["recovery"]


def test_a_notice_neither_moves_the_canvas_nor_passes_clicks_to_it(bench):
    before = bench.canvas.geometry()
    bench.notices.post("long", "A long notice. " * 40)
    finish_layout()
    notice = bench.notices.shown["long"]
    assert bench.canvas.geometry() == before
    assert (notice.isVisible(), notice.width()) == (True, before.width())
    assert notice.height() >= notice.heightForWidth(notice.width())
    assert not bench.canvas.isAncestorOf(notice)


def test_only_a_dead_window_s_temporary_files_are_removed(bench):
    drag(bench, (3, 3))
    bench.recovery.record_now()
    ours = bench.recovery.journal.path
    live, dead = (ours.with_name(f".{name}.0123abcd.tmp") for name in (ours.name, "f0.journal"))
    live.touch()
    dead.touch()
    assert not list(abandoned_journals())
    assert (live.exists(), dead.exists()) == (True, False)


def test_a_notice_does_not_hide_a_playtest_s_figures(bench):
    before = bench.canvas.geometry()
    bench.notices.post("export", "Exported.")
    bench.canvas.begin_mode(Mode())
    finish_layout()
    assert bench.notices.geometry().bottom() < bench.canvas.y()
    bench.canvas.end_mode()
    finish_layout()
    assert bench.canvas.geometry() == before
    assert bench.notices.pos() == before.topLeft()
