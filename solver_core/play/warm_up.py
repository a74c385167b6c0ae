"""Compiles this package's kernels."""

from solver_core.counting.chance import ChanceTable
from solver_core.counting.graph import build_graph
from solver_core.job import Job
from solver_core.model import RUNNER, Level
from solver_core.play.crowd import sample_crowd
from solver_core.play.routes import safest_route


def warm_up() -> None:
    job = Job()
    graph = build_graph(Level("warm-up", ("..G", "###"), start=(0, 0)), RUNNER, job)
    assert graph is not None
    table = ChanceTable(graph, 4, 0.25, job)
    safest_route(table, job)
    sample_crowd(table, 2, 0, job)
