import shutil
import subprocess
import sys

import pytest

from solver_core.runtime.job import Job
from solver_core.runtime.kernels import compile_kernels, source_stamp
from tests.conftest import ROOT


def test_the_stamp_follows_the_model(tmp_path):
    shutil.copytree(ROOT / "solver_core", tmp_path / "solver_core")
    code = "from solver_core.runtime.kernels import source_stamp; print(source_stamp())"

    def stamp():
        return subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)

    assert stamp().strip() == source_stamp()
    with (tmp_path / "solver_core/model/tiles.py").open("a") as tiles:
        tiles.write("# changed\n")
    assert stamp().strip() != source_stamp()


def test_the_stamp_refuses_a_missing_package():
    with pytest.raises(ModuleNotFoundError, match="moved_away"):
        source_stamp("moved_away")


def test_a_hung_compiler_process_is_ended_at_the_time_limit(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import threading; threading.Event().wait()")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("LEAPCOUNT_CACHE", str(tmp_path))
    compile_kernels("counting", Job(), time_limit=0.2)
    assert not list((tmp_path / "kernels").iterdir()), "nothing is marked as compiled"
