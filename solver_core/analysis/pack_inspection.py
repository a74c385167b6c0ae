"""Finds the problems of a whole pack. It loads the engine only if some level needs it."""

import pickle
from collections.abc import Mapping, Sequence, Set
from functools import partial
from typing import NamedTuple

from solver_core.analysis.problems import (
    ALL_KINDS,
    FIGURE_KINDS,
    Problem,
    ProblemKind,
    figure_problems,
)
from solver_core.model import Character, Level, LevelAnalysis, Pack
from solver_core.runtime.disk_cache import DiskCache
from solver_core.runtime.job import Job
from solver_core.runtime.kernels import source_stamp
from solver_core.runtime.pool import run_in_pool

_Found = tuple[list[Problem], LevelAnalysis | None]


class _Inspection(NamedTuple):
    """The arguments of `inspect_level`: all that its result depends on, besides the code."""

    characters: tuple[Character, ...]
    kinds: tuple[ProblemKind, ...]
    stop_if_too_large: bool
    level: Level
    slip: float | None

    def run(self, job: Job) -> _Found:
        from solver_core.analysis.inspection import inspect_level

        characters, kinds, stop_if_too_large, level, slip = self
        return inspect_level(characters, set(kinds), stop_if_too_large, level, slip, job)


def pack_problems(
    pack: Pack,
    slip: float,
    job: Job,
    kinds: Set[ProblemKind] = ALL_KINDS,
    analyses: Mapping[str, LevelAnalysis] | None = None,
    *,
    stop_if_too_large: bool = False,
    disk: DiskCache | None = None,
) -> list[Problem]:
    """In order of play, variants last. Pass any `analyses` already known at this slip.

    With `stop_if_too_large`, a level is left at the first character that it is too large for.
    What is found in each level is kept on `disk`, and used again until the level changes.
    """
    known = dict(analyses or {})
    unrated = {level.id for level in pack.levels if kinds & FIGURE_KINDS} - known.keys()
    inspection = partial(_Inspection, pack.characters, tuple(sorted(kinds)), stop_if_too_large)
    wanted = [inspection(it, slip if it.id in unrated else None) for it in pack.all_levels]
    problems = []
    for found, analysis in _recalled_or_run(wanted, disk, job) if disk else _run(wanted, job):
        problems += found
        if analysis:
            known[analysis.level_id] = analysis
    problems += [each for each in figure_problems(pack, known, slip) if each.kind in kinds]
    position = {level.id: index for index, level in enumerate(pack.all_levels)}
    return sorted(problems, key=lambda problem: position[problem.level_id])


def _run(wanted: Sequence[_Inspection], job: Job) -> list[_Found]:
    return run_in_pool([it.run for it in wanted], [it.level.label for it in wanted], job)


def _recalled_or_run(wanted: Sequence[_Inspection], disk: DiskCache, job: Job) -> list[_Found]:
    stamp = source_stamp("")  # Of all the library, as a problem's wording is kept too.
    keys = [f"{stamp} {inspection!r}" for inspection in wanted]
    found = {key: pickle.loads(record) for key in keys if (record := disk.get(key))}
    missing = {key: it for key, it in zip(keys, wanted, strict=True) if key not in found}
    for key, result in zip(missing, _run(list(missing.values()), job), strict=True):
        found[key] = result
        disk.put(key, pickle.dumps(result))
    return [found[key] for key in keys]
