"""From a painted cell to the game's file, in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from editor.features.levels.model import status_icons
from editor.features.write_back import live_art
from editor.features.write_back.dialog import WriteBackDialog
from editor.features.write_back.marks import EditMarks
from editor.features.write_back.views import abridged
from solver_core.formats.importer import import_files
from solver_core.game_art.art import load_art
from solver_core.game_art.level_art import LevelArt
from solver_core.model import Rect
from solver_core.runtime.folders import resource
from solver_core.runtime.job import Job
from tests.editor.gestures import drag, keys
from tests.solver_core.formats.projects import only_level, tmx, write
from tests.solver_core.write_back.campaign import writable_copy

LEDGE = (3, 1), (4, 1), (5, 1)


@pytest.fixture
def source(tmp_path, request):
    if not getattr(request, "param", None):
        layer = f'<layer name="Ground"><data encoding="csv">{"0," * 16}{"1," * 7}1</data></layer>'
        return write(tmp_path / "map.tmx", tmx(f'<tileset firstgid="1"/>{layer}', 8, 3))
    return writable_copy(resource("samples", "lanterns"), tmp_path) / "1-dusk.tmx"


@pytest.fixture
def bench(open_scripted, source):
    features = ["painting", "levels", "import_export", "write_back"]
    bench = open_scripted(import_files(source).pack, features=features)
    drag(bench, *LEDGE)
    return bench


@pytest.fixture
def wait(qtbot):
    return lambda bench: qtbot.waitUntil(lambda: bench.jobs.idle, timeout=60_000)


def is_marked(bench):
    return "write_back" in [it.icon for it in status_icons(bench, bench.document.level)]


def review(bench, wait):
    keys("Ctrl+Shift+B")
    wait(bench)
    return bench.require(WriteBackDialog)


@pytest.mark.parametrize("source", ["with art"], indirect=True)
def test_an_edit_is_marked_drawn_previewed_written_and_can_be_written_away_again(
    bench, wait, source
):
    def pixels(art):
        return LevelArt(art, bench.document.level).draw(Rect(2, 0, 5, 3), (16, 16))

    original = source.read_bytes()
    wait(bench)
    assert is_marked(bench) and len(bench.require(EditMarks).query.value.present) == 8
    drawn = pixels(bench.art.to_draw(bench.document.level))
    assert not drawn.stand_ins.any()

    dialog = review(bench, wait)
    assert dialog.summary.text() == "1 edit will be written to 1-dusk.tmx."
    assert dialog.edits.item(1).text() == "Paint solid at columns 3–5, row 1"
    assert "\n+" in dialog.diff.toPlainText() and source.read_bytes() == original
    QTest.mouseClick(dialog.write_button, Qt.MouseButton.LeftButton)
    wait(bench)
    assert only_level(source).rows == bench.document.level.rows
    assert not (
        dialog.isVisible() or is_marked(bench) or bench.require(EditMarks).query.value.present
    )
    written = load_art(bench.document.pack, bench.document.level, Job()).art
    assert (pixels(written).pixels == drawn.pixels).all()

    bench.document.undo()
    assert bench.document.level.tile(LEDGE[0]) == "." and is_marked(bench)
    dialog.review()
    wait(bench)
    dialog.write_button.click()
    wait(bench)
    assert source.read_bytes() == original


@pytest.mark.parametrize("source", ["with art"], indirect=True)
def test_a_quick_stroke_is_drawn_in_the_art_at_its_first_cell_and_its_end(
    bench, wait, qtbot, monkeypatch
):
    wait(bench)
    drawn = []
    monkeypatch.setattr(live_art._Draughtsman, "draw", lambda _, level, job: drawn.append(level))
    pause = bench.findChild(live_art.LiveArt)._pause
    pause.setInterval(60_000)
    for x in (7, 8, 9):
        drag(bench, (x, 1))
        qtbot.waitUntil(lambda: not bench.jobs.is_running(live_art._JOB))
    pause.start(0)
    wait(bench)
    assert [level.rows[1][7:10] for level in drawn] == ["#..", "###"]


def test_a_source_that_changes_after_the_preview_is_left_alone(bench, wait, source):
    dialog = review(bench, wait)
    source.write_bytes(changed := source.read_bytes() + b"<!-- mine -->")
    dialog.write_button.click()
    wait(bench)
    assert source.read_bytes() == changed and "nothing was written" in dialog.summary.text()
    dialog.write_button.click()
    wait(bench)
    assert source.read_bytes().endswith(b"<!-- mine -->") and not is_marked(bench)


def test_saving_writes_only_the_pack_and_edits_can_be_discarded(bench, wait, source):
    original = source.read_bytes()
    bench.document.mark_saved(source.with_name("game.leap"), bench.document.pack)
    keys("Ctrl+S")
    wait(bench)
    assert source.with_name("game.leap").exists() and source.read_bytes() == original
    bench.actions["write_back.discard"].trigger()
    assert not is_marked(bench) and bench.document.level.rows == only_level(source).rows


def test_a_long_line_is_shown_from_just_before_its_change():
    row = "0," * 50
    lines = [" short", f"-{row}1", f"+{row}2", "@@", "+new"]
    assert [*abridged(lines)] == [" short", f"-…{row[:24]}1", f"+…{row[:24]}2", "@@", "+new"]
