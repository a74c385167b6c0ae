"""All of a level's figures in one call."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial, reduce
from typing import TypeVar

from solver_core.counting.lanes import SKILL_LANES
from solver_core.counting.solver import LevelSolver
from solver_core.errors import InvalidValueError, TooLargeError
from solver_core.model import DEFAULT_SKILLS, Character, Level, LevelAnalysis, Result, Status
from solver_core.model.character import states_per_cell
from solver_core.model.limits import require_range
from solver_core.runtime.job import Job
from solver_core.runtime.parallel import ParallelTask, run_all

T = TypeVar("T")

DEFAULT_SLIPS = tuple(skill.slip for skill in DEFAULT_SKILLS)

_SECONDS_PER_STATE, _SECONDS_PER_READ = 3e-7, 5e-10
_Addition = Callable[[Result], Result]
"""Adds what one sweep found to a result."""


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
    return analyze_with(LevelSolver(level, characters), slips, job or Job(), counts, only)


def analyze_with(
    solver: LevelSolver,
    slips: Iterable[float],
    job: Job,
    counts: bool = False,
    only: Iterable[str] | None = None,
) -> LevelAnalysis:
    """As `analyze_level`, with a solver that may already have the graphs."""
    level = solver.level
    slips = tuple(dict.fromkeys(map(float, slips)))
    for slip in slips:
        require_range("slip", slip, 0, 1)
    ids = tuple(solver.characters if only is None else only)
    for id_ in ids:
        if id_ not in solver.characters:
            raise InvalidValueError(f"there is no character {id_!r}")
    needed = dict.fromkeys((*ids, *(solver.meant_for if level.moves is None else ())))
    run_all([_building(solver, solver.explore, id_) for id_ in needed], job.part(0, 0.05))
    budget = solver.budget(job)
    deciding = [_building(solver, partial(solver.verdict, budget=budget), id_) for id_ in ids]
    verdicts = (
        run_all(deciding, job.part(0.05, 0.1))
        if level.checkpoints
        else [task.run(job) for task in deciding]
    )
    results = dict(zip(ids, verdicts, strict=True))
    sweeps = [
        (id_, task) for id_ in results for task in _sweeps(solver, id_, budget, slips, counts, job)
    ]
    additions = run_all([task for _, task in sweeps], job.part(0.1, 1))
    for (id_, _), addition in zip(sweeps, additions, strict=True):
        results[id_] = addition(results[id_])
    return LevelAnalysis(
        level_id=level.id, moves=budget, meant_for=solver.meant_for, results=results
    )


def _building(solver: LevelSolver, work: Callable[[str, Job], T], id_: str) -> ParallelTask[T]:
    states = solver.level.width * solver.level.height * states_per_cell(solver.characters[id_])
    return ParallelTask(partial(work, id_), states * _SECONDS_PER_STATE, _caption(solver, id_))


def _sweeps(
    solver: LevelSolver, id_: str, budget: int, slips: tuple[float, ...], counts: bool, job: Job
) -> Iterator[ParallelTask[_Addition]]:
    result, text = solver.verdict(id_, job, budget), _caption(solver, id_)
    if result.status is Status.TOO_LARGE:
        return
    reads = solver.explore(id_, job).tick_cost * budget if result.status is Status.OK else 0
    for first in range(0, len(slips), SKILL_LANES):
        together = slips[first : first + SKILL_LANES]
        seconds = reads * _SECONDS_PER_READ * (1 if len(together) == 1 else 1.4)
        yield ParallelTask(partial(_rate, solver, id_, budget, together), seconds, text)
    if counts and result.status is not Status.INCOMPLETE:
        seconds = solver.count_cost(id_, budget, job) * _SECONDS_PER_READ
        for wins_only in (False, True) if result.status is Status.OK else (False,):
            yield ParallelTask(partial(_count, solver, id_, budget, wins_only), seconds, text)


def _rate(
    solver: LevelSolver, id_: str, budget: int, slips: tuple[float, ...], job: Job
) -> _Addition:
    found = zip(slips, solver.chances_by_slip(id_, slips, budget, job), strict=True)
    return lambda result: reduce(lambda so_far, each: so_far.with_chances(*each), found, result)


def _count(solver: LevelSolver, id_: str, budget: int, wins_only: bool, job: Job) -> _Addition:
    try:
        figures = solver.count(id_, budget, job, wins_only=wins_only)
    except TooLargeError as error:
        figures = {"status": Status.TOO_LARGE, "cause": None, "detail": str(error)}
    return lambda result: (
        result if result.status is Status.TOO_LARGE else replace(result, **figures)
    )


def _caption(solver: LevelSolver, id_: str) -> str:
    return f"{solver.level.label}: {solver.characters[id_].label}"
