"""Floors, slopes, water and hazards, as games encode them."""

import pytest
from PIL import Image, ImageDraw

from solver_core.formats.maps.draft import Concern
from solver_core.model import Character
from tests.solver_core.formats.projects import (
    box,
    line,
    object_layer,
    properties,
    thing,
    tile_layer,
)


@pytest.mark.parametrize(
    ("given", "row"),
    [
        *(
            (thing(it, 0, 1, 2, 1), "^^")
            for it in ("killing_floor", "floor_spike", "Spike", "Mine")
        ),
        *((thing(it, 0, 1, 2, 1), "^^") for it in ("DeathTrigger", "FireBlock", "killzone")),
        (thing("Platform", 0, 1, 2, 1, deadly=True), "^^"),
        (thing("ground", 0, 1, 2, 1, name="lava"), "^^"),
        (thing("Platform", 0, 1, 2, 0.3), "=="),
        (line("", (0, 0.9), (2, 0.9), type="platform"), "=="),
        (thing("climbable", 0.3, 1, 0.3, 1), "H."),
        (thing("breakable_block", 0, 1, hp=3), "%."),
        (thing("liquid", 0, 1, 2, 1, drag=True), "~~"),
        (thing("liquid", 0, 1, 2, 1, drown=True), "^^"),
        (thing("liquid", 0, 1, 2, 1, death=True, speed=0.2), "^^"),
        (thing("liquid", 0, 1, 2, 1, injure=True), "^^"),
        (thing("liquid", 0, 1, 2, 1, sprite="art/waterfall.png"), ".."),
        (thing("material", 0, 1, name="rock"), ".."),
        *(
            (thing("", 0, 1, name=it), "..")
            for it in ("Flag Decoration", "LavaGlow2", "Hint: mind the spikes", "Fake Wall")
        ),
        (thing("Shadow Block", 0, 1), "#."),
        (thing("spikes", 0, 1, name="by the text"), "^."),
        (thing("Background Wall", 0, 1, collides=True), "#."),
        (thing("Falling_Spike_Sensor", 0, 1, Target_Group=1), ".."),
        (thing("hiddendoortrigger", 0, 1, target="vault"), ".."),
    ],
)
def test_objects(level_of, given, row):
    level = level_of(given, ground=["..", "..", "..", "11"])
    assert (level.rows[:2], level.entities) == (("..", row), ())


@pytest.mark.parametrize(
    ("tile", "letter"),
    [
        ({"type": "Kill"}, "^"),
        ({"properties": properties(collides=True, collide_dmg=True)}, "^"),
        ({"properties": properties(collides=True, kill=1)}, "^"),
        ({"properties": properties(collides=True, collide_dmg=False)}, "#"),
        ({"properties": properties(collides=True, collide_top_only=True)}, "="),
        ({"image": "lava_floor.png"}, "^"),
        ({"image": "grassHill_left.png"}, "/"),
        ({"type": "Slope"}, "/"),
        ({"type": "Hint Block"}, "#"),
        ({"objectgroup": object_layer("", line("", (0, 1), (1, 0), (1, 1), kind="polygon"))}, "/"),
        ({"objectgroup": object_layer("", line("", (0, 0), (1, 0), (1, 1), kind="polygon"))}, "#"),
        ({"type": "Water"}, "~"),
    ],
)
def test_tiles(level_of, tile, letter):
    assert level_of(ground=["1", "."], tiles=[{"id": 0, **tile}]).rows == (letter, ".")


def test_int_grid_values(ldtk_game):
    values = enumerate(("walls", "oneWay", "ladder", "water", "poison"), 1)
    assert ldtk_game(ground=["12345", "11111"], values=values).pack.levels[0].rows[0] == "#=H~^"


def test_a_polygon_is_a_slope_only_on_its_slanting_side(level_of):
    hill = line("", (0, 2), (2, 0), (5, 0), (5, 2), kind="polygon", type="slope")
    assert level_of(hill, ground=[".....", ".....", "11111"]).rows[:2] == ("../##", "./###")


def test_a_rope_hangs_down_its_length(game):
    imported = game(thing("Rope", 0, 0, length=3), ground=[*"....1"])
    assert imported.pack.levels[0].rows == (*"HHH.#",)
    assert imported.notes[0].text.startswith("swinging cannot be modelled")


def test_nothing_among_hazards_or_enemies_is_solid(level_of):
    assert level_of(thing("block", 0, 0), layer="Hazards", ground=[".1"]).rows == ("^#",)
    level = level_of(thing("Rock Head", 0, 0), layer="Enemies", ground=[".", "1"])
    assert (level.rows, len(level.enemies)) == ((".", "#"), 1)
    group = {"type": "group", "name": "Hazards", "layers": [tile_layer("Floor", "1.")]}
    assert level_of(ground=[".1"], layers=[group]).rows == ("^#",)


def test_a_hazard_that_also_collides_stays_one_but_banks_hide_lava(game):
    layers = tile_layer("Lava", "1..111"), tile_layer("Collision", "11.1.1")
    imported = game(ground=["......"], layers=layers)
    assert imported.pack.levels[0].rows == ("^#.#^#",)
    assert imported.notes[0].text == "hazards behind the terrain are left out: cells ×2"


def test_hazards_count_in_the_foreground_and_are_reported_in_the_background(game):
    layers = tile_layer("Foreground spikes", ".1."), tile_layer("Background lava", "..1")
    imported = game(ground=["1.."], layers=layers)
    assert imported.pack.levels[0].rows == ("#^.",)
    assert imported.notes[0].text.startswith("hazards on scenery layers are left out")


