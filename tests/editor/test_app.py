"""The application as a process of its own."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from editor import app
from editor.shell.files.opening import TOUR
from solver_core.formats.pack import load_pack, save_pack
from solver_core.model import Pack
from tests.conftest import ROOT
from tests.editor.conftest import FLAT


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "flat.leap"
    save_pack(Pack(levels=(FLAT,)), path)
    return path


@contextmanager
def running(*command, **environment):
    options = {"stdout": subprocess.PIPE, "text": True, "cwd": ROOT}
    with subprocess.Popen(command, env={**os.environ, **environment}, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def test_the_sources_of_imported_modules_are_not_kept():
    script = (
        "from editor.import_hook import drop_import_hook; drop_import_hook();"
        "import editor.widgets, linecache; print([it for it in linecache.cache if 'editor' in it])"
    )
    with running(sys.executable, "-c", script) as process:
        assert process.stdout.read() == "[]\n"


def designer(scene, path, **environment):
    return running(sys.executable, "-m", "tests.editor.designer", scene, path, **environment)


@contextmanager
def started(*paths):
    window = app.start(paths)
    try:
        yield window.workbench
    finally:
        window.close_keeping_work()
        window.deleteLater()


@pytest.mark.skipif(not shutil.which("Xvfb"), reason="needs Xvfb")
def test_the_real_window_paints_without_seams_saves_and_quits(path):
    with running("Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24") as server:
        screen = {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_SCALE_FACTOR": "1.25"}
        with designer("paint_save_and_quit", path, QT_QPA_PLATFORM="xcb", **screen) as process:
            assert process.communicate(timeout=120)[0].split() == ["xcb", "1.25", "0"]
            assert process.returncode == 0
    assert load_pack(path).levels[0].rows[0] == "#" * 17 + "..."


@pytest.mark.parametrize("how", ["SIGKILL", "SIGTERM"])
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_work_comes_back_after_a_kill(path, qtbot, open_window, how):
    survivor = open_window(features=[])
    with designer("paint_until_killed", path) as process:
        journal = Path(process.stdout.readline().strip())
        if how == "SIGKILL":
            qtbot.waitUntil(journal.exists, timeout=30_000)
            survivor.recovery.offer_abandoned_work()
            assert not survivor.notices.shown
        process.send_signal(getattr(signal, how))
        process.wait(60)
    survivor.recovery.offer_abandoned_work()
    (offer,) = survivor.notices.shown.values()
    offer.buttons["Recover"].click()
    assert survivor.document.level.rows[3].startswith("...####.")
    assert survivor.files.save()
    assert survivor.files.finish_saving()
    assert load_pack(path) == survivor.document.pack


def test_it_starts_on_the_given_file_else_the_last_else_the_sample(path, qapp):
    with started() as first:
        assert (first.document.pack, first.document.path) == (load_pack(TOUR), None)
    with started(path) as second:
        assert second.document.path == path
    with started() as third:
        assert third.document.path == path
    path.write_text("{")
    with started() as fourth:
        assert fourth.document.pack == load_pack(TOUR)
        assert "flat.leap" in fourth.notices.shown["error"].text
