"""Compiles this package's kernels."""

from solver_core.insight.chokes import find_chokes
from solver_core.insight.flow import find_flow
from solver_core.insight.route_tree import build_route_tree
from solver_core.insight.study import Study
from solver_core.insight.take_offs import fewest_take_offs
from solver_core.job import Job
from solver_core.model import RUNNER, Enemy, Level


def warm_up() -> None:
    job, enemy = Job(), Enemy((3, 0), (3, 0))
    level = Level("warm-up", ("..G.", "####"), start=(0, 0), enemies=(enemy,), moves=4)
    study = Study.of(level, [RUNNER], RUNNER.id, job)
    build_route_tree(study, job)
    find_flow(study, 0.25, job)
    find_chokes(study, job)
    fewest_take_offs(study, job)
