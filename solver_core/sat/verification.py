"""Has Z3 check the engine's figures, as far as the time and memory allowed will go."""

import math
import time
import tracemalloc
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from solver_core.counting.exact import exact_count
from solver_core.counting.graph import MoveGraph
from solver_core.counting.solver import LevelSolver
from solver_core.errors import TooLargeError
from solver_core.model import Character, Level, Result, Status
from solver_core.phrasing import magnitude, plural
from solver_core.runtime.job import Job
from solver_core.sat.checking import Undecided
from solver_core.sat.checks import (
    MEGABYTES,
    MOST_PLAYS,
    Check,
    CheckedFigure,
    Finding,
    Verification,
    VerifyLimits,
)
from solver_core.sat.counter import Count
from solver_core.sat.encoding import encode_graph
from solver_core.sat.plays import count_by_first_input, play_counter, wins_within
from solver_core.sat.unrolling import estimate_plays

_MOST_MOVES = 60_000
"""A formula of this size stays within `MEGABYTES`."""
_UNSTOPPABLE_SHARE = 0.15
"""The share of the time reserved for uninterruptible steps, such as Z3 reading a formula."""
_FEW_PLAYS = 120
"""Listing this many is almost instant."""
_SAMPLE = 40

_NOUNS = {CheckedFigure.WINNING: "winning play", CheckedFigure.TOTAL: "play"}


class OutOfTime(Exception):
    """The time limit has passed. The enclosing job goes on."""


class OutOfMemory(Exception):
    """Not a `TooLargeError`, which the engine would catch, changing the automatic budget."""


class ResourceLimit(Job):
    """A job that gives up when it has taken too long or too much memory."""

    def __init__(self, whole: Job, seconds: float) -> None:
        super().__init__()
        self._whole = whole
        self._deadline = time.monotonic() + seconds
        self._most_bytes: int | None = None

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def check(self) -> None:
        self._whole.check()
        if self.seconds_left <= 0:
            raise OutOfTime
        if self._most_bytes is not None and tracemalloc.get_traced_memory()[0] > self._most_bytes:
            raise OutOfMemory

    def silent(self) -> Job:
        return self

    @contextmanager
    def memory_limit(self, most_bytes: int) -> Iterator[Callable[[], int]]:
        """Also raise `OutOfMemory` once the arrays made within the block pass a size.

        Yields a function that returns their current size.
        """
        ours = not tracemalloc.is_tracing()
        if ours:
            tracemalloc.start()
        before = tracemalloc.get_traced_memory()[0]
        self._most_bytes = before + most_bytes
        try:
            yield lambda: tracemalloc.get_traced_memory()[0] - before
        finally:
            self._most_bytes = None
            if ours:
                tracemalloc.stop()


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
            checks = _none_checked(_over_limit_text(error, seconds))
            yield Verification(level.id, id_, level.moves, checks)
            continue
        if graph is None:
            checks = _none_checked(f"Not checked. {result.detail}")
        else:
            checks = _Recount(graph, budget, result, limited, limits).checks()
        yield Verification(level.id, id_, budget, checks)


