"""run.py's decisions, with the programs that it would start recorded instead."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from editor import system_libraries

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="mimics a Linux machine")


@pytest.fixture
def run(tmp_path, monkeypatch):
    """run.py in a checkout of its own. `run.steps` lists what it did; `run.failing` fails."""
    checkout = tmp_path / "checkout"
    checkout.mkdir()
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, checkout)
    spec = importlib.util.spec_from_file_location("run", checkout / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.steps, module.failing = [], None

    def succeeds(command, quietly=False):
        if quietly:
            return module.PYTHON.exists()
        step = "venv" if "--clear" in command else command[-1]
        module.steps.append(step)
        if step == module.failing:
            return False
        if step == "venv" or "--editable" in command:
            module.PROGRAMS.mkdir(parents=True, exist_ok=True)
            (module.PROGRAMS / ("python" if step == "venv" else "leapcount")).touch(0o755)
        return True

    def launch(*arguments):
        module.steps.clear()
        module.main(list(arguments))
        return module.steps

    module.succeeds, module.launch = succeeds, launch
    module.exec_command = lambda command: module.steps.append([Path(command[0]).name, *command[1:]])
    monkeypatch.setattr(system_libraries, "missing_packages", lambda _platform: [])
    monkeypatch.chdir(tmp_path)
    return module


def test_it_installs_once_and_keeps_the_caller_s_folder_and_output(run, tmp_path, capsys):
    assert run.launch("analyze", "a.leap") == ["venv", ".", ["leapcount", "analyze", "a.leap"]]
    assert run.launch() == [["leapcount"]]
    assert (Path.cwd(), capsys.readouterr().out) == (tmp_path, "")


def test_tests_add_their_libraries_compile_first_and_get_the_arguments(run):
    run.launch()
    assert run.launch("test", "-k", "gap") == [
        ".[test]",
        "solver_core.runtime.warm_up",
        ["python", "-m", "pytest", "--numprocesses=auto", "-k", "gap"],
    ]
    assert Path.cwd() == run.ROOT


def test_a_changed_pyproject_reinstalls_with_the_same_extras(run):
    assert run.launch("setup") == ["venv", ".[lint,test]"]
    (run.ROOT / "pyproject.toml").write_text("changed")
    assert run.launch() == [".[lint,test]", ["leapcount"]]


def test_a_half_made_environment_is_finished(run):
    run.failing = "."
    with pytest.raises(run.SetupError, match="pip could not"):
        run.launch()
    run.failing = None
    assert run.launch() == [".", ["leapcount"]]
    run.PYTHON.unlink()
    assert run.launch() == ["venv", ".", ["leapcount"]]


def test_qt_s_libraries_are_installed_by_root_and_named_to_others(run, monkeypatch):
    run.launch()
    monkeypatch.setattr(system_libraries, "missing_packages", lambda _platform: ["libegl1"])
    monkeypatch.setattr(system_libraries, "has_apt", lambda: True)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    assert run.launch() == ["update", "libegl1", ["leapcount"]]
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(run.SetupError, match="sudo apt-get install libegl1"):
        run.launch()
    assert run.launch("analyze") == [["leapcount", "analyze"]]


def test_it_needs_only_the_standard_library():
    script = "import run, editor.system_libraries, editor.cli.commands as c; print(*c.modules())"
    done = subprocess.run(
        [sys.executable, "-S", "-c", script], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert "analyze" in done.stdout.split()


def test_pip_takes_an_older_wheel_rather_than_build_a_library(run):
    commands, succeeds = [], run.succeeds
    run.succeeds = lambda command, **options: (
        commands.append(command) or succeeds(command, **options)
    )
    run.launch()
    [install] = [command for command in commands if "install" in command]
    assert "--prefer-binary" in install
