"""One level's findings, each worked out once however many views and threads ask for it."""

import threading
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from solver_core.analysis.best_routes import safest_route, shortest_route
from solver_core.analysis.blockage import find_blockage
from solver_core.analysis.character_analysis import CharacterAnalysis, NoPlaysError
from solver_core.analysis.chokes import find_chokes
from solver_core.analysis.findings import Blockage, Choke, Flow, Hardness, Reach, RouteTree, Trap
from solver_core.analysis.flow import find_flow
from solver_core.analysis.reach import find_reach
from solver_core.analysis.route import Route
from solver_core.analysis.route_tree import build_route_tree
from solver_core.analysis.scores import choke_score, strength_score
from solver_core.analysis.take_offs import fewest_take_offs
from solver_core.analysis.traps import find_traps
from solver_core.counting.chance import ChanceTable
from solver_core.counting.solver import LevelSolver
from solver_core.model import Character, Level
from solver_core.runtime.job import Job

T = TypeVar("T")


class AnalysisCache:
    def __init__(self, level: Level, characters: Iterable[Character]) -> None:
        self.level, self.characters = level, tuple(characters)
        self._solver = LevelSolver(level, self.characters)
        self._found: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def study(self, character_id: str, job: Job) -> CharacterAnalysis:
        """Not kept here: the solver decides how many graphs fit in memory."""
        self._once("budget", job, lambda: self._solver.budget(job))
        verdict = self._once(
            ("verdict", character_id), job, lambda: self._solver.verdict(character_id, job)
        )
        return CharacterAnalysis(self._solver, character_id, job, verdict)

    def blockage(self, character_id: str, job: Job) -> Blockage | None:
        """None if the character can win, or the level is incomplete or too large for it."""
        try:
            return self._about(find_blockage, character_id, job)
        except NoPlaysError:
            return None

    def flow(self, character_id: str, slip: float, job: Job) -> Flow:
        key = ("flow", character_id, slip)
        return self._once(key, job, lambda: find_flow(self.study(character_id, job), slip, job))

    def reach(self, character_id: str, job: Job) -> Reach:
        return self._about(find_reach, character_id, job)

    def traps(self, character_id: str, job: Job) -> list[Trap]:
        return self._about(find_traps, character_id, job)

    def route_tree(self, character_id: str, job: Job) -> RouteTree:
        return self._about(build_route_tree, character_id, job)

    def chokes(self, character_id: str, job: Job) -> list[Choke]:
        return self._about(find_chokes, character_id, job)

    def shortest(self, character_id: str, job: Job) -> Route | None:
        study = self.study(character_id, job)
        return shortest_route(study.graph, study.budget, job)

    def safest(self, character_id: str, slip: float, job: Job) -> Route | None:
        study = self.study(character_id, job)
        if not study.can_win:
            return None
        return safest_route(ChanceTable(study.graph, study.budget, slip, job), job)

    def hardness(self, character_id: str, slip: float, job: Job) -> Hardness:
        character = self._solver.characters[character_id]
        losses = self.flow(character_id, slip, job.part(0, 0.5)).losses
        chokes = self.chokes(character_id, job.part(0.5, 0.85))
        return Hardness(
            losses,
            take_offs=self._about(fewest_take_offs, character_id, job.part(0.85, 1)),
            strength=strength_score(self.level, character, slip),
            choke=choke_score(self.level, character, chokes),
        )

    def _about(self, find: Callable[[CharacterAnalysis, Job], T], character_id: str, job: Job) -> T:
        return self._once(
            (find, character_id), job, lambda: find(self.study(character_id, job), job)
        )

    def _once(self, key: Hashable, job: Job, compute: Callable[[], T]) -> T:
        """A thread that finds another at work waits for it, and takes over if that is cancelled."""
        lock = self._locks.setdefault(key, threading.Lock())
        while not lock.acquire(timeout=0.02):
            job.check()
        try:
            if key not in self._found:
                self._found[key] = compute()
            found: T = self._found[key]
            return found
        finally:
            lock.release()
