"""Tasks on several threads."""

import threading

import pytest

from solver_core.runtime import parallel
from solver_core.runtime.job import Cancelled, Job
from solver_core.runtime.parallel import ParallelTask, run_all


@pytest.fixture(autouse=True)
def _two_cores(monkeypatch):
    monkeypatch.setattr(parallel, "core_count", lambda: 2)


def until_cancelled(job):
    while not threading.Event().wait(0.001):
        job.report(0.5)


def test_tasks_run_at_once_and_only_the_caller_hears_of_progress():
    both, heard = threading.Barrier(2, timeout=60), []

    def task(result):
        return ParallelTask(lambda job: (job.report(0.5), both.wait(), result)[-1], result)

    job = Job(lambda fraction, _: heard.append((fraction, threading.current_thread())))
    assert run_all([task(1), task(2)], job) == [1, 2]
    assert heard[-1][0] == 1
    assert {thread for _, thread in heard} == {threading.current_thread()}


def test_an_error_stops_the_other_tasks():
    with pytest.raises(ZeroDivisionError):
        run_all([ParallelTask(until_cancelled, 2), ParallelTask(lambda _: 1 / 0, 1)], Job())


def test_cancelling_stops_every_task():
    job = Job(lambda *_: job.cancel())
    with pytest.raises(Cancelled):
        run_all([ParallelTask(until_cancelled, 1)] * 3, job)
