"""Takes the steps of a worksheet. Each works without a lock and returns how to record its work."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import msgspec

from solver_core.counting.chance import clear_chance
from solver_core.counting.exact import exact_cost, exact_count
from solver_core.counting.magnitude import log_count
from solver_core.counting.solver import LevelSolver
from solver_core.errors import TooLargeError
from solver_core.live.disk_cache import DiskCache
from solver_core.live.level_results import LevelResults, SolverStage, SolverStep
from solver_core.model import Cause, Result, Status
from solver_core.runtime.job import Job
from solver_core.runtime.kernels import source_stamp

Recorder = Callable[[], None]

_QUICK_COUNT = 600_000_000
"""Exact counts that cost less than this, about a second, need no magnitude before them."""


def take_step(sheet: LevelResults, step: SolverStep, store: DiskCache | None, job: Job) -> Recorder:
    if step.stage is SolverStage.RECALL:
        return _recall(sheet, store)
    if step.stage is SolverStage.REMEMBER:
        return _remember(sheet, store)
    assert sheet.solver is not None
    if step.stage is SolverStage.EXPLORE:
        sheet.solver.explore(step.character_id, job)
        return lambda: sheet.explored.add(step.character_id)
    if step.stage is SolverStage.VERDICT:
        return _verdict(sheet, sheet.solver, step.character_id, job)
    if step.stage is SolverStage.CHANCE:
        return _chance(sheet, sheet.solver, step, job)
    return _count(sheet, sheet.solver, step, job)


def provide_solver(sheet: LevelResults) -> None:
    sheet.solver = sheet.solver or LevelSolver(sheet.level, sheet.characters)


def _verdict(sheet: LevelResults, solver: LevelSolver, id_: str, job: Job) -> Recorder:
    budget = sheet.budget or solver.budget(job)
    result = solver.verdict(id_, job, budget)
    playable = result.status in (Status.OK, Status.UNBEATABLE)
    graph = solver.graph(id_, job) if playable else None
    slow = graph is not None and exact_cost(graph, budget) > _QUICK_COUNT

    def record() -> None:
        sheet.budget, sheet.results[id_], sheet.remembered = budget, result, False
        if slow:
            sheet.slow_to_count.add(id_)

    return record


def _chance(sheet: LevelResults, solver: LevelSolver, step: SolverStep, job: Job) -> Recorder:
    id_, chance = step.character_id, 0.0
    if sheet.results[id_].status is Status.OK:
        graph = solver.graph(id_, job)
        assert graph and sheet.budget
        chance = clear_chance(graph, sheet.budget, step.slip, job)
    return lambda: _amend(sheet, id_, {"clear": {**sheet.results[id_].clear, step.slip: chance}})


def _count(sheet: LevelResults, solver: LevelSolver, step: SolverStep, job: Job) -> Recorder:
    graph, name = solver.graph(step.character_id, job), "winning" if step.wins_only else "total"
    assert graph and sheet.budget
    figures: dict[str, Any]
    if step.stage is SolverStage.MAGNITUDE:
        figures = {f"log_{name}": log_count(graph, sheet.budget, job, wins_only=step.wins_only)}
    else:
        try:
            count = exact_count(graph, sheet.budget, job, wins_only=step.wins_only)
            figures = {name: count, f"log_{name}": math.log10(count)}
        except TooLargeError as error:
            figures = {"detail": str(error)}
    return lambda: _amend(sheet, step.character_id, figures)


def _amend(sheet: LevelResults, id_: str, figures: dict[str, Any]) -> None:
    sheet.results[id_], sheet.remembered = replace(sheet.results[id_], **figures), False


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


class _Stored(msgspec.Struct, array_like=True):
    budget: int | None
    results: dict[str, _StoredResult]
    slow_to_count: set[str]


def _store_key(sheet: LevelResults) -> str:
    return f"{source_stamp('live')}{sheet.key}"


def _with_counts(result: Any, convert: Callable[[Any], Any]) -> dict[str, Any]:
    """The fields of a result, stored or not, with its counts converted."""
    fields = {name: getattr(result, name) for name in _StoredResult.__struct_fields__}
    counts = [name for name in ("winning", "total") if fields[name] is not None]
    return fields | {name: convert(fields[name]) for name in counts}


def _remember(sheet: LevelResults, store: DiskCache | None) -> Recorder:
    results = dict(sheet.results)
    if store:
        stored = {id_: _StoredResult(**_with_counts(each, hex)) for id_, each in results.items()}
        record = _Stored(sheet.budget, stored, sheet.slow_to_count)
        store.put(_store_key(sheet), msgspec.msgpack.encode(record))
    return lambda: setattr(sheet, "remembered", sheet.results == results)


def _recall(sheet: LevelResults, store: DiskCache | None) -> Recorder:
    content = store and store.get(_store_key(sheet))
    stored = msgspec.msgpack.decode(content, type=_Stored) if content else _Stored(None, {}, set())

    def record() -> None:
        sheet.recalled, sheet.budget = True, stored.budget
        sheet.slow_to_count = stored.slow_to_count
        for id_, result in stored.results.items():
            sheet.results[id_] = Result(**_with_counts(result, lambda text: int(text, 16)))

    return record
