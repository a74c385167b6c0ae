import pytest

from solver_core.model import Character, Tile
from tests.solver_core.formats.projects import entity, notes_in, thing, tile_layer

PLAYER = thing("Player", 1, 6)


@pytest.mark.parametrize(
    "start",
    [
        *(thing(it, 1, 6) for it in ("player", "Hero", "Start", "Player Start", "Spawn Point")),
        *(thing("", 1, 6, name=it) for it in ("PlayerSpawn", "mainPlayer", "playerspawn")),
        thing("door", 1, 5, 1, 2, name="main", level="town", to="gate"),
    ],
)
def test_the_start_is_found_after_things_that_are_none(level_of, start):
    others = (
        thing("Snail Spawn", 3, 6),
        thing("Gizmo Spawn", 4, 6),
        thing("spawn", 5, 6, nodeType="material", spawnMax=3),
        thing("Gizmo", 6, 6),
        thing("", 7.5, 7, 0, 0),
    )
    assert level_of(*others, start, layer="SpawnPoints").start == (1, 6)
    assert level_of(*others[:4], layer="SpawnPoints").start is None


def test_the_player_is_a_better_start_than_a_bare_spawn(level_of):
    assert level_of(thing("spawn", 5, 6), PLAYER).start == (1, 6)
    assert level_of(thing("spawn", 5, 6)).start == (5, 6)


def test_a_start_that_only_its_layer_suggests_is_noted(game):
    imported = game(thing("Pip", 2, 6), layer="Player")
    assert imported.pack.levels[0].start == (2, 6)
    assert "the start is guessed from the layer 'Player'" in notes_in(imported)


def test_a_large_body_starts_where_it_fits(level_of):
    giant = Character("giant", width=2, height=2)
    assert level_of(
        thing("Player", 1, 1), ground=["..1", "..1", "111"], characters=[giant]
    ).start == (0, 1)


@pytest.mark.parametrize("layer", ["Things", "SpawnPoints", "Player"])
@pytest.mark.parametrize(
    ("exit_", "is_guess"),
    [
        *((thing(it, 9, 6), False) for it in ("flag", "Exit", "Finish", "Next_Level", "Win")),
        (thing("ExitTrigger", 9, 6), False),
        (thing("Door", 9, 6), True),
        (thing("Door", 9, 6, NextLevel="Level2.tmx"), True),
        (thing("me.Trigger", 9, 6, to="map2", duration=250), True),
        (thing("door", 9, 6, level="town", to="main"), True),
        (thing("Checkpoint", 9, 6), True),
    ],
)
def test_exits(game, layer, exit_, is_guess):
    imported = game(exit_, PLAYER, layer=layer)
    [level] = imported.pack.levels
    assert (level.start, level.find(Tile.GOAL), level.entities) == ((1, 6), [(9, 6)], ())
    assert ("the goal is guessed" in notes_in(imported)) == is_guess


def test_a_tile_class_may_be_the_exit(level_of):
    assert level_of(ground=["12"], tiles=[{"id": 1, "type": "Win"}]).rows == ("#G",)


def test_the_way_back_and_side_doors_are_no_exits(game):
    imported = game(
        thing("door", 1, 6, name="main", level="town", to="gate"),
        thing("door", 5, 6, level="shop", to="main"),
        thing("door", 8, 6, level="forest", to="main"),
        thing("door", 11, 6, level="town", to="well"),
    )
    assert imported.pack.levels[0].find(Tile.GOAL) == [(8, 6)]
    assert imported.notes[0].text == "ways to other levels are left out: door ×2"


def test_nothing_is_guessed_beside_a_named_or_mapped_goal(level_of):
    things = PLAYER, thing("Door", 5, 6), thing("Checkpoint", 7, 6)
    for level in (
        level_of(*things, layers=[tile_layer("goal", "...........1")]),
        level_of(*things, mapping={"goal": [11, 0]}),
    ):
        assert (level.find(Tile.GOAL), len(level.checkpoints)) == ([(11, 0)], 1)


def test_the_door_at_the_start_and_a_door_that_can_shut_are_no_exits(level_of, ldtk_game):
    assert not level_of(PLAYER, thing("Door", 2, 6)).find(Tile.GOAL)
    door = entity("Door", 9, 6, ("locked", "Bool", False))
    assert not ldtk_game(entity("Player", 1, 6), door).pack.levels[0].find(Tile.GOAL)


def test_a_trigger_that_restarts_the_level_is_not_preferred_to_its_exit(level_of):
    triggers = thing("me.Trigger", 11, 6, to="cave"), thing("me.Trigger", 6, 6, to="town")
    assert level_of(PLAYER, *triggers).find(Tile.GOAL) == [(6, 6)]
