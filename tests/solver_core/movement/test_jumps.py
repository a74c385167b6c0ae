"""A character clears exactly what its traits say."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver_core.counting import analyze_level
from solver_core.counting.graph import build_graph
from solver_core.model import RUNNER, Character, Level, Status
from solver_core.movement.arcs import descent, rise
from solver_core.movement.preview import longest_flight
from solver_core.movement.state import ENDINGS, unpack
from solver_core.runtime.job import Job

jumpers = st.builds(
    Character,
    st.just("hero"),
    height=st.integers(1, 2),
    jump_height=st.integers(1, 12),
    jump_distance=st.integers(2, 24),
)


def beats(character, rows):
    level = Level("test", rows, start=(0, len(rows) - 2))
    result = analyze_level(level, [character], (), counts=False).results[character.id]
    return result.status is Status.OK


def gap(width):
    return ["." * (width + 5) + "G", "###" + "." * width + "###"]


def wall(height):
    return ["." * 29 + "G", *["." * 15 + "#" * 15] * height, "#" * 30]


@given(jumpers)
def test_it_clears_its_jump_distance_and_no_more(character):
    assert beats(character, gap(character.jump_distance))
    assert not beats(character, gap(character.jump_distance + 1))


@given(jumpers)
def test_it_climbs_its_jump_height_and_no_more(character):
    assert beats(character, wall(character.jump_height))
    assert not beats(character, wall(character.jump_height + 1))


def test_a_character_that_cannot_jump_clears_nothing():
    crawler = Character("crawler", jump_height=0)
    assert beats(crawler, gap(0))
    assert not beats(crawler, gap(1))
    assert not beats(crawler, wall(1))
    assert longest_flight(crawler) == ((0, 0),)


@pytest.mark.parametrize(("spikes", "clears"), [(7, True), (8, False)])
def test_spikes_on_the_floor_shorten_a_jump(spikes, clears):
    assert beats(RUNNER, ["..." + "^" * spikes + "..G", "#" * (spikes + 6)]) is clears


def test_the_arcs_of_the_rules_example():
    assert (rise(RUNNER), descent(RUNNER)) == ((2, 1, 1, 0), (0, 0, 1, 1, 2))


@given(jumpers)
def test_the_drawn_jump_is_as_high_and_as_long_as_the_traits(character):
    places = longest_flight(character)
    assert min(y for _, y in places) == -character.jump_height
    assert places[-1] == (character.jump_distance, 0)


def test_the_highest_flight_goes_far_above_the_level():
    flyer = Character("flyer", height=2, jump_height=12, air_jumps=3, wall_jump=True)
    level = Level("sky", (".!.", "..G"), start=(0, 0), moves=30)
    rows = unpack(build_graph(level, flyer, Job()).states[ENDINGS:]).y
    assert rows.min() == -48
