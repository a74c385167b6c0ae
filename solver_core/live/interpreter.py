"""`python -m solver_core.live.interpreter` analyses one level with no compiled code.

It reads a pickled level, characters and slip, and writes a pickled `LevelAnalysis` whenever it
knows more. `first_run` starts it with numba switched off, so the kernels run as plain Python.
"""

import pickle
import sys
from collections.abc import Iterator, Sequence

import numpy as np

from solver_core.counting.solver import LevelSolver
from solver_core.model import Character, Level, LevelAnalysis, Result, Status
from solver_core.model.character import states_per_cell
from solver_core.runtime.job import Job
from solver_core.runtime.warm_up import end_with_parent


def analyses(level: Level, characters: Sequence[Character], slip: float) -> Iterator[LevelAnalysis]:
    solver, job = LevelSolver(level, characters), Job()
    budget, results = solver.budget(job), dict[str, Result]()

    def so_far() -> LevelAnalysis:
        known = {each.id: results[each.id] for each in characters if each.id in results}
        return LevelAnalysis(
            level_id=level.id, moves=budget, meant_for=solver.meant_for, results=known
        )

    for character in sorted(characters, key=states_per_cell):
        results[character.id] = solver.verdict(character.id, job, budget)
        yield so_far()
    for id_, result in results.items():
        if result.status is not Status.TOO_LARGE:
            results[id_] = result.with_chances(slip, solver.chances(id_, slip, budget, job))
            yield so_far()


if __name__ == "__main__":
    request = pickle.load(sys.stdin.buffer)
    end_with_parent()
    np.seterr(over="ignore")  # Hashes are meant to wrap round.
    for analysis in analyses(*request):
        pickle.dump(analysis, sys.stdout.buffer)
        sys.stdout.buffer.flush()
