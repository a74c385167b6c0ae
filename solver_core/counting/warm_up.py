"""Runs each counting kernel once."""

from solver_core.counting.analysis import analyze_level
from solver_core.counting.graph import build_graph
from solver_core.counting.magnitude import log_count
from solver_core.model import RUNNER, Enemy, Level
from solver_core.runtime.job import Job


def warm_up() -> None:
    level = Level("tiny", ("....G", "#####"), start=(0, 0), enemies=(Enemy((2, 0), (3, 0)),))
    analyze_level(level, [RUNNER])
    graph = build_graph(level, RUNNER, Job())
    assert graph is not None
    log_count(graph, 1, Job(), wins_only=False)
