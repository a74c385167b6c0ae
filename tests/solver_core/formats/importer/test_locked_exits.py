import pytest

from solver_core.counting import analyze_level
from solver_core.model import Character, Status, Tile
from tests.solver_core.formats.projects import notes_in, thing

HERO = Character("hero", height=2)
AIR, FLOOR = ["........."] * 9, "111111111"
PLAYER, KEY = thing("player", 0, 8), thing("key", 7, 8, name="gold")
EXITS = [
    thing("door", 4, 7, 1, 2, name="exit", key="gold"),
    thing("door", 4, 7, 1, 2, key="gold", level="town", to="main"),
    thing("Exit", 4, 7, 1, 2, locked=True),
]


def is_beatable(level):
    return analyze_level(level, [HERO], (), counts=False).results["hero"].status is Status.OK


@pytest.mark.parametrize("exit_", EXITS)
def test_a_locked_exit_is_no_obstacle_on_the_way_to_its_key(level_of, exit_):
    level = level_of(PLAYER, KEY, exit_, ground=[*AIR, FLOOR, FLOOR], characters=[HERO])
    assert level.rows[7:] == (".........", ".......a.", "####A####", "####G####")


@pytest.mark.parametrize("floors", [1, 3])
def test_the_verdict_follows_the_key(level_of, floors):
    def level(key):
        ground = [".1.......", "11.......", *AIR[2:], *[FLOOR] * floors]
        return level_of(PLAYER, key, EXITS[0], ground=ground, characters=[HERO])

    assert is_beatable(level(thing("key", 1, 8, name="gold")))
    assert not is_beatable(level(thing("key", 0, 0, name="gold")))


def test_an_exit_that_the_mapping_picks_stays_locked(level_of):
    door, mapping = thing("door", 4, 8, id=5, key="gold"), {"objects": {"[id=5]": "goal"}}
    level = level_of(PLAYER, KEY, door, ground=[*AIR, FLOOR, FLOOR], mapping=mapping)
    assert level.find(Tile.DOOR_A) == [(4, 9)]


def test_a_key_from_elsewhere_leaves_the_exit_open(game):
    imported = game(PLAYER, EXITS[0], ground=[*AIR, FLOOR, FLOOR])
    assert imported.pack.levels[0].find(Tile.GOAL) == [(4, 7), (4, 8)]
    assert "key is not in the level" in notes_in(imported)
