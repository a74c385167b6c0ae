import os
import re
import signal
import subprocess
import sys
import types

import pytest

from editor.cli import commands, progress
from editor.cli import main as entry
from solver_core.formats.pack import save_pack
from solver_core.model import Level, Pack
from solver_core.runtime.folders import resource
from tests.conftest import ROOT

CORRIDOR = resource("samples", "corridor.leap")
COMMAND = [sys.executable, "-m", "editor.cli"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and signals")


def test_help_lists_every_command(leapcount):
    listed = leapcount("--help").out.partition("Commands:")[2]
    assert set(re.findall(r"^  ([\w-]+)", listed, re.MULTILINE)) == set(commands.modules())
    assert "..." not in listed


@pytest.mark.parametrize("name", commands.modules())
def test_the_manual_names_every_flag(leapcount, name):
    manual = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    section = manual.split(f"\n## {name}\n")[1].partition("\n## ")[0]
    if "FILE…" in section:
        section += manual.split("\n## A game's own files\n")[1].partition("\n## ")[0]
    flags = set(re.findall(r"--[a-z-]+", leapcount(name, "--help").out)) - {"--help", "--json"}
    assert flags - {"--output"} <= set(re.findall(r"--[a-z-]+", section))


def test_version(leapcount):
    assert leapcount("--version").out.startswith("leapcount 0.")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["analyze"], "Missing argument 'FILE' (see leapcount analyze --help)"),
        (["--colour"], "No such option: --colour"),
        (["analyse", CORRIDOR], "analyse: there is no such file or command; did you mean analyze?"),
        (["absent.leap"], "absent.leap: there is no such file"),
        (["analyze", "absent\n.leap"], r"absent\n.leap: cannot read: no such file"),
        (["export", CORRIDOR, "-o", "x"], "Missing option '--to'"),
    ],
)
def test_bad_usage_is_one_line(leapcount, words, cause):
    assert leapcount(*words).refusal.startswith(cause)


@pytest.mark.parametrize("paths", [[], [CORRIDOR, ROOT]])
def test_without_a_command_the_editor_opens(leapcount, monkeypatch, paths):
    opened = []
    app = types.SimpleNamespace(run=lambda given: opened.append(given) or 7)
    monkeypatch.setitem(sys.modules, "editor.app", app)
    assert (leapcount(*paths).status, opened) == (7, [paths])


def test_the_editor_says_why_it_cannot_open(leapcount, monkeypatch):
    monkeypatch.setattr(entry, "why_no_window", lambda: "no display")
    assert leapcount().refusal == "no display"


def test_a_command_that_cannot_load_qt_names_the_packages(leapcount, monkeypatch):
    def load(_name):
        raise ImportError("libEGL.so.1: cannot open shared object file")

    monkeypatch.setattr(commands, "load", load)
    monkeypatch.setattr(entry, "missing_packages", lambda _platform: ["libegl1"])
    assert leapcount("analyze").refusal.endswith("libegl1")


def imported_by(*runs, folder):
    script = (
        "import sys; from editor.cli.main import main\n"
        f"for words in {[list(map(str, run)) for run in runs]!r}:\n"
        "    assert main(words) in (0, 1), words\n"
        "print(*{name.partition('.')[0] for name in sys.modules})"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return set(done.stdout.splitlines()[-1].split())


def test_help_loads_nothing_heavy(tmp_path):
    assert not imported_by(["--help"], folder=tmp_path) & {"PySide6", "numba", "z3"}


def test_commands_import_no_qt(tmp_path):
    (tmp_path / "grid.txt").write_text("S..G\n####\n")
    (tmp_path / "plays.csv").write_text("level,won\ncorridor,yes\n")
    level = ["--level", "corridor"]
    runs = [
        ["calibrate", CORRIDOR, "plays.csv"],
        ["analyze", CORRIDOR],
        ["import", "grid.txt", "-o", "a.leap"],
        *(
            ["export", CORRIDOR, "--to", kind, "-o", kind]
            for kind in ("text", "tiled", "csv", "html", "dimacs", "smtlib")
        ),
        ["check", CORRIDOR, "--no-traps"],
        ["verify", CORRIDOR],
        ["repair", CORRIDOR, *level, "--character", "tank", "-o", "b.leap"],
        ["generate", "-o", "c.leap", "--levels=1", "--size=16x8", "--seed=1", "--targets=0.05"],
        ["tune", CORRIDOR, *level, "--target", "0", "-o", "d.leap"],
        ["write-back", "a.leap"],
        ["demo", "tank"],
        ["fit", "--tile=16", "--run=80", "--ledge=3", "--gap=4"],
    ]
    assert {run[0] for run in runs} == set(commands.modules()) - {"render"}
    assert not imported_by(*runs, folder=tmp_path) & {"PySide6", "shiboken6", "pyqtgraph"}


@posix_only
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "--help"], cwd=ROOT, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_terminal_without_unicode_gets_escapes():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    words = ["analyze", resource("samples", "tour.leap"), "--level", "first-steps"]
    done = subprocess.run([*COMMAND, *words], cwd=ROOT, env=environment, capture_output=True)
    assert done.returncode == 0
    assert rb"\xd710" in done.stdout


@posix_only
def test_long_work_shows_progress_and_stops_on_ctrl_c(tmp_path):
    rows = ("." * 900,) * 12 + ("." * 899 + "G", "#" * 900)
    save_pack(Pack(levels=(Level("long", rows, start=(0, 12), moves=9_000),)), tmp_path / "a.leap")
    with subprocess.Popen(
        [*COMMAND, "analyze", tmp_path / "a.leap", "--json"],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        first = process.stderr.readline()
        process.send_signal(signal.SIGINT)
        out, err = process.communicate()
    assert first.startswith("Analysing")
    assert (process.returncode, out, err.splitlines()[-1]) == (130, "", "leapcount: interrupted")
    assert "Traceback" not in err


def test_a_terminal_gets_a_bar_whose_text_is_not_markup(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    with progress.progress("Counting") as job:
        job.report(0.5, "[/bold]")
    out, err = capsys.readouterr()
    assert (out, job.cancelled) == ("", True)
    assert "50%" in err
    assert "Counting: [/bold]" in err