@dataclass
class _Recount:
    graph: MoveGraph
    budget: int
    claimed: Result
    job: ResourceLimit
    limits: VerifyLimits

    def __post_init__(self) -> None:
        self._estimates: dict[CheckedFigure, list[float]] = {}
        self._tried_in_full: set[CheckedFigure] = set()

    def checks(self) -> tuple[Check, ...]:
        """The quick checks go first, so that a slow one cannot use up their time."""
        total, shortest = CheckedFigure.TOTAL, CheckedFigure.FEWEST_MOVES
        found = {
            total: self._attempt(total, partial(self._count, total, _FEW_PLAYS)),
            shortest: self._attempt(shortest, self._fewest_moves),
        }
        for most in (_FEW_PLAYS, MOST_PLAYS, self.limits.plays):
            for figure in _NOUNS:
                old = found.get(figure)
                if old is None or old.finding not in (Finding.AGREES, Finding.DISAGREES):
                    new = self._attempt(figure, partial(self._count, figure, most, old))
                    found[figure] = old if old and new.finding is Finding.NOT_CHECKED else new
        return tuple(found[figure] for figure in CheckedFigure)

    def _attempt(self, figure: CheckedFigure, check: Callable[[], Check]) -> Check:
        try:
            return check()
        except (OutOfTime, Undecided, TooLargeError) as error:
            return Check(figure, Finding.NOT_CHECKED, _over_limit_text(error, self.limits.seconds))

    def _expected(self, figure: CheckedFigure) -> list[float]:
        if figure not in self._estimates:
            wins_only = figure is CheckedFigure.WINNING
            self._estimates[figure] = estimate_plays(
                self.graph, self.budget, wins_only, MOST_PLAYS, self.job
            )
        return self._estimates[figure]

    def _fewest_moves(self) -> Check:
        # The formula is small only at the true shortest win, so do not take it from the claim.
        wins = enumerate(self._expected(CheckedFigure.WINNING), 1)
        budget = next((tick for tick, won in wins if won), self.budget)
        encoding = encode_graph(self.graph, budget, True, _MOST_MOVES, self.job)
        at_all, sooner = wins_within(encoding, self.job)
        engine, found = self.claimed.fewest_moves, budget if at_all else None
        if not at_all:
            text = f"Z3 finds no win within the budget of {plural(budget, 'tick')}"
        elif sooner:
            text, found = f"Z3 finds a win in fewer than {plural(budget, 'tick')}", budget - 1
        else:
            text = f"Z3 finds a win in {plural(budget, 'tick')} and none in fewer"
        agrees = engine == found and not sooner
        text += "." if agrees else f", but the engine says {engine or 'that there is none'}."
        finding = Finding.AGREES if agrees else Finding.DISAGREES
        return Check(CheckedFigure.FEWEST_MOVES, finding, text, self.budget, engine, found)

    def _count(self, figure: CheckedFigure, most: int, so_far: Check | None = None) -> Check:
        """Recount at the largest budget with at most `most` plays, if that improves on `so_far`."""
        expected, claim = self._expected(figure), getattr(self.claimed, figure)
        # A claim that is far too low is soon refuted, however many plays there are.
        if expected[-1] <= most or (so_far and claim is not None and claim <= most):
            if figure not in self._tried_in_full:
                self._tried_in_full.add(figure)
                return self._compare(figure, self.budget, expected[-1])
        elif most < MOST_PLAYS:
            budget = bisect_right(expected, most)
            checked = so_far.budget if so_far else None
            if budget > (checked or 0) and expected[budget - 1]:
                return self._compare(figure, budget, expected[budget - 1])
        text = (
            f"Not checked: too many to list in {self.limits.seconds:g} s, "
            "and many even at the smallest budget that has any."
        )
        return Check(figure, Finding.NOT_CHECKED, text)

    def _compare(self, figure: CheckedFigure, budget: int, expected: float) -> Check:
        wins_only, in_full, job = figure is CheckedFigure.WINNING, budget == self.budget, self.job
        engine = getattr(self.claimed, figure) if in_full else None
        if engine is None:
            engine = exact_count(self.graph, budget, job, wins_only=wins_only)
        encoding = encode_graph(self.graph, budget, wins_only, _MOST_MOVES, job)
        counter = play_counter(encoding, job)
        if (expected := min(engine, expected)) > _FEW_PLAYS:
            began = time.monotonic()
            counter.count(limit=_SAMPLE)
            if (time.monotonic() - began) / _SAMPLE * expected > job.seconds_left:
                raise OutOfTime
        count = count_by_first_input(counter, encoding, engine + 1)
        if not count.complete and count.models <= engine:
            raise OutOfTime
        return self._described(figure, budget, engine, count)

    def _described(self, figure: CheckedFigure, budget: int, engine: int, count: Count) -> Check:
        plays = "at least " * (not count.complete) + plural(count.models, _NOUNS[figure])
        text = f"Z3 counts {plays} within {plural(budget, 'tick')}"
        if count != Count(engine):
            finding, text = Finding.DISAGREES, f"{text}, but the engine counts {_short(engine)}."
        elif budget == self.budget:
            finding, text = Finding.AGREES, f"{text}, as the engine does."
        else:
            finding = Finding.AGREES_AT_SMALLER_BUDGET
            text += (
                f", as the engine does. Not checked at the level's budget of {self.budget:,}: "
                f"too many to list in {self.limits.seconds:g} s."
            )
        return Check(figure, finding, text, budget, engine, *count)


def _short(count: int) -> str:
    return f"{count:,}" if count < 10**15 else magnitude(math.log10(count))


def _over_limit_text(error: Exception, seconds: float) -> str:
    limit = f"{seconds:g} s" if isinstance(error, OutOfTime | Undecided) else f"{MEGABYTES} MB"
    return f"Not checked: it might not fit in {limit}."


def _none_checked(text: str) -> tuple[Check, ...]:
    return tuple(Check(figure, Finding.NOT_CHECKED, text) for figure in CheckedFigure)
