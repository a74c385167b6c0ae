import pytest

from solver_core.errors import FileError
from solver_core.formats.importer import import_files
from solver_core.formats.maps.mapping import corrected, load_mapping, save_mapping
from solver_core.formats.maps.meanings import MappingKey, Meaning, Section
from solver_core.formats.maps.vocabulary import meaning_of
from solver_core.model import Enemy, Lift
from tests.solver_core.formats.projects import (
    box,
    object_layer,
    properties,
    tile_layer,
    tiled_map,
    tileset,
    write,
)


@pytest.fixture
def run(tmp_path):
    def imported(*layers, tiles=(), mapping=None, **more):
        content = tiled_map(*layers, tilesets=[tileset(*tiles)], **more)
        return import_files(write(tmp_path / "m.tmj", content), mapping=mapping)

    return imported


def rows_of(imported):
    return imported.pack.levels[0].rows


NAMES = {
    "solid": ["Terrain", "GROUND", "Collisions", "walls", "dirt", "Player collision"],
    "spikes": ["Lava", "Don't Touch", "isSpike", "isLethal", "Player Death Zones"],
    "platform": ["OneWay", "one_way_platforms", "JumpThrough"],
    "ladder": ["Ladders", "ladderTop"],
    "start": ["player", "PlayerStart", "mainPlayer", "Spawn Point", "hero"],
    "goal": ["flag", "Exit", "next", "LevelEnd"],
    "walker": ["Enemies", "Mob", "enemy_spawn"],
    "key-b": ["keyBlue", "key-b"],
    "door-b": ["lockBlue"],
    None: ["Checkpoint flag", "legend", "monkey", "CameraStart", "地面"],
}


@pytest.mark.parametrize("meaning", NAMES)
def test_common_names(meaning):
    assert {name: meaning_of(name) for name in NAMES[meaning]} == dict.fromkeys(
        NAMES[meaning], meaning
    )


def test_platforms_are_one_way_only_beside_other_terrain(run):
    assert rows_of(run(tile_layer("Platforms", "1."))) == ("#.",)
    assert rows_of(run(tile_layer("Platforms", "1."), tile_layer("Terrain", ".1"))) == ("=#",)
    assert rows_of(run(tile_layer("One-way platforms", "1."))) == ("=.",)


@pytest.mark.parametrize("layer", ["Ground", "World", "Background", "Platforms"])
def test_tile_properties_are_tested_by_value(run, layer):
    tiles = [
        {"id": 0, "properties": properties(collides=True)},
        {"id": 1, "properties": properties(collides=False)},
        {"id": 2, "properties": properties(collides=True, isLethal=True)},
        {"id": 3, "properties": properties(collides=True), "class": "OneWay"},
    ]
    assert rows_of(run(tile_layer(layer, "12345"), tiles=tiles)) == ("#.^=.",)


def test_a_layer_says_more_than_that_its_tiles_collide(run):
    tiles = [{"id": 0, "properties": properties(solid=True)}]
    assert rows_of(run(tile_layer("Lava", "1."), tile_layer("World", ".1"), tiles=tiles)) == ("^#",)


def test_collision_shapes_make_tiles_solid_but_not_coins_or_scenery(run):
    tiles = [{"id": 0, "objectgroup": object_layer("", box(0, 0))}]
    layers = tile_layer("Main", "12.."), tile_layer("Coins", "..1."), tile_layer("BG", "...1")
    assert rows_of(run(*layers, tiles=tiles)) == ("#.o.",)


def test_with_no_clue_the_likeliest_layer_is_solid_and_it_says_so(run):
    imported = run(tile_layer("Layer 1", "111"), tile_layer("Layer 2", ".11"))
    assert rows_of(imported) == (".##",)
    assert "'Layer 2' is guessed solid" in imported.warnings[0]


def test_a_player_layer_is_a_start_only_while_it_is_small(run):
    assert run(tile_layer("Player", ".1...")).pack.levels[0].start == (1, 0)
    assert rows_of(run(tile_layer("Player layer", "11111."))) == ("#####.",)


def test_bodies_on_an_object_layer(run):
    static = box(0, 0, properties=properties(bodyType="static"))
    assert rows_of(run(object_layer("ground", static, box(1, 0)), size=(2, 1))) == ("#.",)


def test_a_picture_is_a_goal_only_where_nothing_is_named_one(run):
    tiles = [{"id": 0, "image": "art/signExit.png"}]
    sign = object_layer("Props", box(0, 1, gid=1))
    alone = run(sign, size=(2, 1), tiles=tiles)
    assert rows_of(alone) == ("G.",)
    assert "the goal is guessed from the name of a picture" in alone.warnings[0]
    door = object_layer("Doors", box(1, 0, type="door", name="next"))
    assert rows_of(run(sign, door, size=(2, 1), tiles=tiles)) == (".G",)


def test_what_cannot_be_modelled_is_approximated_and_listed(run):
    moving = object_layer(
        "Moving",
        box(0.9, 0, 0.2, 3, name="lift", properties=properties(platform=True)),
        box(1, 0.4, 3, 0.2, name="saw"),
    )
    imported = run(
        tile_layer("Ground", "....", "....", "....", "1111"),
        tile_layer("Water", "....", "....", ".11.", "...."),
        tile_layer("Background", "1111", "....", "....", "...."),
        moving,
        object_layer("Things", box(2, 1, name="lamp"), box(9, 9, name="coin")),
    )
    [level] = imported.pack.levels
    assert level.rows == ("....", "....", ".~~.", "####")
    assert level.entities == (Enemy((1, 0), (3, 0), spiky=True), Lift((0, 0), (0, 2), width=2))
    assert [note.text for note in imported.notes] == [
        "swimmers cross water; if it is deadly or only art, map it to spikes or empty: art#0 ×2",
        "left out, having no meaning: lamp ×1",
        "left out, being outside the level: coin ×1",
        "the file gives no width, so lifts are 2 cells wide: lift ×1",
        "the file gives no speed, so it is 2 cells a second: lift ×1, saw ×1",
        "it has no start and no goal, so it is a draft",
        "layers left out as scenery: Background ×4",
    ]


