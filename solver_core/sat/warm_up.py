"""Runs each kernel that verifying needs once."""

from solver_core.counting import warm_up as counting
from solver_core.counting.graph import build_graph
from solver_core.model import RUNNER, Level
from solver_core.runtime.job import Job
from solver_core.sat.slices import count_in_slices


def warm_up() -> None:
    counting.warm_up()
    graph = build_graph(Level("tiny", (".G", "##"), start=(0, 0)), RUNNER, Job())
    assert graph is not None
    next(count_in_slices(graph, (), RUNNER, 1, Job()))
