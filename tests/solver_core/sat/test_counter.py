from itertools import combinations

import pytest
import z3

from solver_core.errors import InvalidValueError
from solver_core.runtime.job import Cancelled, Job
from solver_core.sat.checking import new_context
from solver_core.sat.counter import Count, ModelCounter


def booleans(number):
    return z3.BoolVector("b", number, new_context())


def pigeons(holes):
    """Far too hard to refute: one pigeon more than there are holes."""
    context = new_context()
    sits = [z3.BoolVector(f"p{pigeon}", holes, context) for pigeon in range(holes + 1)]
    apart = [z3.Or(~a[hole], ~b[hole]) for a, b in combinations(sits, 2) for hole in range(holes)]
    return sits[0], [*map(z3.Or, sits), *apart]


@pytest.mark.parametrize("logic", [None, "QF_FD"])
def test_variables_that_a_model_leaves_out_take_every_value(logic):
    a, b, *free = booleans(5)
    assert ModelCounter([a, b, *free], [z3.Or(a, b)], logic=logic).count() == Count(24)


def test_only_the_named_variables_tell_models_apart():
    a, b, c = booleans(3)
    assert ModelCounter([a], [z3.Or(a, b, c)]).count() == Count(2)


def test_it_counts_integers_beside_booleans():
    (even,) = booleans(1)
    x = z3.Int("x", even.ctx)
    counter = ModelCounter([x, even], [x >= -1, x < 2, even == (x % 2 == 0)])
    assert sorted(tuple(model.values()) for model in counter.models()) == [
        (-1, False),
        (0, True),
        (1, False),
    ]


def test_sub_counts_leave_the_whole_as_it_was():
    a, b, c = booleans(3)
    counter = ModelCounter([a, b, c], [z3.Or(a, b)])
    with counter.assuming(a):
        assert counter.count() == Count(4)
        with counter.assuming(~a):
            assert counter.count() == Count(0)
    assert counter.count() == Count(6)


def test_a_limit_says_at_least_only_when_there_are_more():
    counter = ModelCounter(booleans(3))
    assert str(counter.count(limit=7)) == "at least 7"
    assert str(counter.count(limit=8)) == "8"
    assert len(counter.models(limit=2)) == 2


def test_a_time_out_cuts_short_a_long_count():
    count = ModelCounter(booleans(60)).count(timeout=0.1)
    assert not count.complete


def test_a_time_out_stops_one_hard_check_and_the_counter_still_works():
    variables, constraints = pigeons(14)
    counter = ModelCounter(variables[:2])
    with counter.assuming(*constraints):
        assert counter.count(timeout=0.05) == Count(0, complete=False)
    assert counter.count() == Count(4)


def test_cancel_stops_one_hard_check():
    class CancelledWhilePolling(Job):
        checks = 0

        def check(self):
            self.checks += 1
            if self.checks == 3:  # The first comes before Z3 starts.
                self.cancel()
            super().check()

    counter = ModelCounter(*pigeons(14), job=CancelledWhilePolling())
    with pytest.raises(Cancelled):
        counter.count()


def test_no_variables_is_refused():
    with pytest.raises(InvalidValueError):
        ModelCounter([])
