"""Searches ever wider windows, from around the blockage up to the whole level if that fits."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from solver_core.analysis.goal_distance import GoalDistance
from solver_core.counting.distances import NEVER
from solver_core.design.repair.changes import Change, Changes, changes_within
from solver_core.design.repair.cuts import CutFinder
from solver_core.design.repair.effort import Effort
from solver_core.design.repair.outcome import Bound
from solver_core.design.repair.relaxed_graph import Start, build_relaxed_graph
from solver_core.design.repair.search import RepairSearch
from solver_core.design.repair.validator import RepairValidator
from solver_core.design.repair.windows import Window
from solver_core.errors import TooLargeError
from solver_core.model import Cell, Character, Level
from solver_core.movement.body import body_of
from solver_core.movement.state import ENDINGS, GROUNDED, WIN, unpack

FIRST_MARGIN = 10
AFFORDABLE_STATES = 400_000
"""The whole level is searched if its cells times the character's phases are no more."""
_TO_GUESS = 500_000
_TO_PROVE = 700_000
_TO_KEEP_OUT = 3_000_000
_TO_FIND_ANY = 6_000_000


@dataclass(frozen=True, slots=True)
class RepairGoal:
    """To let a character win from some starts."""

    level: Level
    """As the prospects are to see it."""
    character: Character
    starts: Callable[[Sequence[Change]], Sequence[Start]]
    places: tuple[Cell, ...]
    """Where the trouble is."""
    is_trap: bool = False


class Widening:
    def __init__(self, aim: RepairGoal, judge: RepairValidator, effort: Effort) -> None:
        self._aim, self._judge, self._effort = aim, judge, effort
        self.best: Changes | None = None
        self.bound: Bound | None = None
        self.way_out: Bound | None = None
        """For a trap: the bound on repairs that let the character out rather than keep it out."""
        self.search: RepairSearch | None = None
        """The last one that ran."""

    def run(self) -> None:
        try:
            for window, search in self._searches():
                before = self.best
                self._search_in(window, search)
                if self.best and (len(self.best) == 1 or len(self.best) == len(before or ())):
                    break
        except TooLargeError:
            pass  # What the narrower windows gave still stands.
        if self.best and len(self.best) == 1:
            self.bound = Bound(Window.whole(self._aim.level), 1)

    def _search_in(self, window: Window, search: RepairSearch) -> None:
        self.search, effort, before = search, self._effort, self.best
        effort.job.report(None, f"Looking for the fewest changes within {window}")
        effort.allow(_TO_GUESS)
        self.best = min(filter(None, (self.best, search.guess())), key=len, default=None)
        bound = self._solve(window, search, with_cuts=True)
        if self._aim.is_trap:
            self.way_out, bound = bound, self._solve(window, search, with_cuts=False)
        # A proof in a narrow window says more than the lack of one in a wide window.
        narrow = self.bound.at_least if self.bound else 0
        if not (before and before is self.best and narrow == len(before) > bound.at_least):
            self.bound = bound

    def _solve(self, window: Window, search: RepairSearch, with_cuts: bool) -> Bound:
        last_chance = self.best is None and window.is_whole
        units = _TO_PROVE if with_cuts or self.bound else _TO_KEEP_OUT
        self._effort.allow(_TO_FIND_ANY if last_chance else units)
        self.best, at_least = search.solve(self.best, with_cuts=with_cuts)
        return Bound(window, at_least)

    def _searches(self) -> Iterator[tuple[Window, RepairSearch]]:
        """The windows in which a repair is not out of the question."""
        level, places, margin = self._aim.level, list(self._aim.places), FIRST_MARGIN
        window = Window.around(level, places, margin)
        while not self._effort.out_of_time:
            self._effort.job.report(None, f"Working out what changes within {window} would do")
            changes, ways = self._survey(window)
            start = ways.hopeless_start()
            if start is None or self._aim.is_trap:
                yield window, RepairSearch(changes, ways, self._judge, self._effort)
            else:
                self.bound = Bound(window, float("inf"))
            if window.is_whole:
                return
            if self._whole_is_affordable():
                window = Window.whole(level)
                continue
            further = None if start is None else self._next_blockage(ways, start)
            if further is None or further in places:
                margin *= 2
            else:
                places.append(further)
            window = Window.around(level, places, margin)

    def _survey(self, window: Window) -> tuple[list[Change], CutFinder]:
        aim, job = self._aim, self._effort.job
        changes = sorted(changes_within(self._judge.level, window.areas), key=self._preference)
        starts = aim.starts(changes)
        prospects = build_relaxed_graph(aim.level, aim.character, changes, starts, job)
        return changes, CutFinder(prospects, changes, len(starts), aim.level.moves, job)

    def _preference(self, change: Change) -> float:
        x, y = change.cell
        distance = min(abs(x - near_x) + abs(y - near_y) for near_x, near_y in self._aim.places)
        return self._judge.taste.awkwardness(change) + min(distance, 20) / 20

    def _whole_is_affordable(self) -> bool:
        level, body = self._aim.level, body_of(self._aim.character)
        phases = len(body.rows) * (body.air_jumps + 1) * (2 if body.dash else 1)
        return level.width * level.height * phases <= AFFORDABLE_STATES

    def _next_blockage(self, ways: CutFinder, start: int) -> Cell | None:
        """The standing place nearest a goal that changes in the window give, if none wins."""
        reached, states = ways.ticks_from(start) != NEVER, ways.prospects.states
        standing = unpack(
            states[reached & (states >= ENDINGS) & (unpack(states).phase == GROUNDED)]
        )
        if reached[WIN] or not len(standing.x):
            return None
        aim, job = self._aim, self._effort.job
        steps = GoalDistance(aim.level, aim.character, job, through_walls=True).at(
            standing.x, standing.y
        )
        nearest = np.argmin(steps)
        return int(standing.x[nearest]), int(standing.y[nearest])
