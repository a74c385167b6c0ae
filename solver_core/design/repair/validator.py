"""Checks with the real engine whether a set of changes is a repair, and rates it."""

from statistics import fmean
from typing import NamedTuple

from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.findings import Trap
from solver_core.analysis.traps import find_traps
from solver_core.counting.shortest import shortest_win
from solver_core.counting.solver import LevelSolver
from solver_core.design.broken_intent import broken_intent
from solver_core.design.evaluator import level_chance
from solver_core.design.repair.changes import Changes, ChangeScorer, changed
from solver_core.design.repair.work_meter import WorkMeter
from solver_core.model import Cell, Pack, Status
from solver_core.model.limits import MAX_MOVES

# In the units of `ChangeScorer`.
_FOR_DIFFICULTY = 2.5
_FOR_DISTURBING_OTHERS = 2.0
_FOR_A_NEW_TRAP = 1.5
_FOR_A_FAILED_LEG = 3.0
_FOR_BROKEN_INTENT = 10.0
_WORK_PER_GRAPH = 700


class CharacterFigures(NamedTuple):
    clear: float
    traps: list[Trap]
    failed_leg: int | None


class Rating(NamedTuple):
    cost: float
    """Lower is better. A rule of thumb, for choosing among repairs of one size."""
    new_traps: list[tuple[str, Cell]]
    """Each character's id with a cell of each trap that it could not get into before."""
    failed_legs: list[tuple[str, int]]
    """Each character's id with a leg that it cannot win, if that is new."""
    breaches: list[str]
    """A sentence for each mark that it breaks, or key that it lets be skipped, if that is new."""


class RepairValidator:
    """Accepts changes if the character then wins, `trap` is gone, and no other is blocked."""

    def __init__(
        self, pack: Pack, solver: LevelSolver, character_id: str, trap: Trap | None, work: WorkMeter
    ) -> None:
        self.level, self.scorer = solver.level, ChangeScorer(solver.level)
        self.pack, self._id, self.work = pack, character_id, work
        self._job = work.job.silent()
        self._before = {
            id_: self._measure(solver, id_)
            for id_ in solver.characters
            if solver.verdict(id_, self._job).status is Status.OK
        }
        self._must_win = list(dict.fromkeys((character_id, *self._before)))
        self._old_breaches = broken_intent(solver, self._job)
        self._traps_allowed = None
        if trap:
            self._traps_allowed = _cells(self._before[character_id].traps).difference(trap.cells)
        self._verdicts: dict[Changes, bool] = {}
        self._ratings: dict[Changes, Rating] = {}
        self._latest = Changes(), solver

    def accepts(self, changes: Changes) -> bool:
        if changes not in self._verdicts:
            self._verdicts[changes] = self._accepts(changes)
        return self._verdicts[changes]

    def rate(self, changes: Changes) -> Rating:
        """Prefer natural tiles, a fair chance, no new problems, and the others as they were."""
        if changes not in self._ratings:
            after = {id_: self._measure(self._solver(changes), id_) for id_ in self._must_win}
            new_traps = [(id_, cell) for id_ in after for cell in self._new_traps(id_, after[id_])]
            failed_legs = [
                (id_, leg)
                for id_, (*_, leg) in after.items()
                if leg is not None
                and (id_ not in self._before or self._before[id_].failed_leg is None)
            ]
            broken = broken_intent(self._solver(changes), self._job)
            breaches = [text for key, text in broken.items() if key not in self._old_breaches]
            shifts = [abs(after[id_].clear - self._before[id_].clear) for id_ in self._must_win[1:]]
            cost = (
                sum(map(self.scorer.awkwardness, sorted(changes)))
                + _FOR_DIFFICULTY * (1 - after[self._id].clear)
                + _FOR_DISTURBING_OTHERS * fmean(shifts or [0])
                + _FOR_A_NEW_TRAP * len(new_traps)
                + _FOR_A_FAILED_LEG * len(failed_legs)
                + _FOR_BROKEN_INTENT * len(breaches)
            )
            self._ratings[changes] = Rating(cost, new_traps, failed_legs, breaches)
        return self._ratings[changes]

    def _accepts(self, changes: Changes) -> bool:
        cells = [change.cell for change in changes if not change.removes_enemy]
        if len(set(cells)) < len(cells):
            return False
        solver = self._solver(changes)
        if not self._wins(solver, self._id):
            return False
        if self._traps_allowed is not None:
            analysis = CharacterAnalysis(solver, self._id, self._job)
            self.work.spend(len(analysis.graph.states))
            if not _cells(find_traps(analysis, self._job)) <= self._traps_allowed:
                return False
        return all(self._wins(solver, id_) for id_ in self._must_win[1:])

    def _wins(self, solver: LevelSolver, id_: str) -> bool:
        self.work.spend(_WORK_PER_GRAPH)
        if solver.explore(id_, self._job).failure:
            return False
        graph = solver.graph(id_, self._job)
        assert graph is not None
        self.work.spend(len(graph.states))
        if graph.to_win[graph.start] > MAX_MOVES:
            return False  # No budget is enough, so skip building the others' graphs for it.
        if id_ == self._id and self.level.moves is None:
            self.work.spend((len(graph.states) + _WORK_PER_GRAPH) * len(solver.meant_for))
        budget = solver.budget(self._job)
        wins = shortest_win(graph, budget, self._job) is not None
        if graph.depends_on_tick and not wins:
            self.work.spend(len(graph.states) * budget // 100)
        if wins and solver.legs:  # A leg may be too large to analyse.
            return solver.verdict(id_, self._job).status is Status.OK
        return wins

    def _measure(self, solver: LevelSolver, id_: str) -> CharacterFigures:
        analysis, slip = CharacterAnalysis(solver, id_, self._job), self.pack.regular_skill.slip
        graph, budget = analysis.graph, analysis.budget
        self.work.spend(_WORK_PER_GRAPH + len(graph.states) * (100 + budget) // 200)
        clear = level_chance(solver, id_, slip, self._job)
        return CharacterFigures(clear, find_traps(analysis, self._job), analysis.result.failed_leg)

    def _new_traps(self, id_: str, after: CharacterFigures) -> list[Cell]:
        old = _cells(self._before[id_].traps if id_ in self._before else [])
        return sorted(min(new) for trap in after.traps if (new := set(trap.cells) - old))

    def _solver(self, changes: Changes) -> LevelSolver:
        if self._latest[0] != changes:
            self._latest = changes, LevelSolver(changed(self.level, changes), self.pack.characters)
        return self._latest[1]


def _cells(traps: list[Trap]) -> set[Cell]:
    return {cell for trap in traps for cell in trap.cells}