@pytest.mark.parametrize(
    ("collision", "row"),
    [
        (tile_layer("collision", "11..."), "##..."),
        (object_layer("collision", box(0, 0, 2, 1)), "##..."),
        (object_layer("collision", box(4, 0)), "###.#"),
    ],
)
def test_terrain_that_a_collision_layer_traces_is_art(level_of, collision, row):
    assert level_of(ground=["111.."], layers=[collision]).rows == (row,)


def test_fake_walls_can_be_walked_through(level_of):
    assert (
        level_of(ground=["..", "11"], layers=[tile_layer("Fake Walls", ".1", "..")]).rows[0] == ".."
    )


def test_tile_classes_count_on_scenery_only_where_no_layer_is_the_terrain(level_of):
    tiles = [{"id": 0, "type": "Collision"}, {"id": 1, "type": "Kill"}]
    layers = tile_layer("Background", "1..3."), tile_layer("Foreground", ".12..")
    assert level_of(ground=["....."], layers=layers, tiles=tiles).rows == ("##^..",)
    assert level_of(ground=["....1"], layers=layers, tiles=tiles).rows == ("....#",)


@pytest.mark.parametrize(
    "given",
    [
        thing("trigger", 2, 6, action="boulder"),
        thing("spawn", 2, 6, enemytype="turkey", x_Proximity=100),
        thing("Falling_Spike", 2, 2, Target_Group=1),
        thing("platform", 2, 2, moveX=3, singleuse=True),
        thing("Switch", 2, 6),
        thing("IceBlock", 2, 6),
    ],
)
def test_what_could_change_a_verdict_comes_first(game, given):
    scenery = tile_layer("Sky", "1")
    first, *rest = game(thing("lamp", 0, 0), thing("enemy", 9, 6), given, layers=[scenery]).notes
    assert "cannot be modelled" in first.text
    assert first.concern is Concern.LEFT_OUT
    assert rest[0].text == "left out, having no meaning: lamp ×1"
    assert rest[-1].text.startswith("layers left out as scenery")


def test_what_is_solid_only_by_its_layer_is_listed(game, ldtk_game):
    note = "guessed solid only because their layer is: "
    assert game(thing("Goo", 0, 0), box(1, 0), layer="Collisions").notes[0].text == note + "Goo ×1"
    imported = ldtk_game(ground=["112"], values=[(1, "walls"), (2, None)])
    assert imported.notes[0].text == note + "Collisions/2 ×1"


def test_a_mapped_layer_overrules_what_only_repeats_its_name_or_is_a_weak_guess(level_of):
    for meaning, letter in (("spikes", "^"), ("empty", ".")):
        mapping = {"layers": {"Water": meaning}}
        assert level_of(thing("water", 0, 0), layer="Water", mapping=mapping).rows[0][0] == letter
    assert (
        level_of(thing("Mushroom", 0, 0), mapping={"layers": {"Things": "coin"}}).rows[0][0] == "o"
    )


def test_ladders_that_end_under_a_floor_are_pointed_out(ldtk_game):
    options = {"ground": [".", "1", "2"], "values": [(1, "walls"), (2, "ladder")]}
    assert "ladders_through_floors" in ldtk_game(**options).notes[0].text
    assert len(ldtk_game(**options, mapping={"ladders_through_floors": False}).notes) == 1


def test_a_liquid_that_only_slows_harms_nobody(game):
    pools = thing("liquid", 0, 0, drag=True), thing("liquid", 1, 0, drag=True, drown=True)
    imported = game(*pools, ground=["..", "11"], characters=[Character("dry", swim=False)])
    assert imported.pack.levels[0].rows[0] == ".~"
    assert "as no character swims" in imported.notes[0].text


@pytest.mark.parametrize("smash", [False, True])
def test_blocks_that_nobody_can_break_are_said_first(game, smash):
    imported = game(thing("breakable_block", 3, 6, hp=3), characters=[Character("a", smash=smash)])
    assert ("no character smashes" in imported.notes[0].text) != smash


def test_a_slope_is_seen_in_its_picture_if_there_is_one(level_of, tmp_path):
    ground = ["123456"]
    assert level_of(ground=ground).rows == ("######",)
    sheet = Image.new("RGBA", (96, 16))
    for tile, corners in enumerate(
        (
            [(0, 0), (15, 0), (15, 15), (0, 15)],
            [(0, 15), (15, 0), (15, 15)],
            [(0, 0), (15, 8), (15, 15), (0, 15)],
            [(0, 15), (8, 0), (15, 15)],
            [(0, 5), (2, 0), (15, 0), (15, 15), (0, 15)],
            [(0, 0), (15, 0), (15, 15)],
        )
    ):
        ImageDraw.Draw(sheet).polygon([(16 * tile + x, y) for x, y in corners], "green")
    sheet.save(tmp_path / "art.png")
    assert level_of(ground=ground).rows == ("#//###",)
    assert level_of(ground=ground, mapping={"tiles": {"art#1": "solid"}}).rows == ("##/###",)
    (tmp_path / "art.png").write_bytes((tmp_path / "art.png").read_bytes()[:60])
    assert level_of(ground=ground).rows == ("######",)


def test_water_with_no_floor_is_a_pit_unless_it_is_mapped(game, level_of):
    ground, pools = ["1.1..", "111.1"], [tile_layer("Water", ".1.11", "...1.")]
    imported = game(ground=ground, layers=pools)
    assert imported.pack.levels[0].rows == ("#~#..", "###.#")
    assert "open at the bottom" in imported.notes[0].text
    mapped = level_of(ground=ground, layers=pools, mapping={"layers": {"Water": "water"}})
    assert mapped.rows == ("#~#~~", "###~#")
