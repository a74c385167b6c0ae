import pytest

from solver_core.errors import FileError
from solver_core.formats.importer import import_files
from solver_core.formats.importer.baseline import source_cell
from solver_core.formats.importer.linking import reread
from solver_core.formats.maps.mapping import corrected, load_mapping, save_mapping, with_option
from solver_core.formats.maps.meanings import MappingKey, Meaning, Section
from solver_core.formats.pack import dump_pack, parse_pack
from solver_core.model import Tile
from solver_core.runtime.job import Job
from tests.solver_core.formats.projects import entity, thing, tile_layer, tiled_map, write

POSTS = (
    thing("post", 1, 6, name="west", id=1, leadsTo="Town"),
    thing("post", 3, 6, name="east", id=2, leadsTo="Cave", final=True),
    thing("lamp post", 5, 6, id=3, final=False),
)


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("Things/post", [1, 3]),
        ("post", [1, 3]),
        ("east", [3]),
        ("Things/East", [3]),
        ("post[name=west]", [1]),
        ("post[leadsTo=cave]", [3]),
        ("Things/post [leads_to = 'Town']", [1]),
        ("*[final]", [3]),
        ("[id=3]", [5]),
        ("*post", [1, 3, 5]),
        ("post[final][name=west]", []),
        ("Other/post", []),
    ],
)
def test_a_name_picks_objects(game, name, columns):
    imported = game(*POSTS, mapping={"objects": {name: "heart"}})
    assert [x for x, _ in imported.pack.levels[0].find(Tile.HEART)] == columns
    assert ("matches nothing" in imported.warnings[0]) == (not columns)


def test_the_most_precise_name_wins_and_a_level_has_the_last_word(level_of):
    names = {"post[id=1]": "key-a", "Things/post": "heart", "*": "coin"}
    assert level_of(*POSTS, mapping={"objects": names}).rows[6] == ".a.+.o......"
    own = {"objects": names, "levels": {"Cave": {"objects": {"east": "spikes"}}}}
    assert level_of(*POSTS, mapping=own).rows[6] == ".a.^.o......"


def test_an_end_that_is_singled_out_replaces_the_guessed_ones(game):
    ends = thing("player", 8, 6), thing("flag", 9, 6)
    imported = game(*ends, *POSTS, mapping={"objects": {"west": "start", "*[final]": "exit"}})
    [level] = imported.pack.levels
    assert (level.start, level.find(Tile.GOAL)) == ((1, 6), [(3, 6)])
    assert "cave.tmj: the mapping picks another goal; left out: flag ×1" in imported.warnings
    [level] = game(*ends, *POSTS, mapping={"objects": {"lamp post": "goal"}}).pack.levels
    assert level.find(Tile.GOAL) == [(5, 6), (9, 6)]


def test_each_object_has_a_name_that_singles_it_out(game, level_of):
    item = game(*POSTS).objects["cave"][1]
    level = level_of(*POSTS, mapping=corrected({}, item.key, Meaning.GOAL, "cave"))
    assert level.find(Tile.GOAL) == [*item.block.cells()] == [(3, 6)]


def test_a_range_of_tiles(level_of):
    mapping = {"tiles": {"art#1-3,5": "platform", "art#2": "spikes"}}
    assert level_of(ground=["123456"], mapping=mapping).rows == ("#=^=#=",)


def test_options_for_all_levels_and_for_one_survive_a_reimport(tmp_path):
    for name in ("one", "two"):
        write(tmp_path / f"{name}.tmj", tiled_map(tile_layer("Ground", "...", "...", "111")))
    mapping = {"start": [0, 1], "goal": "Right", "ceiling": True}
    mapping["levels"] = {"two.tmj": {"goal": [1, 0], "ceiling": False, "start": None}}
    pack = parse_pack(dump_pack(import_files(tmp_path, mapping=mapping).pack), "saved")
    write(tmp_path / "one.tmj", tiled_map(tile_layer("Ground", "....", "...1", "1111")))
    one, two = reread(pack, None, Job()).applied_to(pack).levels
    assert (one.rows, one.start, one.ceiling) == (("...G", "...#", "####"), (0, 1), True)
    assert (two.rows, two.start, two.ceiling) == ((".G.", "...", "###"), None, False)


