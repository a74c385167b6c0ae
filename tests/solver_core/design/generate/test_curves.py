from itertools import pairwise, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver_core.design.generate.curves import PRESETS, order_to_fit, reshaped, saw_tooth
from solver_core.model import TargetCurve


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize("count", [2, 5, 12, 200])
def test_a_preset_runs_from_the_easiest_to_the_hardest(name, count):
    targets = TargetCurve(PRESETS[name](0.1, 0.7, count)).targets(count)
    assert (targets[0], targets[-1]) == (min(targets), max(targets)) == pytest.approx((0.1, 0.7))


def test_the_saw_tooth_rests_after_ever_higher_peaks():
    targets = TargetCurve(saw_tooth(0.05, 0.6, 20)).targets(20)
    drops = [(peak, rest) for peak, rest in pairwise(targets) if rest < peak - 0.1]
    assert len(drops) == 3
    assert drops == sorted(drops)


def test_a_new_shape_keeps_the_range_tolerance_and_offsets():
    old = TargetCurve(((0, 0.4), (1, 0.2)), 0.1, {"tank": -0.1})
    new = reshaped(old, "S-curve", 10)
    assert (new.at(0), new.at(1), new.tolerance, new.offsets) == (0.2, 0.4, 0.1, {"tank": -0.1})


@given(st.lists(st.tuples(st.floats(0, 1), st.sampled_from([0.1, 0.2, 0.5, 0.9])), max_size=5))
def test_no_order_fits_better(pairs):
    levels, targets = [each[0] for each in pairs], [each[1] for each in pairs]

    def distance(order):
        return sum(abs(levels[index] - to) for index, to in zip(order, targets, strict=True))

    order = order_to_fit(levels, targets)
    assert sorted(order) == list(range(len(pairs)))
    assert distance(order) == pytest.approx(min(map(distance, permutations(order))))


def test_a_flat_curve_moves_nothing():
    assert order_to_fit([0.5, 0.1, 0.3], [0.2] * 3) == [0, 1, 2]
