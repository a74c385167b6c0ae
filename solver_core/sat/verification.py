"""Checks the engine's figures, as far as the time and memory allowed will go."""

import time
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from solver_core.counting.exact import exact_count
from solver_core.counting.graph import MoveGraph
from solver_core.counting.solver import LevelSolver
from solver_core.errors import TooLargeError
from solver_core.model import Character, Level, Result, Status
from solver_core.runtime.job import Job
from solver_core.sat import comparing
from solver_core.sat.checking import Undecided
from solver_core.sat.checks import (
    MEGABYTES,
    Check,
    CheckedFigure,
    Finding,
    Verification,
    VerifyLimits,
)
from solver_core.sat.encoding import encode_graph
from solver_core.sat.plays import count_by_first_input, play_counter, wins_within
from solver_core.sat.resource_limit import OutOfMemory, OutOfTime, ResourceLimit
from solver_core.sat.slices import SlicedCounts, count_in_slices
from solver_core.sat.unrolling import estimate_plays

_MOST_MOVES = 60_000
"""A formula of this size stays within `MEGABYTES`."""
_UNSTOPPABLE_SHARE = 0.15
"""The share of the time reserved for uninterruptible steps, such as Z3 reading a formula."""
_FEW_PLAYS = 120
"""Listing this many is almost instant."""
_SAMPLE = 40

_SHORTEST, _WINNING, _TOTAL = CheckedFigure


def verify_level(
    level: Level,
    characters: Iterable[Character],
    only: Iterable[str],
    claimed: Mapping[str, Result],
    limits: VerifyLimits,
    job: Job,
) -> Iterator[Verification]:
    """Check each of `only` in turn. The engine computes figures missing from `claimed`."""
    seconds = limits.seconds
    characters, only = tuple(characters), tuple(only)
    solver, held = LevelSolver(level, characters), 0
    for index, id_ in enumerate(only):
        job.report(index / len(only), f"{level.label}: {solver.characters[id_].label}")
        limited = ResourceLimit(job, seconds * (1 - _UNSTOPPABLE_SHARE))
        try:
            with limited.memory_limit(limits.graph_bytes - held) as allocated:
                budget = solver.budget(limited)
                result = claimed.get(id_) or solver.verdict(id_, limited)
                analysed = result.status in (Status.OK, Status.UNBEATABLE)
                graph = solver.graph(id_, limited) if analysed else None
                held += allocated()
        except (OutOfTime, OutOfMemory, TooLargeError) as error:
            solver, held = LevelSolver(level, characters), 0
            checks = _not_checked(_over_limit_text(error, seconds))
            yield Verification(level.id, id_, level.moves, checks)
            continue
        if graph is None:
            checks = _not_checked(f"Not checked. {result.detail}")
        else:
            character = solver.characters[id_]
            checks = _Recount(level, character, graph, budget, result, limited, limits).checks()
        yield Verification(level.id, id_, budget, checks)


