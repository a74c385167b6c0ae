"""Measures a candidate level with the engine, computing only what is asked for."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from statistics import fmean
from typing import ParamSpec, TypeVar

from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.chokes import find_chokes
from solver_core.analysis.reach import find_reach
from solver_core.analysis.scores import choke_score, strength_score
from solver_core.analysis.traps import find_traps
from solver_core.counting import analyze_level
from solver_core.counting.graph import MoveGraph
from solver_core.counting.solver import LevelSolver
from solver_core.errors import TooLargeError
from solver_core.model import Cell, Character, Level, LevelAnalysis, Pack, Status
from solver_core.runtime.job import Job
from solver_core.runtime.parallel import core_count, limited_threads

P = ParamSpec("P")
T = TypeVar("T")

_CELLS_AT_ONCE = 150_000


class LevelEvaluator:
    """All its answers share one move graph for each character that the level is meant for."""

    def __init__(self, level: Level, characters: Sequence[Character], job: Job) -> None:
        self.level, self._job = level, job.silent()
        self.solver = LevelSolver(level, characters)
        self.ids = self.solver.meant_for
        self.characters = [self.solver.characters[id_] for id_ in self.ids]
        self._analyses: dict[str, CharacterAnalysis] = {}

    def can_win(self, character_id: str) -> bool:
        """Whether the terrain allows a win. It is much cheaper than `chances`."""
        found = self.solver.explore(character_id, self._job)
        if (obstacle := found.failure) and obstacle.status is Status.TOO_LARGE:
            raise TooLargeError(f"{self.level.label}, {character_id}: {obstacle.detail}")
        return found.shortest_without_enemies is not None

    def chances(self, slip: float) -> tuple[float, ...]:
        """Each character's clear chance."""
        return tuple(
            level_chance(self.solver, id_, slip, self._job) if self.can_win(id_) else 0.0
            for id_ in self.ids
        )

    def graph(self, character_id: str) -> MoveGraph:
        graph = self.solver.graph(character_id, self._job)
        assert graph is not None
        return graph

    def analysis(self, character_id: str) -> CharacterAnalysis:
        if character_id not in self._analyses:
            self._analyses[character_id] = CharacterAnalysis(self.solver, character_id, self._job)
        return self._analyses[character_id]

    def traps(self, character_id: str) -> set[Cell]:
        """The cells in which the character can get stuck."""
        if not self.can_win(character_id):
            return set()
        found = find_traps(self.analysis(character_id), self._job)
        return {cell for trap in found for cell in trap.cells}

    def out_of_reach(self, cells: Sequence[Cell]) -> list[Cell]:
        """Those of `cells` that no character can touch."""
        left = list(cells)
        for id_ in sorted(self.ids, key=lambda id_: len(self.graph(id_).states)):
            if left:
                reached = find_reach(self.analysis(id_), self._job).cells
                left = [(x, y) for x, y in left if not reached[y, x]]
        return left

    def strength(self, slip: float) -> float:
        """The mean of the characters' strength scores."""
        return fmean(strength_score(self.level, each, slip).net for each in self.characters)

    def choke(self) -> float:
        """The mean of the characters' choke scores."""
        return fmean(
            choke_score(self.level, analysis.character, find_chokes(analysis, self._job)).net
            for analysis in map(self.analysis, self.ids)
        )


def level_chance(solver: LevelSolver, character_id: str, slip: float, job: Job) -> float:
    """The clear chance that the editor shows: by legs, where checkpoints are in force."""
    chances = solver.chances(character_id, slip, solver.budget(job), job)
    return solver.verdict(character_id, job).with_chances(slip, chances).clear[slip]


def figures(pack: Pack, level: Level, job: Job, *other_slips: float) -> LevelAnalysis:
    """What a proposal shows: every character at each of the pack's skills, without counts."""
    slips = [*other_slips, *(skill.slip for skill in pack.skills)]
    return analyze_level(level, pack.characters, slips, counts=False, job=job.silent())


class _EvaluatorPool(ThreadPoolExecutor):
    """Each thread keeps to its share of the cores, which a sweep would otherwise all ask for."""

    def __init__(self, workers: int) -> None:
        super().__init__(workers, "evaluator")
        self._threads_each = max(core_count() // workers, 1)

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return super().submit(limited_threads(self._threads_each)(fn), *args, **kwargs)


@contextmanager
def evaluators(workers: int | None, cells: int, job: Job) -> Iterator[tuple[Executor, Job]]:
    """A thread pool for evaluations, and a job that is cancelled when the block ends.

    The kernels release the GIL, so the default is one thread per core, or fewer if that many
    levels of `cells` cells would not fit in memory.
    """
    workers = workers or min(core_count(), max(_CELLS_AT_ONCE // cells, 2))
    executor, own = _EvaluatorPool(workers), job.silent()
    try:
        yield executor, own
    finally:
        own.cancel()
        executor.shutdown(cancel_futures=True)
