"""What a level breaks of its designer's intent, so that a proposal can be checked against it."""

from solver_core.analysis.character_analysis import CharacterAnalysis, NoPlaysError
from solver_core.analysis.intent import intent_faults
from solver_core.analysis.problems import ProblemKind
from solver_core.counting.solver import LevelSolver
from solver_core.model import KEYS, Rect
from solver_core.runtime.job import Job

Breach = tuple[str, ProblemKind, Rect]
"""A character's id, with the kind and place of a mark that it breaks or a key that it skips."""


def broken_intent(solver: LevelSolver, job: Job) -> dict[Breach, str]:
    """Each breach with a sentence on it."""
    found: dict[Breach, str] = {}
    if not (solver.level.marks or any(map(solver.level.find, KEYS))):
        return found
    for id_ in solver.meant_for:
        try:
            analysis = CharacterAnalysis(solver, id_, job)
        except NoPlaysError:
            continue
        for fault in intent_faults(analysis, job):
            found[id_, fault.kind, fault.place] = fault.said_of([analysis.character])
    return found
