"""Springs, portals, checkpoints, keys and locks."""

import pytest

from solver_core.formats.importer import import_files
from solver_core.model import Character, Checkpoint, Physics, Portal, Spring, Tile
from tests.solver_core.formats.projects import (
    entity,
    notes_in,
    object_layer,
    thing,
    tile_layer,
    tiled_map,
    write,
)

HERO = [Character("hero", physics=Physics(tile=16, run=100, jump=300, gravity=800))]
BY_FRAME = [Character("hero", physics=Physics(tile=16, fps=60, run=2, jump=5, gravity=0.25))]
ENDS = thing("player", 0, 6), thing("exit", 11, 6)


@pytest.mark.parametrize(
    ("spring", "characters", "height"),
    [
        (thing("bouncer", 3, 6, bval=760), HERO, 22),
        (thing("spring", 3, 7, gid=1, power=-500), HERO, 9),
        (thing("spring", 3, 6, power=10), HERO, 14),
        (thing("spring", 3, 6, power=2), HERO, 14),
        (thing("spring", 3, 6, power=10), BY_FRAME, 12),
        (thing("spring", 3, 6, power=600), BY_FRAME, 12),
        (thing("spring", 3, 6, power=35), HERO, 12),
        (thing("Trampoline", 3, 5, 1, 2, jumpHeight=80), HERO, 5),
    ],
)
def test_a_springs_height_follows_from_its_power(level_of, spring, characters, height):
    level = level_of(spring, characters=characters)
    assert (level.find(Tile.SPRING), level.springs) == ([(3, 6)], (Spring((3, 6), height),))


def test_a_launchpads_vector(ldtk_game):
    pad = entity("Launchpad", 3, 6, ("x", "Float", 200), ("y", "Float", 680))
    imported = ldtk_game(pad, characters=HERO)
    assert imported.pack.levels[0].springs == (Spring((3, 6), 18),)
    assert "sideways throw cannot be modelled" in imported.notes[0].text


@pytest.mark.parametrize(
    ("spring", "cause"),
    [
        (thing("Mushroom", 3, 6), "the file gives no power"),
        (thing("FrogSpringboard", 3, 6), "the file gives no power"),
        (thing("bouncer", 3, 6, bval=760), "their power of 760 needs a character with physics"),
    ],
)
def test_an_unknown_height_is_said_first_and_can_be_mapped(game, level_of, spring, cause):
    assert game(spring).notes[0].text.startswith(f"springs throw 8 cells, as {cause}")
    mapping = {"objects": {spring["type"]: {"as": "spring", "height": 22}}}
    assert level_of(spring, mapping=mapping).springs == (Spring((3, 6), 22),)


def test_spring_tiles_take_a_mapped_height(level_of):
    level = level_of(ground=["122"], mapping={"tiles": {"art#1": {"as": "spring", "height": 5}}})
    assert (level.rows, level.springs) == (("#!!",), (Spring((1, 0), 5), Spring((2, 0), 5)))


def test_a_mushroom_among_enemies_or_items_is_one(level_of):
    assert len(level_of(thing("Mushroom", 3, 6), layer="Enemies").enemies) == 1
    assert level_of(thing("Mushroom", 3, 6), layer="Items").find(Tile.COIN) == [(3, 6)]


def test_a_checkpoint_among_items_is_one(level_of):
    assert level_of(thing("savepoint", 3, 6), layer="Items").checkpoints == (Checkpoint((3, 6)),)


def test_doors_that_name_each_other(level_of):
    level = level_of(
        thing("door", 1, 5, 1, 2, name="main"),
        thing("door", 3, 5, 1, 2, name="down", level="cave", to="up"),
        thing("door", 6, 1, 1, 2, name="up", to="down", instant=True),
        thing("door", 9, 5, 1, 2, level="town", to="up"),
    )
    assert level.portals == (Portal((3, 6), (6, 2)), Portal((6, 2), (3, 6), touch=True))
    assert level.find(Tile.GOAL) == [(9, 5), (9, 6)]


def test_ldtk_portals(ldtk_game):
    to = ("destination", "Point", {"cx": 9, "cy": 1})
    portal = entity("Portal", 2, 6, to, ("out_angle", "Float", 90), size=(16, 32))
    there = entity("Teleport", 7, 6) | {"iid": "b"}
    here = entity("Teleport", 5, 6, ("link", "EntityRef", {"entityIid": "b"})) | {"iid": "a"}
    imported = ldtk_game(portal, here, there)
    assert imported.pack.levels[0].portals == (
        Portal((2, 5), (9, 1), True),
        Portal((2, 6), (9, 1), True),
        Portal((5, 6), (7, 6), True),
    )
    assert "the speed with which a portal throws" in imported.notes[0].text
    assert "lead nowhere" not in notes_in(imported)


