"""The kernel cache notices changed callees and survives damage."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.conftest import ROOT

CALLEE = "from solver_core.runtime.compiled import inlined\n@inlined\ndef inner():\n    return {}\n"
CALLER = """
from callee import inner
from solver_core.runtime.compiled import kernel
@kernel
def outer():
    return inner()
print(outer(), sum(outer.stats.cache_hits.values()))
"""


@pytest.fixture
def run(tmp_path):
    """Prints the kernel's result, and whether it came from the cache."""

    def run(folder=tmp_path):
        settings = {"LEAPCOUNT_CACHE": str(tmp_path / "cache"), "PYTHONPATH": str(ROOT)}
        command = [sys.executable, "-B", "-c", "import caller"]
        return subprocess.check_output(command, cwd=folder, env=os.environ | settings).split()

    (tmp_path / "caller.py").write_text(CALLER)
    return run


@pytest.mark.slow
def test_a_changed_callee_is_noticed_when_the_cache_folder_is_unusable(tmp_path, run):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    (tmp_path / "callee.py").write_text(CALLEE.format(1))
    assert run() == [b"1", b"0"]
    (tmp_path / "callee.py").write_text(CALLEE.format(2))
    assert run() == [b"2", b"0"]
    assert run() == [b"2", b"1"]


def test_a_cached_kernel_is_reused_until_its_callee_changes_or_it_is_damaged(tmp_path, run):
    (tmp_path / "callee.py").write_text(CALLEE.format(1))
    assert run() == [b"1", b"0"]
    elsewhere = tmp_path / "another installation"
    elsewhere.mkdir()
    for name in ("caller.py", "callee.py"):
        shutil.copyfile(tmp_path / name, elsewhere / name)
    assert run(elsewhere) == [b"1", b"1"]
    (tmp_path / "callee.py").write_text(CALLEE.format(2))
    assert run() == [b"2", b"0"]
    for path in (tmp_path / "cache").rglob("*.nb?"):
        path.write_bytes(path.read_bytes()[:40])
    assert run() == [b"2", b"0"]
