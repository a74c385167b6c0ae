"""The engine against the slow, literal reading of the rules."""

import math
import random
from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from solver_core.counting import analyze_level
from solver_core.model import RUNNER, Character, Checkpoint, Enemy, Level, Lift, Status
from solver_core.movement.simulator import Simulator
from solver_core.movement.state import CAUGHT, ENDINGS, PIT, SPIKED, WIN, unpack
from tests import reference
from tests.effort import examples, seeds
from tests.strategies import busy_level, characters, levels


def close_to(chance):
    return pytest.approx(chance, rel=1e-9, abs=0)


def assert_agrees(level, character, slip):
    analysis = analyze_level(level, [character], [slip])
    result, budget = analysis.results[character.id], analysis.moves
    game = reference.Game(level, character)
    if game.start() is None:
        assert result.status is Status.INCOMPLETE
        return
    assert (result.winning, result.total) == game.count(budget)
    assert result.fewest_moves == game.fewest_moves(budget)
    legs = [
        (leg, reference.budget_of(level, [character], leg.begins, leg.ends)) for leg in game.legs()
    ]
    wins = (
        [leg.start() and leg.fewest_moves(ticks) for leg, ticks in legs] if result.winning else []
    )
    assert result.failed_leg == (wins.index(None) if None in wins else None)
    if wins and all(wins):
        chances = [leg.clear_chance(ticks, slip) for leg, ticks in legs]
        found = [(leg.moves, leg.fewest_moves, leg.clear[slip]) for leg in result.legs]
        assert found == [
            (t, win, close_to(p)) for (_, t), win, p in zip(legs, wins, chances, strict=True)
        ]
        assert result.clear[slip] == close_to(1 / (1 + sum(1 / p - 1 for p in chances)))
    else:
        assert not result.legs
        assert result.clear[slip] == close_to(game.clear_chance(budget, slip))
    if is_quick_to_repeat(level, character):
        assert result.cause == (None if result.winning else game.cause(budget))
    assert result.log_total == pytest.approx(math.log10(result.total))


def is_quick_to_repeat(level, character):
    """Without a budget, the reference follows every play through a whole period of the lifts."""
    return reference.Game(level, character).period <= 12


def quick_to_read_literally(character):
    """Long flights with many air jumps multiply the states, and bring in no further rule."""
    arcs = (*(character.rise or ()), *(character.descent or ()), *(character.air_rise or ()))
    flight = character.jump_height * character.jump_distance + 2 * sum(arcs)
    return replace(character, air_jumps=min(character.air_jumps, 40 // max(flight, 1)))


modest = characters().map(quick_to_read_literally)


@examples(60)
@given(levels(), modest, st.sampled_from([0, 0.1, 0.4, 1]))
def test_every_figure_agrees(level, character, slip):
    assert_agrees(level, character, slip)


@pytest.mark.parametrize("seed", seeds(30))
def test_every_figure_agrees_among_lifts_and_portals(seed):
    assert_agrees(*busy_level(random.Random(seed)), 0.3)


@pytest.mark.parametrize("seed", seeds(8))
def test_every_figure_agrees_where_the_ground_repeats(seed):
    """Most states here copy their moves from one that looks the same."""
    chance = random.Random(seed)
    _, character = busy_level(chance)
    patch = ["".join(chance.choices("." * 14 + "#=/~H^+A", k=4)) for _ in range(3)]
    rows = ["." * 17, "." * 17, *(row * 4 + "G" for row in patch), "#" * 17]
    level = Level("repeating", rows, start=(8, 1), moves=12).with_tiles({(6, 0): "a"})
    assert_agrees(level, character, 0.3)


@pytest.mark.parametrize(
    "character",
    [RUNNER, Character("dasher", jump_height=1, jump_distance=2, dash=4)],
    ids=["running", "dashing"],
)
@pytest.mark.parametrize("moves", [9, 12])
def test_legs_agree_where_their_graphs_leave_most_of_the_level_out(character, moves):
    checkpoints = [Checkpoint((x, 0)) for x in (34, 30, 36)]
    rows = ("." * 36 + "G" + "." * 30, "#" * 32 + "." + "#" * 34)
    level = Level("long", rows, start=(28, 0), checkpoints=checkpoints, moves=moves)
    assert len(analyze_level(level, [character]).results[character.id].legs) == 4
    assert_agrees(level, character, 0.5)


def test_a_lift_that_never_helps_is_given_up_on():
    """Each lift alone could be anywhere in time, but together they never meet."""
    lifts = [Lift((1, 1), (3, 1), speed=8), Lift((4, 1), (6, 1), speed=8, offset=1)]
    level = Level("relay", (".......G", "#......#"), start=(0, 0), lifts=lifts)
    assert_agrees(level, Character("walker", jump_height=0), 0.5)


def test_counts_that_need_many_limbs_agree():
    enemies = [Enemy((2, 1), (4, 1), speed=5)]
    level = Level("long", ("......", ".....G", "######"), start=(0, 1), enemies=enemies, moves=420)
    assert analyze_level(level, [RUNNER]).results["runner"].winning > 2**720
    assert_agrees(level, RUNNER, 0.9)


@examples(30)
@given(
    levels(moves=st.none()),
    characters("a").map(quick_to_read_literally),
    characters("b").map(quick_to_read_literally),
    st.sampled_from([None, ("a",)]),
)
def test_the_automatic_budget_agrees(level, first, second, meant_for):
    level = replace(level, characters=meant_for)
    assume(is_quick_to_repeat(level, first) and is_quick_to_repeat(level, second))
    analysis = analyze_level(level, [first, second], only=[])
    assert analysis.moves == reference.budget_of(level, [first, second])


@examples(100)
@given(levels(), characters(), st.randoms())
def test_the_simulator_makes_the_same_moves(level, character, chance):
    game, simulator = reference.Game(level, character), Simulator(level, character)
    expected, state = game.start(), simulator.begin(level.start)
    assert (expected is None) == (state is None)
    assume(expected)
    endings = {WIN: "win", PIT: "pit", SPIKED: "spikes", CAUGHT: "enemy"}
    for tick in range(1, 30):
        direction = chance.choice((0, 1) if character.forward_only else reference.DIRECTIONS)
        action = chance.randrange(len(reference.ACTIONS))
        move = game.move(expected, direction, reference.ACTIONS[action], tick)
        expected = game.outcome(expected, move, tick)
        state, track, *_ = simulator.play_tick(state, tick, direction, action)
        assert track == tuple(place for place, _ in move[0])
        if state < ENDINGS:
            assert endings[state] == expected
            break
        now = unpack(state)
        assert ((now.x, now.y), now.hearts) == (expected.place, expected.hearts)
