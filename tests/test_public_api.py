"""What programs may rely on."""

import re
import subprocess
import sys

import solver_core
from tests.conftest import ROOT

MANUAL = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")


def test_the_examples_in_the_manual_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for example in re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL):
        exec(example, namespace)
    assert 0 < namespace["analysis"].difficulty(0.4) < 1
    assert solver_core.load_pack("mine.leap").levels[0].rows[1] == ".^G."


def test_every_public_name_exists_and_is_documented():
    for name in solver_core.__all__:
        assert getattr(solver_core, name)
        assert re.search(rf"`{name}\b", MANUAL), name


def test_reading_a_pack_imports_no_heavy_library():
    program = "import sys; from solver_core import load_pack; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()
    assert not {"numba", "z3", "PySide6"} & set(modules)
