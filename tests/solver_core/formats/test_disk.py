import errno
import os
import random
import signal
import stat
import subprocess
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path

import pytest

from solver_core.errors import FileError
from solver_core.formats.disk import back_up, read_bytes, read_text, write_atomically
from solver_core.formats.pack import dump_pack, load_pack, save_pack
from solver_core.model import Level, Pack, Source
from tests.conftest import ROOT

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and signals")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "my.leap"
    path.write_bytes(b"old")
    return path


def untouched(path):
    return path.read_bytes() == b"old" and list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_text_is_the_same_however_it_was_saved(encoding, old):
    old.write_bytes("#é\r\n水\r.\n".encode(encoding))
    assert read_text(old) == "#é\n水\n.\n"


@pytest.mark.parametrize("name", ["absent", ".", "a\0b"])
def test_what_cannot_be_read_is_explained(name, tmp_path):
    with pytest.raises(FileError, match=r": cannot read: \w"):
        read_bytes(tmp_path / name)


@posix_only
@pytest.mark.parametrize(("length", "fits"), [(10, True), (11, False)])
def test_a_pipe_is_read_up_to_the_limit(length, fits, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=pipe.write_bytes, args=(b"x" * length,))
    writer.start()
    if fits:
        assert read_bytes(pipe, limit=10) == b"x" * 10
    else:
        with pytest.raises(FileError, match="over the limit"):
            read_bytes(pipe, limit=10)
    writer.join()


@posix_only
def test_saving_keeps_permissions_and_links(old):
    old.chmod(0o640)
    (link := old.with_name("link.leap")).symlink_to(old.name)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (b"new", 0o640)


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(pipe, b"new")
    assert (os.read(reader, 9), pipe.is_fifo()) == (b"new", True)
    os.close(reader)


def test_the_longest_file_name_can_be_saved(tmp_path):
    write_atomically(path := tmp_path / ("n" * 250), b"new")
    assert path.read_bytes() == b"new"


def test_a_read_only_file_is_refused(old):
    old.chmod(0o444)
    with pytest.raises(FileError, match="read-only"):
        write_atomically(old, b"new")
    assert untouched(old)


def test_a_missing_folder_is_explained(tmp_path):
    with pytest.raises(FileError, match=r"a\.leap: cannot write: no such file or directory"):
        write_atomically(tmp_path / "absent/a.leap", b"new")


@pytest.mark.parametrize("locked_for", [3, 1000])
def test_a_passing_lock_is_waited_out(old, monkeypatch, locked_for):
    failures, rename = iter(range(locked_for)), Path.replace

    def locked(*paths):
        if next(failures, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return rename(*paths)

    monkeypatch.setattr(Path, "replace", locked)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    if locked_for == 3:
        write_atomically(old, b"new")
        assert old.read_bytes() == b"new"
    else:
        with pytest.raises(FileError, match="access is denied"):
            write_atomically(old, b"new")
        assert untouched(old)


@posix_only
def test_on_macos_the_drive_is_flushed_before_the_rename(old, monkeypatch):
    import fcntl

    calls = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(
        fcntl, "fcntl", lambda _, command: calls.append((command, old.read_bytes()))
    )
    before = old.read_bytes()
    write_atomically(old, b"new")
    assert calls == [(51, before)]


def test_what_a_killed_write_left_is_removed_once_it_is_old(old):
    killed, running, foreign = (
        old.with_name(f".{old.name}.{token}.tmp") for token in ("0123abcd", "4567abcd", "mine")
    )
    for path in (killed, running, foreign):
        path.touch()
    for path in (killed, foreign):
        os.utime(path, (0, 0))
    write_atomically(old, b"new")
    assert set(old.parent.iterdir()) == {old, running, foreign}


@posix_only
@pytest.mark.parametrize("link", ["file", "folder"])
def test_sources_are_relative_to_the_real_pack(tmp_path, link):
    game = tmp_path / "studio/game"
    game.mkdir(parents=True)
    (tmp_path / "file").symlink_to(game / "g.leap")
    (tmp_path / "folder").symlink_to(game)
    path = tmp_path / ("file" if link == "file" else "folder/g.leap")
    for folder in (game, tmp_path / "folder"):
        save_pack(Pack(levels=(Level("a", ("G",), source=Source(str(folder / "a.txt"))),)), path)
        assert '"a.txt"' in (game / "g.leap").read_text()
        assert load_pack(path).levels[0].source.path == str(game / "a.txt")


@posix_only
def test_a_source_that_was_saved_relative_to_a_link_is_still_found(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "a.txt").touch()
    (tmp_path / "cur.leap").symlink_to("game/g.leap")
    pack = Pack(levels=(Level("a", ("G",), source=Source("a.txt")),))
    (tmp_path / "game/g.leap").write_bytes(dump_pack(pack))
    assert load_pack(tmp_path / "cur.leap").levels[0].source.path == str(tmp_path / "a.txt")


def test_a_full_disk_leaves_the_old_file(old, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="cannot write: no space left on device"):
        write_atomically(old, b"new")
    with pytest.raises(FileError, match="cannot make a backup: no space left on device"):
        back_up(old)
    assert untouched(old)


@posix_only
def test_a_write_that_the_system_cuts_short_leaves_the_old_file(old):
    script = (
        "import resource, sys; from solver_core.formats.disk import write_atomically;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999));"
        "write_atomically(sys.argv[1], bytes(9999))"
    )
    done = subprocess.run([sys.executable, "-c", script, old], capture_output=True, text=True)
    assert "cannot write: file too large" in done.stderr
    assert untouched(old)


def kill_during_saves(path, times):
    """Runs in a process of its own, as forking is safe only where there are no threads."""
    level = Level("a", ("." * 2_000,) * 20)
    packs = [Pack(levels=(replace(level, name="x" * length),)) for length in (1, 30_000)]
    whole, seen = [dump_pack(pack) for pack in packs], set()
    began = time.perf_counter()
    for pack in packs * 2:
        save_pack(pack, path)
    cycle = (time.perf_counter() - began) / 2
    chance = random.Random(1)
    for _ in range(times):
        ready, announce = os.pipe()
        if not (child := os.fork()):
            try:
                while os.write(announce, b"."):
                    for pack in packs:
                        save_pack(pack, path)
            finally:
                os._exit(1)
        os.read(ready, 1)
        time.sleep(chance.uniform(0, 2 * min(cycle, 0.02)))
        os.kill(child, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1])
        os.close(ready)
        os.close(announce)
        seen.add(whole.index(Path(path).read_bytes()))
    assert seen == {0, 1}


@posix_only
@pytest.mark.slow
def test_a_pack_is_whole_after_each_of_200_kills(tmp_path):
    script = (
        "import sys; from tests.solver_core.formats.test_disk import kill_during_saves;"
        "kill_during_saves(sys.argv[1], 200)"
    )
    root = ROOT
    subprocess.run([sys.executable, "-c", script, tmp_path / "my.leap"], cwd=root, check=True)
