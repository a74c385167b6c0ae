"""One level's findings, each computed once however many views and threads ask for it."""

from collections.abc import Callable
from typing import TypeVar

from solver_core.analysis.best_routes import safest_route, shortest_route
from solver_core.analysis.blockage import find_blockage
from solver_core.analysis.character_analysis import CharacterAnalysis, NoPlaysError
from solver_core.analysis.chokes import find_chokes
from solver_core.analysis.findings import Blockage, Choke, Flow, Hardness, Reach, RouteTree, Trap
from solver_core.analysis.flow import find_flow
from solver_core.analysis.intent import intent_faults
from solver_core.analysis.problems import Fault
from solver_core.analysis.reach import find_reach
from solver_core.analysis.route import Route
from solver_core.analysis.route_tree import build_route_tree
from solver_core.analysis.scores import choke_score, strength_score
from solver_core.analysis.take_offs import fewest_take_offs
from solver_core.analysis.traps import find_traps
from solver_core.counting.chance import ChanceTable
from solver_core.counting.solver import LevelSolver
from solver_core.runtime.job import Job
from solver_core.runtime.memo import Memo

T = TypeVar("T")


class AnalysisCache:
    def __init__(self, solver: LevelSolver) -> None:
        self.solver = solver
        self._memo = Memo()

    def character(self, character_id: str, job: Job) -> CharacterAnalysis:
        """Not kept here: the solver decides how many graphs fit in memory."""
        return CharacterAnalysis(self.solver, character_id, job)

    def blockage(self, character_id: str, job: Job) -> Blockage | None:
        """None if the character can win, or the level is incomplete or too large for it."""
        try:
            return self._cached(find_blockage, character_id, job)
        except NoPlaysError:
            return None

    def flow(self, character_id: str, slip: float, job: Job) -> Flow:
        return self._cached(find_flow, character_id, job, slip)

    def reach(self, character_id: str, job: Job) -> Reach:
        def find() -> Reach:
            analysis = CharacterAnalysis(self.solver, character_id, job, needs_goal=False)
            return find_reach(analysis, job)

        return self._memo.get((find_reach, character_id), job, find)

    def traps(self, character_id: str, job: Job) -> list[Trap]:
        return self._cached(find_traps, character_id, job)

    def route_tree(self, character_id: str, job: Job) -> RouteTree:
        return self._cached(build_route_tree, character_id, job)

    def chokes(self, character_id: str, job: Job) -> list[Choke]:
        return self._cached(find_chokes, character_id, job)

    def intent_faults(self, character_id: str, job: Job) -> list[Fault]:
        return self._cached(intent_faults, character_id, job)

    def shortest(self, character_id: str, job: Job) -> Route | None:
        analysis = self.character(character_id, job)
        return shortest_route(analysis.graph, analysis.budget, job)

    def safest(self, character_id: str, slip: float, job: Job) -> Route | None:
        analysis = self.character(character_id, job)
        if not analysis.can_win:
            return None
        return safest_route(ChanceTable(analysis.graph, analysis.budget, slip, job), job)

    def hardness(self, character_id: str, slip: float, job: Job) -> Hardness:
        character = self.solver.characters[character_id]
        can_win = self.character(character_id, job).can_win
        losses = self.flow(character_id, slip, job.part(0, 0.5)).losses if can_win else None
        chokes = self.chokes(character_id, job.part(0.5, 0.85))
        return Hardness(
            losses,
            take_offs=self._cached(fewest_take_offs, character_id, job.part(0.85, 1)),
            strength=strength_score(self.solver.level, character, slip),
            choke=choke_score(self.solver.level, character, chokes),
        )

    def _cached(self, find: Callable[..., T], character_id: str, job: Job, *options: float) -> T:
        key = (find, character_id, *options)
        return self._memo.get(
            key, job, lambda: find(self.character(character_id, job), *options, job)
        )
