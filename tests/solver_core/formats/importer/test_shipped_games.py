"""Levels that were shipped can be beaten by their heroes, given a mapping of a few lines."""

from dataclasses import replace

import pytest

from solver_core.fitting import fitted_character, physics_for_reach
from solver_core.formats.importer import import_files
from solver_core.model import Character, Physics, Status


def hero(tile, run, jump, gravity, body, max_fall=None, **traits):
    physics = Physics(tile=tile, run=run, jump=jump, gravity=gravity, max_fall=max_fall)
    physics = replace(physics, body_width=body[0], body_height=body[1])
    return fitted_character(Character("hero", **traits), physics)


GAMES = {
    "tiled/super-pirate-world": (
        6,
        hero(64, 200, 900, 1300, (34, 60), wall_jump=True, drop_through=True, hearts=5),
        {"objects": {"palm_large": "platform", "palm_small": "platform"}},
    ),
    "tiled/flame-platformer": (
        2,
        hero(32, 200, 360, 600, (32, 32), 150, late_jump=True, stomp=True, hearts=5),
        {},
    ),
    "tiled/realpython": (4, hero(128, 600, 1200, 3600, (107, 147)), {"start": [0, 17]}),
    "tiled/elemental-one": (
        4,
        hero(70, 210, 500, 1200, (30, 75)),
        {
            "ceiling": True,
            "tiles": {
                "tiles_spritesheet#44,68,71,75,80,87,99,111,117,119,126": "platform",
                "tiles_spritesheet#8,32,39,63,95,105": "slope",
                "tiles_spritesheet#45,57": "empty",
            },
            "levels": {
                "level1": {"start": [2, 8], "goal": [28, 7]},
                "level2": {"start": [2, 11], "goal": [28, 10]},
                "level3": {"start": [2, 25], "goal": [27, 6]},
                "level4": {"start": [2, 42], "goal": [28, 7]},
            },
        },
    ),
    "ldtk/nuclear-blaze": (
        6,
        fitted_character(Character("hero"), physics_for_reach(3, 4, tile=16, run=80)),
        {"ladders_through_floors": True},
    ),
}


def levels_of(shared_levels, game):
    _, character, mapping = GAMES[game]
    pack = import_files(shared_levels / game, mapping=mapping, characters=[character]).pack
    is_played = {"ldtk/nuclear-blaze": lambda it: it.id.startswith("level")}.get(game)
    return {level.id: level for level in filter(is_played, pack.levels)}


def status(level, character):
    from solver_core.counting import analyze_level

    return analyze_level(level, [character], (), counts=False).results["hero"].status


@pytest.mark.parametrize("game", GAMES)
def test_every_level_is_beatable(shared_levels, game):
    count, character, _ = GAMES[game]
    found = {id_: status(it, character) for id_, it in levels_of(shared_levels, game).items()}
    assert len(found) == count
    assert found == dict.fromkeys(found, Status.OK)


@pytest.mark.parametrize(
    ("game", "id_"),
    [
        ("tiled/super-pirate-world", "0"),
        ("tiled/realpython", "platform-level-02"),
        ("tiled/realpython", "platform-level-03"),
        ("tiled/realpython", "platform-level-04"),
    ],
)
def test_rides_need_their_lifts(shared_levels, game, id_):
    level = levels_of(shared_levels, game)[id_]
    assert status(replace(level, lifts=()), GAMES[game][1]) is Status.UNBEATABLE
