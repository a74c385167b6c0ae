import multiprocessing
import os
import time
from functools import partial

import numba
import pytest

from solver_core.errors import FileError, LeapcountError
from solver_core.runtime import parallel, pool
from solver_core.runtime.job import Cancelled, Job


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(pool, "core_count", lambda: 2)
    yield
    assert not multiprocessing.active_children()


@pytest.fixture
def run(monkeypatch, tmp_path):
    """Runs `work(number)` for twelve numbers, of which a second process is sure to get some."""
    monkeypatch.setattr(pool, "SECONDS_WORTH_SHARING", 1e-9)

    def run(work, job=None):
        tasks = [partial(shared, tmp_path / "helped", work, number) for number in range(12)]
        return pool.run_in_pool(tasks, [f"level {number}" for number in range(12)], job or Job())

    return run


def is_helper():
    return multiprocessing.current_process().name == "leapcount-job"


def shared(flag, work, number, job):
    if is_helper():
        flag.touch()
    began = time.process_time()
    while time.process_time() == began:  # On Windows this clock is coarse.
        pass
    deadline = time.monotonic() + 60
    while number > 1 and not flag.exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    return work(number)


def describe(number):
    if number in (2, 3):  # With no source file, it cannot be in the cache.
        assert numba.njit(eval("lambda: 7"))() == 7
    return number, is_helper(), parallel._threads_allowed.get()


def fail(number):
    if number > 1:
        time.sleep(0.1 * (number == 2))
        raise FileError(f"level {number}")


def die(_):
    if is_helper():
        os._exit(1)


def hang(number):
    time.sleep(600 * is_helper())


def test_short_work_starts_no_process(monkeypatch):
    monkeypatch.setattr(pool._Pool, "_feed", lambda _: pytest.fail("a process was started"))
    tasks = [lambda _, number=number: number for number in range(400)]
    assert pool.run_in_pool(tasks, [""] * 400, Job()) == list(range(400))


def test_long_work_is_shared_but_only_the_first_process_compiles(run):
    progress = []
    numbers, helped, threads = zip(
        *run(describe, Job(lambda *it: progress.append(it))), strict=True
    )
    assert numbers == tuple(range(12))
    assert not any(helped[:4])
    assert set(threads[2:]) == {1}
    assert progress[0] == (0, "level 0")
    assert sorted(progress, key=lambda it: it[0]) == progress


def test_the_first_error_in_order_is_raised(run):
    with pytest.raises(FileError, match=r"^level 2$"):
        run(fail)


def test_a_process_that_dies_is_an_error(run):
    with pytest.raises(LeapcountError, match="stopped early"):
        run(die)


def test_cancelling_ends_a_busy_process(run):
    job = Job(lambda fraction, _: fraction > 0.9 and job.cancel())
    with pytest.raises(Cancelled):
        run(hang, job)