def test_portals_with_no_destination(game, level_of):
    one, two = thing("portal", 2, 6), thing("portal", 8, 2)
    assert level_of(one, two).portals == (
        Portal((2, 6), (8, 2), True),
        Portal((8, 2), (2, 6), True),
    )
    assert game(one).notes[0].text == "portals that lead nowhere are left out: portal ×1"
    mapping = {"objects": {"portal": {"as": "portal", "to": [5, 1], "touch": False}}}
    assert level_of(one, mapping=mapping).portals == (Portal((2, 6), (5, 1)),)


def test_checkpoints_are_in_the_order_of_the_way_through(level_of):
    ground = ["......", "11111.", "......", "111111"]
    flags = thing("savepoint", 1, 2), thing("Save_Point", 4, 2), thing("", 3, 1, gid=3)
    ends = thing("player", 0, 0), thing("exit", 0, 2)
    level = level_of(*flags, *ends, ground=ground, mapping={"objects": {"art#2": "checkpoint"}})
    assert [it.at for it in level.checkpoints] == [(3, 0), (4, 2), (1, 2)]
    numbered = thing("checkpoint", 2, 6, order=2), thing("checkpoint", 8, 6, order=1)
    assert [it.at for it in level_of(*numbered, *ENDS).checkpoints] == [(8, 6), (2, 6)]


def test_a_checkpoint_holds_the_keys_before_it(level_of):
    things = thing("key", 3, 6), thing("door", 8, 0, 1, 7, locked=True)
    flags = (thing("checkpoint", x, 6) for x in (9, 5, 1))
    assert level_of(*things, *flags, *ENDS).checkpoints == (
        Checkpoint((1, 6)),
        Checkpoint((5, 6), "a"),
        Checkpoint((9, 6), "a"),
    )


def test_a_door_names_its_key(level_of):
    level = level_of(
        thing("key", 1, 6, name="white"),
        thing("key", 2, 6, name="boss"),
        thing("door", 4, 6, key="boss"),
        thing("door", 6, 6, key="white"),
        thing("door", 8, 6, key="lost"),
    )
    assert level.rows[6] == ".ba.A.B.C..."
    assert level_of(thing("key", 1, 6), thing("door", 4, 6, key="gold")).rows[6][:5] == ".a..A"


def test_a_door_requires_an_item(ldtk_game):
    def door(x, needs, *more):
        return entity("Door", x, 6, ("requiredItem", "LocalEnum.Items", needs), *more)

    items = (
        entity("Item", x, 6, ("type", "LocalEnum.Items", it))
        for x, it in enumerate(("RedCard", "Key", "Hose"))
    )
    doors = door(4, "RedCard"), door(5, "Key"), door(6, None, ("kicks", "Int", 2))
    imported = ldtk_game(*items, *doors, door(7, None, ("requireLevelComplete", "Bool", True)))
    assert imported.pack.levels[0].rows[6] == "bao.BA......"
    assert imported.notes[0].text == "conditions cannot be modelled; always open: Door ×1"


def test_a_mapped_portal_that_leads_nowhere_is_noted(game):
    imported = game(thing("well", 2, 6), mapping={"objects": {"well": "portal"}})
    assert imported.notes[0].text == "portals that lead nowhere are left out: well ×1"


def test_doors_between_the_rooms_of_a_world(tmp_path):
    for name, other in (("hall", "attic"), ("attic", "hall")):
        door = thing("door", 1, 0, name="stairs", id=1, level=other, to="stairs")
        room = tiled_map(tile_layer("Ground", "...", "111"), object_layer("Things", door))
        write(tmp_path / f"{name}.tmj", room)
    maps = [{"fileName": "attic.tmj", "x": 0, "y": 0}, {"fileName": "hall.tmj", "x": 0, "y": 32}]
    world = write(tmp_path / "house.world", {"type": "world", "maps": maps})
    [level] = import_files(world, world=True).pack.levels
    assert level.portals == (Portal((1, 0), (1, 2)), Portal((1, 2), (1, 0)))
    assert not level.find(Tile.GOAL)
