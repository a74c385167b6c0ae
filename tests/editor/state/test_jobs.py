import multiprocessing
import os
import sys
import threading
import time

import pytest

from editor.state.tasks import in_process
from solver_core.errors import FileError


def until_cancelled(task):
    while True:
        task.report(0.5, "half way")
        time.sleep(0.005)


def count_to_three(task):
    for number in (1, 2):
        task.publish(number)
    return os.getpid()


def ignore_cancelling(task):
    task.publish("started")
    time.sleep(600)


def fail(task):
    raise FileError("a.leap: gone")


def die(task):
    os._exit(9)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere niceness is the whole process's")
def test_a_job_gives_way_and_the_window_keeps_its_priority(bench, qtbot):
    before, answers = os.nice(0), []
    bench.jobs.start("nice", lambda _: os.nice(0), answers.append)
    qtbot.waitUntil(lambda: bool(answers))
    assert answers == [min(before + 5, 19)]
    assert os.nice(0) == before


def test_the_newest_job_wins_and_answers_on_the_gui_thread(bench, qtbot):
    answers, ran = [], []

    def answer(value):
        answers.append((value, threading.current_thread()))

    bench.jobs.start("key", until_cancelled, answer)
    bench.jobs.start("key", ran.append, answer)
    bench.jobs.start("key", lambda _: "last", answer)
    qtbot.waitUntil(lambda: bench.jobs.idle)
    assert (answers, ran) == ([("last", threading.main_thread())], [])


def test_the_status_bar_shows_progress_and_cancels(bench, qtbot):
    events, status = [], bench.window.status
    bench.jobs.start(
        "key", until_cancelled, events.append, title="<b>Work", on_cancel=lambda: events.append(0)
    )
    qtbot.waitUntil(lambda: status.isVisible() and status.label.text() == "<b>Work: half way")
    assert status.bar.value() * 2 == status.bar.maximum()
    status.button.click()
    qtbot.waitUntil(lambda: bench.jobs.idle)
    assert events == [0]


def test_closing_waits_for_a_running_job(bench):
    bench.jobs.start("key", until_cancelled, print)
    bench.window.close()
    assert not [thread for thread in threading.enumerate() if thread.name == "job key"]


def test_a_process_streams_its_results(bench, qtbot):
    got = []
    bench.jobs.start("key", in_process(count_to_three), got.append, on_partial=got.append)
    qtbot.waitUntil(lambda: bench.jobs.idle, timeout=60_000)
    assert got[:2] == [1, 2]
    assert got[2] != os.getpid()


def test_a_process_that_ignores_cancelling_is_ended(bench, qtbot):
    def cancel(_):
        bench.jobs.cancel("key")

    bench.jobs.start("key", in_process(ignore_cancelling), print, on_partial=cancel)
    qtbot.waitUntil(lambda: bench.jobs.idle, timeout=60_000)
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(("work", "message"), [(fail, "a.leap: gone"), (die, "stopped early")])
def test_a_failure_in_a_process_is_shown(bench, qtbot, work, message):
    bench.jobs.start("key", in_process(work), print, title="Work")
    qtbot.waitUntil(lambda: bench.jobs.idle, timeout=60_000)
    assert message in bench.notices.shown["error"].text
