"""Runs each of this package's kernels once."""

from solver_core.design.repair.changes import changes_within
from solver_core.design.repair.cuts import CutFinder
from solver_core.design.repair.relaxed_graph import build_relaxed_graph, start_at
from solver_core.model import TANK, Level, Rect
from solver_core.runtime.job import Job


def warm_up() -> None:
    level, job = Level("wall", (".#G", "###"), ceiling=True), Job()
    changes = list(changes_within(level, [Rect(0, 0, 3, 1)], ()))
    starts = [start_at(level, TANK, changes, (0, 0))]
    CutFinder(build_relaxed_graph(level, TANK, changes, starts, job), changes, 1, None, job).guess()
