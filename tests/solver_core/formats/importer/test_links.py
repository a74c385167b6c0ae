"""Objects that name each other, where a number may be a name, an id or a level."""

from dataclasses import replace

import pytest

from solver_core.formats.maps.properties import ObjectId
from solver_core.model import Portal, Tile
from tests.solver_core.formats.projects import line, notes_in, only_level, thing
from tests.solver_core.write_back.campaign import check_round

PLAYER = thing("player", 0, 6, id=1, name="start")
RAILS = line("3", (2.5, 1.5), (8.5, 1.5), id=2), line("2", (2.5, 1.5), (5.5, 1.5), id=3)


@pytest.mark.parametrize(("path", "end"), [(2, 5), ("2", 5), (3, 8), (ObjectId(2), 8)])
def test_a_number_is_a_name_before_it_is_an_id(level_of, path, end):
    [lift] = level_of(*RAILS, thing("lift", 2, 1, id=4, path=path)).lifts
    assert lift.to == (end, 1)


def test_write_back_changes_the_line_that_is_named(game, tmp_path):
    pack = game(*RAILS, thing("lift", 2, 1, id=4, path=2)).pack
    longer = (replace(pack.levels[0].lifts[0], to=(7, 1)),)
    check_round(pack, replace(pack.levels[0], lifts=longer))
    assert only_level(tmp_path / "cave.tmj").lifts == longer


def test_numbered_portals(level_of):
    one = thing("portal", 2, 6, id=2, name="1", target=2)
    two = thing("portal", 8, 6, id=3, name="2", target=1)
    assert level_of(PLAYER, one, two).portals == (
        Portal((2, 6), (8, 6), True),
        Portal((8, 6), (2, 6), True),
    )


@pytest.mark.parametrize(
    ("kind", "way"),
    [
        ("exit", {"to": 1}),
        ("door", {"to": 1}),
        ("exit", {"room": "town", "target": "start"}),
        ("door", {"targetScene": "town", "target": "start"}),
    ],
)
def test_a_way_to_another_level_is_no_portal(level_of, kind, way):
    level = level_of(PLAYER, thing(kind, 11, 6, id=2, **way))
    assert (level.find(Tile.GOAL), level.portals) == ([(11, 6)], ())


def test_a_door_may_point_at_any_object(level_of):
    level = level_of(PLAYER, thing("door", 11, 6, id=2, to=ObjectId(1)))
    assert level.portals == (Portal((11, 6), (0, 6)),)


@pytest.mark.parametrize(
    ("keys", "doors"),
    [
        ([{"key_id": 1}, {"key_id": 2}], [{"key_id": 1}, {"key_id": 2}]),
        ([{"worth": 3}, {"worth": 2}], [{"key": ObjectId(2)}, {"key": ObjectId(3)}]),
        ([{}, {}], [{"key": 2}, {"key": 3}]),
        (
            [{"name": "keyRed"}, {"name": "keyYellow"}],
            [{"name": "lockRed"}, {"name": "lockYellow"}],
        ),
        (
            [{"color": "#ff0000"}, {"color": "#00FF00"}],
            [{"color": "#ff0000", "locked": True}, {"color": "#00ff00", "locked": True}],
        ),
    ],
)
def test_each_key_opens_only_its_door(level_of, keys, doors):
    things = [thing("key", x, 6, id=2 + x, **it) for x, it in enumerate(keys)]
    things += (thing("door", x, 6, id=x, **it) for x, it in enumerate(doors, 4))
    assert level_of(*things).rows[6][:6] == "ab..AB"


def test_a_lock_whose_colour_no_key_has_stays_shut(game):
    names = "keyYellow", "lockYellow", "lockRed"
    imported = game(*(thing(name, x, 6) for x, name in enumerate(names)))
    assert imported.pack.levels[0].rows[6][:3] == "aAB"
    assert "Door B never opens" in notes_in(imported)


def test_a_coin_is_no_key_where_a_key_fits(level_of):
    coin, key = (thing(it, x, 6, color="gold") for x, it in enumerate(("coin", "key")))
    assert level_of(coin, key, thing("door", 2, 6, key="gold")).rows[6][:3] == "oaA"


def test_a_door_that_says_it_is_not_locked_is_open(level_of):
    assert level_of(thing("door", 4, 6, key="gold", locked=False)).rows[6] == "." * 12


def test_key_tiles_that_share_a_letter_are_pointed_out(game):
    tiles = [{"id": 1, "type": "keyRed"}, {"id": 2, "type": "keyYellow"}]
    imported = game(ground=["2.3", "111"], tiles=tiles)
    assert "open the same doors until mapped: keyRed ×1, keyYellow ×1" in notes_in(imported)