@dataclass
class _Recount:
    level: Level
    character: Character
    graph: MoveGraph
    budget: int
    claimed: Result
    job: ResourceLimit
    limits: VerifyLimits

    def __post_init__(self) -> None:
        self._estimates: dict[CheckedFigure, list[float]] = {}
        self._engine = {figure: getattr(self.claimed, figure) for figure in (_WINNING, _TOTAL)}
        self._found: dict[CheckedFigure, Check] = {}

    def checks(self) -> tuple[Check, ...]:
        """The quick checks go first, so that a slow one cannot use up their time."""
        self._attempt(_TOTAL, partial(self._list_few, _TOTAL))
        self._attempt(_SHORTEST, self._fewest_moves)
        self._attempt(_WINNING, partial(self._list_few, _WINNING))
        enemies = self.level.enemies
        with suppress(OutOfTime):
            for counts in count_in_slices(
                self.graph, enemies, self.character, self.budget, self.job
            ):
                for figure in CheckedFigure:
                    self._attempt(figure, partial(self._compare_slices, figure, counts))
        for figure in (_WINNING, _TOTAL):
            self._attempt(figure, partial(self._list_all, figure))
        out_of_time = _not_checked(_over_limit_text(OutOfTime(), self.limits.seconds))
        return tuple(self._found.get(check.figure, check) for check in out_of_time)

    def _attempt(self, figure: CheckedFigure, check: Callable[[], Check | None]) -> None:
        """Keep what a check finds, unless an earlier one found more."""
        try:
            new = check()
        except (OutOfTime, Undecided, TooLargeError) as error:
            new = Check(figure, Finding.NOT_CHECKED, _over_limit_text(error, self.limits.seconds))
        if new:
            self._found[figure] = max(new, self._found.get(figure, new), key=comparing.weight)

    def _expected(self, figure: CheckedFigure) -> list[float]:
        if figure not in self._estimates:
            enough = max(self.limits.plays, _FEW_PLAYS)
            self._estimates[figure] = estimate_plays(
                self.graph, self.budget, figure is _WINNING, enough, self.job
            )
        return self._estimates[figure]

    def _engine_count(self, figure: CheckedFigure, budget: int) -> int:
        count = partial(exact_count, self.graph, budget, self.job, wins_only=figure is _WINNING)
        if budget != self.budget:
            return count()
        if self._engine[figure] is None:
            self._engine[figure] = count()
        return int(self._engine[figure])

    def _fewest_moves(self) -> Check:
        # The formula is small only at the true shortest win, so do not take it from the claim.
        wins = enumerate(self._expected(_WINNING), 1)
        ticks = next((tick for tick, won in wins if won), self.budget)
        encoding = encode_graph(self.graph, ticks, True, _MOST_MOVES, self.job)
        at_all, sooner = wins_within(encoding, self.job)
        check = comparing.of_shortest_win(self.claimed.fewest_moves, ticks, at_all, sooner)
        return replace(check, budget=self.budget)

    def _compare_slices(self, figure: CheckedFigure, counts: SlicedCounts) -> Check:
        if figure is _SHORTEST:
            return comparing.of_sliced_win(self.claimed.fewest_moves, counts, self.budget)
        engine = self._engine_count(figure, self.budget)
        return comparing.of_sliced_count(figure, engine, counts, self.budget)

    def _list_few(self, figure: CheckedFigure) -> Check | None:
        """Have Z3 list the plays at the largest budget that has few."""
        expected = self._expected(figure)
        if expected[-1] <= _FEW_PLAYS:
            return self._list(figure, self.budget)
        budget = bisect_right(expected, _FEW_PLAYS)
        return self._list(figure, budget) if budget and expected[budget - 1] else None

    def _list_all(self, figure: CheckedFigure) -> Check | None:
        expected = self._expected(figure)[-1]
        worthwhile = _FEW_PLAYS < expected <= self.limits.plays
        return self._list(figure, self.budget, expected) if worthwhile else None

    def _list(self, figure: CheckedFigure, budget: int, many: float = 0) -> Check:
        """Gives up early if it would take too long to list `many`."""
        engine = self._engine_count(figure, budget)
        encoding = encode_graph(self.graph, budget, figure is _WINNING, _MOST_MOVES, self.job)
        counter = play_counter(encoding, self.job)
        if many:
            began = time.monotonic()
            counter.count(limit=_SAMPLE)
            if (time.monotonic() - began) / _SAMPLE * min(engine, many) > self.job.seconds_left:
                raise OutOfTime
        count = count_by_first_input(counter, encoding, engine + 1)
        if not count.complete and count.models <= engine:
            raise OutOfTime
        return comparing.of_listing(figure, engine, count, budget, self.budget)


def _over_limit_text(error: Exception, seconds: float) -> str:
    limit = f"{seconds:g} s" if isinstance(error, OutOfTime | Undecided) else f"{MEGABYTES} MB"
    return f"Not checked: it might not fit in {limit}."


def _not_checked(text: str) -> tuple[Check, ...]:
    return tuple(Check(figure, Finding.NOT_CHECKED, text) for figure in CheckedFigure)
