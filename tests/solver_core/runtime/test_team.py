"""One sweep on several threads."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from unittest.mock import Mock

import pytest

from solver_core.counting.chance import ChanceTable, clear_chances
from solver_core.counting.exact import exact_count
from solver_core.counting.graph import build_graph
from solver_core.counting.magnitude import log_count
from solver_core.model import AGILE, Enemy, Level, Lift
from solver_core.runtime import parallel, team
from solver_core.runtime.job import Cancelled, Job
from solver_core.runtime.parallel import limited_threads

BUDGET = 240
LEVEL = Level(
    "ferry",
    ("." * 20, "." * 20, "." * 19 + "G", "#####.......########"),
    start=(0, 2),
    enemies=[Enemy((13, 2), (17, 2))],
    lifts=[Lift((5, 3), (11, 3))],
)


@pytest.fixture(autouse=True)
def _small_parts_on_three_cores(monkeypatch):
    for module in (parallel, team):
        monkeypatch.setattr(module, "core_count", lambda: 3)
    monkeypatch.setattr(team, "_COST_OF_A_PART", 500)
    monkeypatch.setattr(team, "SLICE", 200_000)


@pytest.fixture(scope="module")
def graph():
    return build_graph(LEVEL, replace(AGILE, hearts=2), Job())


def helpers():
    return [each for each in threading.enumerate() if each.name.startswith("leapcount-team")]


@pytest.mark.parametrize(
    "sweep",
    [
        lambda graph, job: clear_chances(graph, BUDGET, [0.3], job),
        lambda graph, job: clear_chances(graph, BUDGET, [0.1, 0.3, 0.5], job),
        lambda graph, job: exact_count(graph, BUDGET, job, wins_only=True),
        lambda graph, job: exact_count(graph, BUDGET, job, wins_only=False),
        lambda graph, job: log_count(graph, BUDGET, job, wins_only=False),
    ],
)
def test_threads_change_no_figure(graph, sweep, monkeypatch):
    monkeypatch.setattr(team, "ThreadPoolExecutor", pools := Mock(wraps=ThreadPoolExecutor))
    with limited_threads(1):
        alone = sweep(graph, Job())
    assert not pools.called
    assert sweep(graph, Job()) == alone
    assert pools.called


def test_threads_change_no_chance_of_a_table(graph):
    with limited_threads(1):
        alone = ChanceTable(graph, BUDGET, 0.3, Job()).at(40).tolist()
    assert ChanceTable(graph, BUDGET, 0.3, Job()).at(40).tolist() == alone


def test_helpers_that_get_no_core_are_not_waited_for(graph, monkeypatch):
    expected = clear_chances(graph, BUDGET, [0.3], Job())
    monkeypatch.setattr(team, "_working", {-1, -2})
    assert clear_chances(graph, BUDGET, [0.3], Job()) == expected


def test_cancelling_dismisses_the_helpers(graph):
    job = Job(lambda fraction, _: fraction and job.cancel())
    with pytest.raises(Cancelled):
        exact_count(graph, 20 * BUDGET, job, wins_only=False)
    assert not helpers()