def test_a_start_sunk_in_the_floor_stands_on_it_and_a_second_is_listed(run):
    starts = object_layer("Spawns", box(0.5, 1, 0, 0), box(1.5, 0.5, 0, 0))
    imported = run(tile_layer("Ground", "..", "11"), starts)
    assert imported.pack.levels[0].start == (0, 0)
    assert "only the first start is used" in imported.warnings[0]


def test_corrections_win_are_counted_and_are_kept_in_the_pack(run):
    mapping = {"layers": {"Ground": "brick"}, "objects": {"Decor/lamp": "spring"}}
    imported = run(
        tile_layer("Ground", "11."), object_layer("Decor", box(2, 0, name="lamp")), mapping=mapping
    )
    assert rows_of(imported) == ("%%!",)
    assert imported.pack.mapping == mapping
    ground = imported.usage[MappingKey(Section.LAYERS, "Ground")]
    assert (ground.count, [*ground.guesses], [*ground.became]) == (2, ["solid"], ["brick"])


def test_a_mapping_is_saved_and_loaded(tmp_path):
    kind = MappingKey(Section.CLASSES, "Лёд")
    mapping = corrected({}, kind, Meaning.SOLID)
    save_mapping(mapping, tmp_path / "m.json")
    assert load_mapping(tmp_path / "m.json") == {"classes": {"Лёд": "solid"}}
    assert corrected(mapping, kind, None) == {}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ([], "must be a JSON object"),
        ({"layer": {}}, "has no 'layer'"),
        ({"layers": []}, "must map names to meanings"),
        ({"layers": {"A": "wall"}}, r"layers\['A'\] is 'wall'; it must be one of empty, solid"),
        ({"version": 2}, "newer Leapcount"),
    ],
)
def test_a_bad_mapping(tmp_path, content, cause):
    with pytest.raises(FileError, match=rf"m\.json: .*{cause}"):
        load_mapping(write(tmp_path / "m.json", content))


@pytest.mark.parametrize(
    "name",
    ["NoCollision", "non-solid", "nocollide", "Not Solid", "walls_no_collision", "Uncollidable"],
)
def test_a_negated_name_does_not_collide(run, name):
    ground = tile_layer("Ground", "1.")
    colliding = [{"id": 0, "properties": properties(collides=True)}]
    assert rows_of(run(ground, tile_layer(name, ".1"), tiles=colliding)) == ("#.",)
    for tile in ({"type": name}, {"properties": properties(**{name: True})}):
        assert rows_of(run(tile_layer("Ground", "12"), tiles=[{"id": 1, **tile}])) == ("#.",)


def test_a_negation_cancels_only_the_next_word():
    names = ["NonLethal", "NonLethalWalls", "Ladders no collision", "Level No 2 walls", "Notes"]
    assert [meaning_of(name) for name in names] == [None, "solid", "ladder", "solid", None]


@pytest.mark.parametrize(
    ("damage", "letter"), [(0.25, "^"), ("1e-2", "^"), (".5", "^"), (0.0, "#"), (-1, "#")]
)
def test_any_damage_above_zero_is_a_hazard(run, damage, letter):
    tiles = [{"id": 0, "properties": properties(damage=damage)}]
    assert rows_of(run(tile_layer("Ground", "1"), tiles=tiles)) == (letter,)


@pytest.mark.parametrize(
    ("given", "above"),
    [
        (box(0.5, 1, 0, 0, type="heart"), "+."),
        (box(0.5, 1.1, 0, 0, type="goal"), "G."),
        (box(0.5, 1, 0, 0, type="spring"), "!."),
        (box(0, 1, 2, 0, type="spikes"), "^^"),
        (box(0, 1.5, type="coin", gid=1), "o."),
    ],
)
@pytest.mark.parametrize(("floor", "below"), [("Ground", "##"), ("One way", "==")])
def test_what_is_put_on_the_surface_of_a_floor_lies_on_it(run, given, above, floor, below):
    layers = object_layer("Things", given), object_layer(floor, box(0, 1, 2, 1))
    assert rows_of(run(*layers, size=(2, 2))) == (above, below)


def test_an_item_deep_in_a_wall_is_noted(run):
    imported = run(tile_layer("Ground", ".", "1"), object_layer("Things", box(0, 1, type="key")))
    assert rows_of(imported) == (".", "#")
    assert imported.notes[0].text == "left out, being inside another tile: key ×1"


def test_a_mapping_name_that_matches_nothing_is_noted(run):
    mapping = {"layers": {"terain": "brick", "Spare": "solid"}, "classes": {"Ice": "solid"}}
    imported = run(tile_layer("Terrain", "1"), tile_layer("Spare", "."), mapping=mapping)
    assert imported.warnings[:-1] == (
        "the mapping's classes['Ice'] matches nothing",
        "the mapping's layers['terain'] matches nothing; did you mean layers['Terrain']?",
    )


def test_meanings_may_be_typed_loosely(run):
    assert rows_of(run(tile_layer("A", "1"), mapping={"layers": {"A": " Key A"}})) == ("a",)
