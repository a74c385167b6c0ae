"""The process that compiles kernels for the window."""

import subprocess
import sys

from tests.conftest import ROOT

PACKAGE = """
import os, stat, threading

threads_at_import = threading.active_count()

def warm_up():
    print(threads_at_import, stat.S_ISFIFO(os.fstat(0).st_mode), flush=True)
    threading.Event().wait(60)
"""
CHILD = """
import runpy, sys, solver_core
solver_core.__path__.append(sys.argv.pop())
runpy.run_module("solver_core.runtime.warm_up", run_name="__main__")
"""


def test_the_child_never_blocks_on_standard_input_and_still_ends_with_its_parent(tmp_path):
    (tmp_path / "endless").mkdir()
    (tmp_path / "endless" / "warm_up.py").write_text(PACKAGE)
    command = [sys.executable, "-c", CHILD, "--child", "endless", tmp_path]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True) as child:
        threads_at_import, input_is_a_pipe = child.stdout.readline().split()
        child.stdin.close()
    assert (threads_at_import, input_is_a_pipe, child.returncode) == ("1", "False", 1)