def test_cells_are_counted_as_the_source_counts_them(tmp_path):
    chunk = {"x": -8, "y": 4, "width": 2, "height": 1, "data": [1, 1]}
    layer = {"type": "tilelayer", "name": "Ground", "chunks": [chunk]}
    path = write(tmp_path / "m.tmj", tiled_map(layer, size=(2, 2), infinite=True))
    [level] = import_files(path, mapping={"start": [-7, 3]}).pack.levels
    assert (level.start, source_cell(level, level.start)) == ((1, 0), (-7, 3))


@pytest.mark.parametrize(
    ("mapping", "note"),
    [
        ({"start": [40, 2]}, "the mapping's start, [40, 2], is outside the 12×8 level"),
        ({"start": [0, 7]}, "the mapping's start, [0, 7], is inside a wall"),
        ({"goal": "bottom"}, "the mapping's goal is the bottom edge, which is all wall"),
        ({"levels": {"cve": {}}}, "levels['cve'] matches nothing; did you mean levels['cave']?"),
        ({"levels": {"cave": {"layers": {"x": "solid"}}}}, "levels['cave'].layers['x'] matches"),
    ],
)
def test_what_cannot_be_applied_is_noted_first(game, mapping, note):
    assert note in game(mapping=mapping).warnings[0]


def test_ladders_through_floors(level_of):
    ground = ["....1", "1...1", "11111", "....."]
    ladders = [tile_layer("Ladders", ".....", ".....", ".....", "1.1.1")]
    assert level_of(ground=ground, layers=ladders).rows[2] == "#####"
    level = level_of(ground=ground, layers=ladders, mapping={"ladders_through_floors": True})
    assert level.rows == ("....#", "H...#", "H#H##", "H.H.H")


def test_a_mapping_is_edited_and_saved_in_few_lines(tmp_path):
    key = MappingKey(Section.OBJECTS, "pad")
    mapping = with_option(corrected({}, key, Meaning.SPRING, height=22), "start", (2, 8), "one")
    save_mapping(mapping, path := tmp_path / "m.json")
    assert load_mapping(path) == mapping
    assert '  "levels": {"one": {"start": [2, 8]}}' in path.read_text().splitlines()
    assert corrected(with_option(mapping, "start", None, "one"), key, None) == {}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"exit": "right"}, "has no 'exit'; did you mean 'goal'?"),
        ({"goal": "east"}, "goal is 'east'; it must be a cell, such as [2, 8], or an edge: left"),
        ({"start": [1.5, 2]}, "start is [1.5, 2]; it must be a cell"),
        ({"ceiling": "yes"}, "ceiling is 'yes'; it must be true or false"),
        ({"levels": {"a": "right"}}, "levels['a'] must be a mapping"),
        ({"levels": {"a": {"levels": {}}}}, "levels['a'] has no 'levels'"),
        ({"levels": {"a": {"start": 3}}}, "levels['a'].start is 3"),
        ({"tiles": {"art#9-2": "solid"}}, "runs backward"),
        ({"objects": {"a": {"height": 3}}}, "objects['a'] needs \"as\""),
        ({"objects": {"a": {"as": "spring", "power": 3}}}, "no setting 'power'; its settings are"),
        ({"objects": {"a": {"as": "spring", "height": 40}}}, "height: expected int <= 32"),
        ({"objects": {"a": {"as": "walker", "height": 9}}}, "height is 9; it must be from 1 to 8"),
    ],
)
def test_a_mistake_is_named(tmp_path, content, cause):
    with pytest.raises(FileError, match=r"m\.json: ") as caught:
        load_mapping(write(tmp_path / "m.json", content))
    assert cause in str(caught.value)


@pytest.mark.parametrize("name", ["Water", "Win", "Killing", "Slope", "Launchpad", "Checkpoint"])
def test_a_mapping_outlives_new_words(level_of, ldtk_game, name):
    mapping = {"objects": {"Things/Prop": "heart"}}
    assert level_of(thing("Prop", 2, 6, name=name), mapping=mapping).rows[6][2] == "+"
    mapping = {"objects": {f"{name} (Deep)": "heart"}}
    imported = ldtk_game(entity(name, 2, 6, ("type", "LocalEnum.Sort", "Deep")), mapping=mapping)
    assert imported.pack.levels[0].rows[6][2] == "+"


def test_a_class_does_not_pick_an_object_named_as_something_else(level_of):
    mapping = {"objects": {"Things/Prop": "heart"}}
    assert level_of(thing("Prop", 2, 6, name="exit"), mapping=mapping).rows[6][2] == "G"
