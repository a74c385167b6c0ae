"""Figures from the interpreter, before any kernel is compiled."""

import pickle
import random
import threading
from dataclasses import replace

import pytest

from solver_core.counting import analyze_level
from solver_core.live.scheduler import LiveSolver
from solver_core.model import RUNNER, TANK, Checkpoint, Enemy, Level, Pack
from solver_core.runtime import kernels
from tests.strategies import busy_level

PIT = Level(
    "pit", ("..........G", "###.....###"), start=(0, 0), enemies=(Enemy((8, 0), (9, 0)),), moves=20
)
INTERPRET_ALL = """
import pickle, sys, numpy
from solver_core.live.interpreter import analyses
numpy.seterr(over="ignore")
cases = pickle.load(sys.stdin.buffer)
pickle.dump([list(analyses(*case, 0.4))[-1] for case in cases], sys.stdout.buffer)
"""


def compiled(level, characters, slip):
    return analyze_level(level, characters, [slip], counts=False)


def test_the_interpreter_gives_the_same_figures_as_the_kernels(tmp_path):
    drawn = (busy_level(random.Random(seed)) for seed in range(10))
    cases = [(replace(level, lifts=()), [character]) for level, character in drawn]
    cases.append((replace(PIT, moves=None, checkpoints=[Checkpoint((2, 0))]), [RUNNER]))
    (tmp_path / "interpret_all.py").write_text(INTERPRET_ALL)
    settings = {"NUMBA_DISABLE_JIT": "1", "PYTHONPATH": str(tmp_path)}
    with kernels.start_module("interpret_all", settings=settings) as child:
        found = pickle.loads(child.communicate(pickle.dumps(cases))[0])
    assert found == [compiled(*case, 0.4) for case in cases]


@pytest.fixture
def compiler(monkeypatch):
    """Holds up the kernels until it is set."""
    done = threading.Event()

    def load(package, job):
        while not done.wait(0.01):
            job.check()

    monkeypatch.setattr(kernels, "is_compiled", lambda _: False)
    monkeypatch.setattr(kernels, "load_kernels", load)
    monkeypatch.setattr(kernels, "compile_kernels", load)
    return done


def test_the_open_level_is_rated_before_the_kernels_are_ready(compiler):
    news = threading.Semaphore(0)
    solver, characters = LiveSolver(news.release, disk_cache=False), (TANK, RUNNER)
    try:
        solver.update(Pack(characters=characters, levels=(replace(PIT, moves=9),)), "pit", 0.25)
        solver.update(Pack(characters=characters, levels=(PIT,)), "pit", 0.25)
        while solver.analysis("pit") != compiled(PIT, characters, 0.25):
            assert news.acquire(timeout=120)
        assert not solver.progress().ready

        compiler.set()
        assert solver.wait(120)
        assert solver.analysis("pit") == analyze_level(PIT, characters, [0.25])
    finally:
        solver.close()
