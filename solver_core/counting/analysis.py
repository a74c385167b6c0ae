"""All of a level's figures in one call."""

import math
from collections.abc import Iterable
from dataclasses import replace

from solver_core.counting.exact import exact_count
from solver_core.counting.solver import LevelSolver
from solver_core.errors import InvalidValueError, TooLargeError
from solver_core.model import DEFAULT_SKILLS, Character, Level, LevelAnalysis, Result, Status
from solver_core.model.limits import require_range
from solver_core.runtime.job import Job

DEFAULT_SLIPS = tuple(skill.slip for skill in DEFAULT_SKILLS)


def analyze_level(
    level: Level,
    characters: Iterable[Character],
    slips: Iterable[float] = DEFAULT_SLIPS,
    *,
    counts: bool = True,
    only: Iterable[str] | None = None,
    job: Job | None = None,
) -> LevelAnalysis:
    """Find whether each character can beat a level, how likely it is to, and in how many ways.

    Args:
        level: The level to analyse.
        characters: All of the pack's characters: together they settle the automatic budget.
        slips: The skills for which to find the clear chance, each from 0 to 1.
        counts: Whether to find `winning` and `total`, which take the longest by far.
        only: The ids of the characters to give results for. By default, all.
        job: Gets the progress, and cancels the work with `Cancelled`.
    """
    job, solver = job or Job(), LevelSolver(level, characters)
    slips = tuple(dict.fromkeys(map(float, slips)))
    for slip in slips:
        require_range("slip", slip, 0, 1)
    ids = tuple(solver.characters if only is None else only)
    for id_ in ids:
        if id_ not in solver.characters:
            raise InvalidValueError(f"there is no character {id_!r}")
    budget = solver.budget(job)
    results = {}
    for index, id_ in enumerate(ids):
        text = f"{level.label}: {solver.characters[id_].label}"
        part = job.part(index / len(ids), (index + 1) / len(ids), text)
        results[id_] = _result(solver, id_, budget, slips, counts, part)
    return LevelAnalysis(
        level_id=level.id, moves=budget, meant_for=solver.meant_for, results=results
    )


def _result(
    solver: LevelSolver, id_: str, budget: int, slips: tuple[float, ...], counts: bool, job: Job
) -> Result:
    result = solver.verdict(id_, job, budget)
    if result.status is Status.TOO_LARGE:
        return result
    share = (0.2 if counts else 1) / max(len(slips), 1)
    for index, slip in enumerate(slips):
        part = job.part(index * share, (index + 1) * share)
        result = result.with_chances(slip, solver.chances(id_, slip, budget, part))
    graph = solver.graph(id_, job) if counts and result.status is not Status.INCOMPLETE else None
    if graph is None:
        return result
    try:
        total = exact_count(graph, budget, job.part(0.2, 0.7), wins_only=False)
        if result.status is Status.OK:
            winning = exact_count(graph, budget, job.part(0.7, 1), wins_only=True)
            result = replace(result, winning=winning, log_winning=math.log10(winning))
    except TooLargeError as error:
        return replace(result, status=Status.TOO_LARGE, cause=None, detail=str(error))
    return replace(result, total=total, log_total=math.log10(total))
