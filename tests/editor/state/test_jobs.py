import multiprocessing
import os
import sys
import threading
import time
from functools import partial

import pytest

from editor.shell.status import WorkStatus
from solver_core.errors import FileError
from solver_core.runtime.processes import in_process


def until_cancelled(job):
    while True:
        job.report(0.5, "half way")
        time.sleep(0.005)


def count_to_three(job):
    for number in (1, 2):
        job.publish(number)
    return os.getpid()


def ignore_cancelling(job):
    job.publish("started")
    time.sleep(600)


def fail(job):
    raise FileError("a.leap: gone")


def die(job):
    os._exit(9)


@pytest.fixture
def start(bench):
    return partial(bench.jobs.start, needs_kernels=False)


def test_a_job_waits_for_the_kernels_unless_it_needs_none(open_scripted, qtbot):
    workbench, answers = open_scripted(features=[]), []
    jobs, solver = workbench.jobs, workbench.figures.solver
    solver.kernels_loaded = False
    jobs.start("count", lambda _: "counted", answers.append, title="Counting")
    jobs.start("read", lambda _: "read", answers.append, needs_kernels=False)
    qtbot.waitUntil(lambda: bool(answers))
    assert (answers, [run.title for run in jobs.titled()]) == (["read"], ["Counting"])
    assert not workbench.idle
    status = workbench.window.findChild(WorkStatus)
    assert status.label.text() == "Counting: preparing the solver first"
    solver.kernels_loaded = True
    solver.report()
    qtbot.waitUntil(lambda: workbench.idle)
    assert answers == ["read", "counted"]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere niceness is the whole process's")
def test_a_job_gives_way_and_the_window_keeps_its_priority(bench, start, qtbot):
    before, answers = os.nice(0), []
    start("nice", lambda _: os.nice(0), answers.append)
    qtbot.waitUntil(lambda: bool(answers))
    assert answers == [min(before + 5, 19)]
    assert os.nice(0) == before


def test_the_newest_job_wins_and_answers_on_the_gui_thread(bench, start, qtbot):
    answers, ran = [], []

    def answer(value):
        answers.append((value, threading.current_thread()))

    start("key", until_cancelled, answer)
    start("key", ran.append, answer)
    start("key", lambda _: "last", answer)
    qtbot.waitUntil(lambda: bench.jobs.idle)
    assert (answers, ran) == ([("last", threading.main_thread())], [])


def test_the_status_bar_shows_progress_and_cancels(bench, start, qtbot):
    events, status = [], bench.window.status
    start(
        "key", until_cancelled, events.append, title="<b>Work", on_cancel=lambda: events.append(0)
    )
    qtbot.waitUntil(lambda: status.isVisible() and status.label.text() == "<b>Work: half way")
    assert status.bar.value() * 2 == status.bar.maximum()
    status.button.click()
    qtbot.waitUntil(lambda: bench.jobs.idle)
    assert events == [0]


def test_closing_waits_for_a_running_job(bench, start):
    start("key", until_cancelled, print)
    bench.window.close()
    assert not [thread for thread in threading.enumerate() if "leapcount-job" in thread.name]


def test_a_process_streams_its_results(bench, start, qtbot):
    got = []
    start("key", in_process(count_to_three), got.append, on_partial=got.append)
    qtbot.waitUntil(lambda: bench.jobs.idle, timeout=60_000)
    assert got[:2] == [1, 2]
    assert got[2] != os.getpid()


def test_a_process_that_ignores_cancelling_is_ended(bench, start, qtbot):
    def cancel(_):
        bench.jobs.cancel("key")

    start("key", in_process(ignore_cancelling), print, on_partial=cancel)
    qtbot.waitUntil(lambda: bench.jobs.idle, timeout=60_000)
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(("work", "message"), [(fail, "a.leap: gone"), (die, "stopped early")])
def test_a_failure_in_a_process_is_shown(bench, start, qtbot, work, message):
    start("key", in_process(work), print, title="Work")
    qtbot.waitUntil(lambda: bench.jobs.idle, timeout=60_000)
    assert message in bench.notices.shown["error"].text
