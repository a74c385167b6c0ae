import pytest

from solver_core.analysis.search import Branch, depth_first
from solver_core.runtime.job import Cancelled, Job

MAZE = {"s": "a", "a": "bd", "b": "c", "c": "a", "d": "e", "e": "cG", "G": "x"}


def search():
    return depth_first("s", MAZE.__getitem__, "G".__eq__)


def test_each_step_knows_the_stack():
    replay = [f"{step.event} {step.node} {''.join(step.stack)}" for step in search().steps]
    assert replay[:9] == [
        "advance s s",
        "advance a sa",
        "advance b sab",
        "advance c sabc",
        "backtrack c sab",
        "backtrack b sa",
        "advance d sad",
        "advance e sade",
        "solve G sadeG",
    ]
    assert replay[-1] == "backtrack s "
    assert search().solutions == [tuple("sadeG")]


def test_chains_collapse():
    assert search().branches() == [
        Branch(("s",), None, (1,), False),
        Branch(("a",), 0, (2, 3), False),
        Branch(("b", "c"), 1, (), False),
        Branch(("d", "e", "G"), 1, (), True),
    ]


def test_depth_is_not_limited_by_recursion():
    found = depth_first(0, lambda n: [n + 1], lambda n: n == 20_000)
    assert [len(branch.nodes) for branch in found.branches()] == [1, 20_000]


def test_an_endless_search_can_be_cancelled():
    job = Job()
    with pytest.raises(Cancelled):
        depth_first(
            0, lambda n: [n + 1] if n < 50 else job.cancel() or [n + 1], lambda _: False, job
        )
