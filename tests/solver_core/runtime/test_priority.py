from concurrent.futures import ThreadPoolExecutor

import pytest

from solver_core.runtime import priority
from solver_core.runtime.job import Job


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(priority, "time", clock := Clock())
    priority.note_turn()
    yield clock
    priority.note_turn(expect_more=False)


def check_on_a_worker():
    with ThreadPoolExecutor() as pool:
        pool.submit(Job().check).result()


@pytest.mark.parametrize(("since_turn", "goes_on_at"), [(0.01, 0.01), (0.03, 0.12), (5, 5)])
def test_a_worker_waits_for_a_late_window_but_not_for_ever(clock, since_turn, goes_on_at):
    clock.now = since_turn
    check_on_a_worker()
    assert clock.now == pytest.approx(goes_on_at, abs=0.005)


def test_the_window_does_not_wait_for_itself_nor_workers_for_an_idle_one(clock):
    clock.now = 0.03
    Job().check()
    priority.note_turn(expect_more=False)
    clock.now = 0.06
    check_on_a_worker()
    assert clock.now == 0.06
