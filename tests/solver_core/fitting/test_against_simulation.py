"""Fitted characters in the real engine, against their physics stepped through small times."""

from math import floor, inf

from hypothesis import example, given
from hypothesis import strategies as st

from solver_core.counting import analyze_level
from solver_core.fitting import fit_physics
from solver_core.model import Character, Level, Physics, Status
from tests.effort import examples
from tests.solver_core.fitting.games import ALIEN, ELEMENTAL, FLAME, PIRATE

STEP = 1 / 4000
TOLERANCE = 0.02
"""In tiles: how far the simulation's steps can put it from the truth."""
HERO = Character("hero", forward_only=True)


def simulated_gaps(physics, air_jump_after=inf):
    """By ledge: how far beyond the take-off ledge the body's front gets while above that ledge."""
    front = (physics.body_width or physics.tile) + physics.run * (physics.coyote or 0)
    height, velocity, time, gaps = 0.0, physics.jump, 0.0, {}
    while height > -12.5 * physics.tile or air_jump_after < inf:
        if time >= air_jump_after:
            velocity, air_jump_after = physics.air_jump, inf
        gravity = physics.gravity if velocity > 0 else physics.fall_gravity or physics.gravity
        after = max(velocity - gravity * STEP, -(physics.max_fall or inf))
        height += (velocity + after) / 2 * STEP
        velocity, time, front = after, time + STEP, front + physics.run * STEP
        gaps[floor(height / physics.tile)] = front / physics.tile
    return {ledge: gap for ledge, gap in gaps.items() if ledge >= -12}


def clears(character, gap, ledge):
    """Whether the engine finds a way over the gap. The goal is too far in to touch in passing."""
    shore, floor_row = character.width + 1, max(ledge, 0) + character.height
    rows = [
        ("#" if y >= floor_row else ".") * shore
        + "." * gap
        + ("#" if y >= floor_row - ledge else ".") * (shore + 1)
        for y in range(floor_row - min(ledge, 0) + 1)
    ]
    level = Level("gap", rows, start=(0, floor_row - 1), moves=gap + 200)
    level = level.with_tiles({(level.width - 1, floor_row - ledge - 1): "G"})
    results = analyze_level(level, [character], [], counts=False).results
    return results[character.id].status == Status.OK


def assert_the_engine_agrees(character, table):
    for ledge, gap in table.gaps.items():
        assert clears(character, gap.grid, ledge), ledge
        assert not clears(character, gap.grid + 1, ledge), ledge
    assert not clears(character, 0, table.wall.grid + 1)


@st.composite
def games(draw, air_jump=False):
    tile = draw(st.sampled_from([8, 16, 70]))
    apex, time = draw(st.floats(0.5, 7)) * tile, draw(st.floats(0.15, 0.8))
    jump, gravity = 2 * apex / time, 2 * apex / time**2

    def perhaps(low, high, unit):
        return draw(st.none() | st.floats(low, high).map(lambda value: value * unit))

    return Physics(
        tile=tile,
        run=draw(st.floats(2, 16)) * tile,
        jump=jump,
        gravity=gravity,
        fall_gravity=perhaps(1, 3, gravity),
        max_fall=perhaps(6, 30, tile),
        coyote=perhaps(0.02, 0.15, 1),
        air_jump=draw(st.floats(0.5, 1.1)) * jump if air_jump else None,
        body_width=perhaps(0.3, 3, tile),
        body_height=perhaps(0.5, 3, tile),
    )


@examples(20)
@given(games())
@example(PIRATE)
@example(FLAME)
@example(ALIEN)
@example(ELEMENTAL)
def test_the_engine_clears_the_true_gap_to_every_ledge_or_a_note_says_otherwise(physics):
    fit = fit_physics(HERO, physics)
    [table] = fit.tables
    assert_the_engine_agrees(fit.character, table)
    simulated = simulated_gaps(physics)
    if abs(table.wall.true - round(table.wall.true)) > TOLERANCE:
        assert simulated.keys() == table.gaps.keys()
    rise, descent = fit.character.rise, fit.character.descent
    at_a_limit = len(rise) == 1 or len(descent) > 60 or 16 in descent
    for ledge, gap in table.gaps.items():
        if ledge < table.wall.true - TOLERANCE:
            assert abs(gap.true - simulated[ledge]) < TOLERANCE
        if gap.error:
            assert at_a_limit
            assert any(("too far" if gap.error > 0 else "too short") in note for note in fit.notes)


@examples(5)
@given(games(air_jump=True))
def test_a_double_jump_is_reported_as_the_engine_plays_it_and_as_far_as_it_can_truly_go(physics):
    fit = fit_physics(HERO, physics)
    table = fit.tables[1]
    assert_the_engine_agrees(fit.character, table)
    assert table.wall.error == 0
    rising = physics.jump / physics.gravity
    tries = (simulated_gaps(physics, rising * (1 + late / 8)) for late in range(17))
    best = max(gaps.get(0, 0) for gaps in tries)
    assert best - TOLERANCE < table.gaps[0].true < best + 0.25


def test_a_double_jump_of_twice_3_78_tiles_gets_onto_a_wall_of_7():
    jump = (2 * 900 * 3.78 * 16) ** 0.5
    hero = fit_physics(HERO, Physics(tile=16, run=150, jump=jump, gravity=900, air_jump=jump))
    assert clears(hero.character, 0, 7)
    assert not clears(hero.character, 0, 8)
