from dataclasses import replace

import pytest

from solver_core.errors import FileError, InvalidValueError
from solver_core.fitting import FittedReach, edited_traits, fit_physics, fitted_character
from solver_core.formats.pack import dump_pack, parse_pack
from solver_core.model import Character, Level, Pack, Physics
from tests.solver_core.fitting.games import ALIEN, ELEMENTAL, FIREFIGHTER, FLAME, PIRATE

HERO = Character("hero")


def fit(base=PIRATE, character=HERO, **changes):
    return fit_physics(character, replace(base, **changes))


def errors(table):
    return {gap.error for gap in table.gaps.values()}


def has_note(found, words):
    return any(words in note for note in found.notes)


@pytest.mark.parametrize(
    ("physics", "speed", "body", "wall", "gap"),
    [
        (PIRATE, 3, (1, 1), 4, 4),
        (FLAME, 6, (1, 1), 3, 10),
        (ALIEN, 5, (1, 2), 1, 3),
        (ELEMENTAL, 3, (1, 2), 1, 2),
        (FIREFIGHTER, 5, (1, 1), 3, 4),
    ],
)
def test_the_heroes_of_shipped_games_fit_exactly(physics, speed, body, wall, gap):
    found = fit(physics)
    [table], hero = found.tables, found.character
    assert (hero.speed, (hero.width, hero.height)) == (speed, body)
    assert (table.wall.grid, table.gaps[0].grid, errors(table)) == (wall, gap, {0})


@pytest.mark.parametrize(
    "numbers",
    [
        {"run": 120, "jump_height": 48, "time_to_apex": 0.4},
        {"run": 120, "jump_height": 48, "gravity": 600},
        {"run": 120, "jump_height": 48, "jump": 240},
        {"run": 120, "time_to_apex": 0.4, "gravity": 600},
        {"run": 120, "time_to_apex": 0.4, "jump": 240},
        {"run": 2, "jump": 4, "gravity": 1 / 6, "fps": 60, "coyote": 6, "max_fall": 5},
    ],
)
def test_every_way_of_giving_one_jump_fits_alike(numbers):
    shared = {"tile": 16, "coyote": 0.1, "max_fall": 300}
    expected = fitted_character(HERO, Physics(**shared, run=120, jump=240, gravity=600))
    assert sum(expected.rise) == 3
    assert fitted_character(HERO, Physics(**shared | numbers)).traits == expected.traits


def test_a_speed_is_never_rounded_in_silence():
    assert has_note(fit(run=600), "9.375 tiles a second becomes 9")
    assert not has_note(fit(run=640), "run speed")
    assert fit(run=6400).character.speed == 60
    assert has_note(fit(run=6400), "100 tiles a second becomes 60")
    assert has_note(fit(run=3, jump=15, gravity=0.36), "per frame")


def test_a_body_a_hair_over_a_tile_takes_two_cells_and_says_so():
    found = fit(body_width=65, body_height=64)
    assert (found.character.width, found.character.height) == (2, 1)
    assert has_note(found, "only 1 px too wide")
    assert errors(found.tables[0]) == {0}


def test_a_very_floaty_game_errs_short_and_says_so():
    found = fit(FLAME, max_fall=20)
    assert max(errors(found.tables[0])) == 0 > min(errors(found.tables[0]))
    assert has_note(found, "too short")


def test_a_very_snappy_game_errs_long_and_says_so():
    found = fit(run=64, jump=4000, gravity=60000)
    assert min(errors(found.tables[0])) >= 0 < max(errors(found.tables[0]))
    assert has_note(found, "too far")


@pytest.mark.parametrize("air_jumps", [1, 2, 3])
def test_air_jumps_never_reach_too_far(air_jumps):
    found = fit(FLAME, replace(HERO, air_jumps=air_jumps), jump=340, air_jump=300)
    table = found.tables[1]
    assert max(errors(table)) <= 0
    assert has_note(found, "short of the true") == (table.wall.error < 0) == (air_jumps == 3)


def test_an_air_jump_comes_and_goes_with_its_velocity():
    double = fit(air_jump=700).character
    assert double.air_jumps == 1
    assert fit(character=double).character == fit().character


@pytest.mark.parametrize(
    ("true", "marginal"),
    [(4, "just makes 4"), (4.24, "just makes 4"), (4.5, ""), (4.76, "just misses 5"), (0.1, "")],
)
def test_marginal_is_within_a_quarter_of_a_tile(true, marginal):
    assert FittedReach(true, int(true)).marginal == marginal


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"gravity": 0}, "gravity is 0; it must be above 0"),
        ({"jump": -400}, "jump is -400; it must be positive"),
        ({"run": float("nan")}, "run is nan"),
        ({"gravity": None}, "exactly two of .* given: jump$"),
        ({"jump_height": 90}, "given: jump, gravity, jump_height"),
        ({"body_height": 400}, "body_height is 6.25 tiles, over the limit of 6"),
        ({"gravity": 0.4}, "the apex is 15,820.3 tiles, over the limit of 64"),
    ],
)
def test_impossible_physics_are_refused(change, message):
    with pytest.raises(InvalidValueError, match=message):
        replace(PIRATE, **change)


def saved(character):
    return dump_pack(Pack(characters=(character,), levels=(Level("a", ("..",)),))).decode()


def reopened(text):
    return parse_pack(text.encode(), "my.leap").characters[0]


def test_a_pack_keeps_the_numbers_as_typed():
    hero = fit(run=200.0, coyote=0.075).character
    assert '"run": 200, "jump": 900, "gravity": 1300, "coyote": 0.075' in saved(hero)
    assert '"version": 2' in saved(hero)
    assert reopened(saved(hero)) == hero


def test_edits_by_hand_are_noticed_and_kept():
    text = saved(fit().character)
    assert edited_traits(reopened(text)) == ()
    hero = reopened(text.replace('"rise": [3, 1, 0]', '"rise": [4, 1]'))
    assert (hero.rise, edited_traits(hero)) == ((4, 1), ("rise",))
    assert "descent" in edited_traits(reopened(text.replace("1300", "900")))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"gravity": 1300', '"gravity": 0', "physics: gravity is 0"),
        ('"gravity"', '"gravty"', "physics.gravty is not a key"),
        ('"speed": 3', '"speed": 9.375', "speed is 9.375; it must be a whole number"),
    ],
)
def test_a_mistake_in_a_pack_is_named(old, new, message):
    with pytest.raises(FileError, match=f"my.leap: character 'hero': {message}"):
        reopened(saved(fit().character).replace(old, new))


def test_in_version_1_physics_is_the_designer_s_own_key():
    hero = replace(HERO, extra={"physics": "floaty"})
    assert reopened(saved(hero)) == hero
    assert reopened(saved(fit(character=hero).character)).extra == {"x-physics": "floaty"}
