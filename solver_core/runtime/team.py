"""Shares work among threads when it comes in rounds, each of which needs all of the one before.

A round may last only microseconds, too short for Python to hand it out, so the threads claim its
parts from inside their kernels. None waits for another that has claimed nothing: one that is late,
or has no core, only leaves its parts to the rest.
"""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from solver_core.runtime.atomics import Counters, increment, increment_from, new_counters, read
from solver_core.runtime.compiled import IS_INTERPRETED, SLICE, inlined
from solver_core.runtime.job import Job
from solver_core.runtime.parallel import core_count, thread_limit

BETWEEN_ROUNDS, NO_PART = -1, -2
"""In place of a part: what one thread does before, between and after the rounds; and nothing."""

_COST_OF_A_PART, _MOST_PARTS_EACH = 12_000, 4
_SLICES_A_CALL = 3
"""Sweeps skip many moves, and are the quickest kernels over the rest."""
_TRIES = 20_000
"""How often a thread looks for a part before it offers its core to others."""
_PAUSE_SECONDS = 0.001
_FINISHED, _FIRST_CLAIM = 0, 2

_working: set[int] = set()
"""The threads of every team that are using a core."""


class Member(NamedTuple):
    """One thread's place in a team."""

    counters: Counters
    """How many parts are finished, and then for each part the number of times it was claimed."""
    rounds: int
    parts: int
    first_part: int
    """Keeping to the same parts keeps their data in one core's cache."""
    turns: int
    """How many parts a kernel may claim before it returns."""


def work_in_rounds(work: Callable[[Member], None], rounds: int, cost: int, job: Job) -> None:
    """Call `work` on as many threads as pays, until all the rounds are done.

    It must `claim` and `finish` parts in turn. `cost` is one round's, as `SLICE` measures it.
    """
    pays = rounds * cost > SLICE and not IS_INTERPRETED
    threads = max(min(thread_limit(), cost // (2 * _COST_OF_A_PART)) * pays, 1)
    parts_each = min(max(cost // (threads * _COST_OF_A_PART), 1), _MOST_PARTS_EACH)
    parts = threads * parts_each if threads > 1 else 1
    turns = max(_SLICES_A_CALL * SLICE * (parts + 1) // max(cost, 1), 1)
    leader = Member(new_counters(_FIRST_CLAIM + parts), rounds, parts, 0, turns)
    helpers = [leader._replace(first_part=n * parts_each) for n in range(1, threads)]
    with _using_a_core(), _helped_by(helpers, work):
        while (done := _share_done(leader)) < 1:
            job.report(done)
            _take_turns(leader, work)


@inlined
def claim(member: Member) -> tuple[int, int]:
    """The number of a round, from 0, and a part of it that is now this thread's to do.

    `BETWEEN_ROUNDS` comes with the number of the round after it.
    """
    counters, parts = member.counters, member.parts
    for _ in range(_TRIES):
        round_, finished = divmod(read(counters, _FINISHED), parts + 1)
        if finished == 0:
            if _claimed(counters, BETWEEN_ROUNDS, round_):
                return round_, BETWEEN_ROUNDS
        elif round_ == member.rounds:
            break
        else:
            for place in range(member.first_part, member.first_part + parts):
                part = place - parts * (place >= parts)
                if _claimed(counters, part, round_):
                    return round_, part
    return 0, NO_PART


@inlined
def finish(member: Member) -> None:
    increment(member.counters, _FINISHED)


@inlined
def _claimed(counters: Counters, part: int, round_: int) -> bool:
    is_free = read(counters, _FIRST_CLAIM + part) == round_
    return bool(is_free and increment_from(counters, _FIRST_CLAIM + part, round_))


def _take_turns(member: Member, work: Callable[[Member], None]) -> None:
    before = _share_done(member)
    work(member)
    if _share_done(member) == before:
        time.sleep(_PAUSE_SECONDS)  # Another thread has lost its core in the middle of a part.


def _share_done(member: Member) -> float:
    return int(member.counters[_FINISHED, 0]) / (member.rounds * (member.parts + 1) + 1)


@contextmanager
def _using_a_core() -> Iterator[None]:
    _working.add(threading.get_ident())
    try:
        yield
    finally:
        _working.discard(threading.get_ident())


@contextmanager
def _helped_by(helpers: list[Member], work: Callable[[Member], None]) -> Iterator[None]:
    if not helpers:
        yield
        return
    dismissed, cores = threading.Event(), core_count()

    def help_as(member: Member) -> None:
        while not dismissed.is_set() and _share_done(member) < 1:
            if len(_working) >= cores:
                dismissed.wait(_PAUSE_SECONDS)
                continue
            with _using_a_core():
                _take_turns(member, work)

    with ThreadPoolExecutor(len(helpers), "leapcount-team") as pool:
        try:
            helping = pool.map(help_as, helpers)
            yield
        finally:
            dismissed.set()
        list(helping)
