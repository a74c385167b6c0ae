"""Compiles this package's kernels."""

from dataclasses import replace

from solver_core.analysis.best_routes import safest_route
from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.checkpoints import checkpoint_faults
from solver_core.analysis.chokes import find_chokes
from solver_core.analysis.flow import find_flow
from solver_core.analysis.ghosts import sample_crowd
from solver_core.analysis.grids import tile_mask, touching
from solver_core.analysis.rooms import room_faults
from solver_core.analysis.route_tree import build_route_tree
from solver_core.analysis.stranding import find_stranding
from solver_core.analysis.take_offs import fewest_take_offs
from solver_core.counting.chance import ChanceTable
from solver_core.counting.solver import LevelSolver
from solver_core.model import RUNNER, Checkpoint, Enemy, Level, Rect, Room
from solver_core.runtime.job import Job


def warm_up() -> None:
    job, enemy = Job(), Enemy((3, 0), (3, 0))
    level = Level("warm-up", ("..G.", "####"), start=(0, 0), enemies=(enemy,), moves=4)
    rooms = Room("a", "A", Rect(0, 0, 2, 2)), Room("b", "B", Rect(2, 0, 2, 2))
    level = replace(level, checkpoints=(Checkpoint((1, 0)),), rooms=rooms)
    analysis = CharacterAnalysis(LevelSolver(level, [RUNNER]), RUNNER.id, job)
    build_route_tree(analysis, job)
    find_flow(analysis, 0.25, job)
    find_chokes(analysis, job)
    find_stranding(analysis, job)
    list(checkpoint_faults(analysis, job))
    list(room_faults(analysis, job))
    fewest_take_offs(analysis, job)
    touching(analysis.graph, tile_mask(level, lambda kind: kind.key), job)
    table = ChanceTable(analysis.graph, 4, 0.25, job)
    safest_route(table, job)
    sample_crowd(table, 2, 0, job)
