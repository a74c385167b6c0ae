"""Runs the solver's steps. Each needs no lock, and returns a function that stores its result."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import msgspec

from solver_core.counting.magnitude import log_count
from solver_core.counting.solver import LevelSolver
from solver_core.errors import TooLargeError
from solver_core.live.level_results import LevelResults, SolverStage, SolverStep
from solver_core.model import Cause, LegResult, Result, Status
from solver_core.runtime.disk_cache import DiskCache
from solver_core.runtime.job import Job
from solver_core.runtime.kernels import source_stamp

Recorder = Callable[[], None]


def take_step(
    entry: LevelResults, step: SolverStep, disk: DiskCache | None, quick_count: int, job: Job
) -> Recorder:
    job.check()
    if step.stage is SolverStage.LOAD:
        return _load(entry, disk)
    if step.stage is SolverStage.SAVE:
        return _save(entry, disk)
    assert entry.solver is not None
    if step.stage is SolverStage.EXPLORE:
        entry.solver.explore(step.character_id, job)
        return lambda: entry.explored.add(step.character_id)
    if step.stage is SolverStage.VERDICT:
        return _verdict(entry, entry.solver, step.character_id, quick_count, job)
    if step.stage is SolverStage.CHANCE:
        return _chance(entry, entry.solver, step, job)
    if step.stage is SolverStage.MAGNITUDE:
        return _magnitude(entry, entry.solver, step, job)
    return _count(entry, entry.solver, step, job)


def _verdict(
    entry: LevelResults, solver: LevelSolver, id_: str, quick_count: int, job: Job
) -> Recorder:
    budget = entry.budget or solver.budget(job)
    result = solver.verdict(id_, job, budget)
    slow = solver.count_cost(id_, budget, job) > quick_count

    def record() -> None:
        entry.budget, entry.results[id_], entry.saved = budget, result, False
        if slow:
            entry.slow_to_count.add(id_)

    return record


def _chance(entry: LevelResults, solver: LevelSolver, step: SolverStep, job: Job) -> Recorder:
    assert entry.budget
    id_, chances = (
        step.character_id,
        solver.chances(step.character_id, step.slip, entry.budget, job),
    )

    def record() -> None:
        entry.results[id_], entry.saved = entry.results[id_].with_chances(step.slip, chances), False

    return record


def _magnitude(entry: LevelResults, solver: LevelSolver, step: SolverStep, job: Job) -> Recorder:
    graph, name = solver.graph(step.character_id, job), "winning" if step.wins_only else "total"
    assert graph and entry.budget
    digits = log_count(graph, entry.budget, job, wins_only=step.wins_only)
    return lambda: _update_result(entry, step.character_id, {f"log_{name}": digits})


def _count(entry: LevelResults, solver: LevelSolver, step: SolverStep, job: Job) -> Recorder:
    assert entry.budget
    try:
        figures = solver.count(step.character_id, entry.budget, job, wins_only=step.wins_only)
    except TooLargeError as error:
        figures = {"detail": str(error)}
    return lambda: _update_result(entry, step.character_id, figures)


def _update_result(entry: LevelResults, id_: str, figures: dict[str, Any]) -> None:
    entry.results[id_], entry.saved = replace(entry.results[id_], **figures), False


class _StoredResult(msgspec.Struct, array_like=True):
    status: Status
    cause: Cause | None
    detail: str
    fewest_moves: int | None
    clear: dict[float, float]
    winning: str | None
    """In hexadecimal: MessagePack's integers end at 64 bits."""
    total: str | None
    log_winning: float | None
    log_total: float | None
    legs: tuple[LegResult, ...]
    failed_leg: int | None


class _Stored(msgspec.Struct, array_like=True):
    budget: int | None
    results: dict[str, _StoredResult]
    slow_to_count: set[str]


def _disk_key(entry: LevelResults) -> str:
    return f"{source_stamp('live')}{entry.key}"


def _with_counts(result: Any, convert: Callable[[Any], Any]) -> dict[str, Any]:
    """The fields of a result, stored or not, with its counts converted."""
    fields = {name: getattr(result, name) for name in _StoredResult.__struct_fields__}
    counts = [name for name in ("winning", "total") if fields[name] is not None]
    return fields | {name: convert(fields[name]) for name in counts}


def _save(entry: LevelResults, disk: DiskCache | None) -> Recorder:
    results = dict(entry.results)
    if disk:
        stored = {id_: _StoredResult(**_with_counts(each, hex)) for id_, each in results.items()}
        record = _Stored(entry.budget, stored, entry.slow_to_count)
        disk.put(_disk_key(entry), msgspec.msgpack.encode(record))
    return lambda: setattr(entry, "saved", entry.results == results)


def _load(entry: LevelResults, disk: DiskCache | None) -> Recorder:
    content = disk and disk.get(_disk_key(entry))
    stored = msgspec.msgpack.decode(content, type=_Stored) if content else _Stored(None, {}, set())

    def record() -> None:
        entry.loaded, entry.budget = True, stored.budget
        entry.slow_to_count = stored.slow_to_count
        for id_, result in stored.results.items():
            entry.results[id_] = Result(**_with_counts(result, lambda text: int(text, 16)))

    return record
