"""Runs the kernel of the recount in slices once."""

from solver_core.counting.graph import build_graph
from solver_core.model import RUNNER, Level
from solver_core.runtime.job import Job
from solver_core.sat.slices import count_in_slices


def warm_up() -> None:
    graph = build_graph(Level("tiny", (".G", "##"), start=(0, 0)), RUNNER, Job())
    assert graph is not None
    next(count_in_slices(graph, (), RUNNER, 1, Job()))
