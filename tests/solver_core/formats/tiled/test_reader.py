"""Tiled's file format. What things are guessed to mean is in test_guessing.py."""

import base64
import gzip
import struct
import tracemalloc
import zlib

import pytest
import zstandard

from solver_core.errors import FileError
from solver_core.formats.importer import import_files
from tests.solver_core.formats.projects import (
    box,
    object_layer,
    only_level,
    properties,
    tile_layer,
    tiled_map,
    tileset,
    tmx,
    write,
)

GIDS = [0, 2 | 0xF000_0000, 0, 1, 1 | 0x8000_0000, 1]
ROWS = (".^.", "###")
PACKERS = {"": bytes, "gzip": gzip.compress, "zlib": zlib.compress, "zstd": zstandard.compress}
TSX = '<tileset {} name="art" tilecount="2"><tile id="1" class="Spike"/></tileset>'
EMBEDDED = TSX.format('firstgid="1"')
SPIKES = tileset({"id": 1, "type": "Spike"})


def packed(compression, gids=GIDS):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(gids)}I", *gids))).decode()


def ground(data):
    return f'<layer name="Ground" width="3" height="2">{data}</layer>'


CSV = ground(f'<data encoding="csv">\n{",".join(map(str, GIDS))}\n</data>')


@pytest.fixture
def load(tmp_path):
    return lambda content: only_level(write(tmp_path / "map.tmx", content))


@pytest.mark.parametrize("compression", PACKERS)
def test_base64(load, compression):
    text = packed(compression)
    data = f'<data encoding="base64" compression="{compression}">\n {text}\n</data>'
    layer = tile_layer(
        "Ground", "...", "...", data=text, encoding="base64", compression=compression
    )
    assert load(tmx(EMBEDDED + ground(data))).rows == ROWS
    assert load(tiled_map(layer, tilesets=[SPIKES])).rows == ROWS


def test_csv_elements_and_arrays(load):
    elements = "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS)
    assert load(tmx(EMBEDDED + CSV)).rows == ROWS
    assert load(tmx(EMBEDDED + ground(f"<data>{elements}</data>"))).rows == ROWS
    assert (
        load(tiled_map(tile_layer("Ground", "...", "...", data=GIDS), tilesets=[SPIKES])).rows
        == ROWS
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_maps_as_people_save_them(tmp_path, encoding):
    text = "\n" + tmx(EMBEDDED + CSV) + "  \n\n"
    (tmp_path / "Пещера.TMX").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    level = only_level(tmp_path)
    assert (level.name, level.rows) == ("Пещера", ROWS)


def test_an_infinite_map_is_cut_to_what_it_holds(load):
    chunks = [
        {"x": -4, "y": -2, "width": 4, "height": 2, "data": [0, 0, 0, 0, 0, 0, 1, 1]},
        {"x": 0, "y": 0, "width": 2, "height": 2, "data": [1, 0, 0, 0]},
    ]
    layer = {"type": "tilelayer", "name": "Ground", "chunks": chunks}
    actors = object_layer("Things", box(-2, -2, name="player"))
    level = load(tiled_map(layer, actors, size=(30, 20), infinite=True))
    assert (level.rows, level.start) == (("...", "...", "##.", "..#"), (0, 1))


def test_a_far_patch_of_scenery_does_not_stretch_an_infinite_map(load):
    def layer(name, *columns):
        chunks = [{"x": x, "y": 0, "width": 1, "height": 1, "data": [1]} for x in columns]
        return {"type": "tilelayer", "name": name, "chunks": chunks}

    content = tiled_map(layer("Sky", 0, 10**7), layer("Ground", 0, 39), size=(1, 1), infinite=True)
    assert load(content).rows[1] == "#" + "." * 38 + "#"


def test_groups_add_their_offsets_and_lend_their_names(load):
    inner = {
        "type": "group",
        "offsety": 16,
        "layers": [tile_layer("a", "1..", "...", visible=False)],
    }
    outer = {"type": "group", "name": "Collision", "offsetx": 32, "layers": [inner]}
    assert load(tiled_map(outer, size=(3, 2))).rows == ("...", "..#")


def test_layers_of_one_name_have_their_own_meanings(tmp_path):
    path = write(tmp_path / "m.tmj", tiled_map(tile_layer("Wall", "1."), tile_layer("Wall", ".1")))
    assert only_level(path, mapping={"layers": {"Wall (2)": "ladder"}}).rows == ("#H",)


def test_of_equal_first_gids_the_last_tileset_counts(load):
    empty = tileset(name="empty", tilecount=0)
    assert load(tiled_map(tile_layer("Ground", "12"), tilesets=[empty, SPIKES])).rows == ("#^",)


def test_corrections_follow_a_tile_when_its_gid_changes(tmp_path):
    mapping = {"tiles": {"art#1": "spring"}}
    for first, rows in ((1, "12"), (4, "45")):
        content = tiled_map(tile_layer("Ground", rows), tilesets=[tileset(firstgid=first)])
        assert only_level(write(tmp_path / "m.tmj", content), mapping=mapping).rows == ("#!",)


def test_old_json_with_dictionaries_and_no_tile_count(load):
    old = tileset(tileproperties={"0": {"collides": "true"}, "1": {"collides": "false"}})
    old["tiles"] = {"2": {"type": "ladder"}}
    del old["tilecount"]
    content = tiled_map(tile_layer("World", "123", properties={"depth": 1}), tilesets=[old])
    del content["type"]
    assert load(content).rows == ("#.H",)


def test_a_large_tile_covers_up_and_right(load):
    large = tileset(tilewidth=32, tileheight=32)
    content = tiled_map(tile_layer("Ground", "...", "...", "1.."), tilesets=[large])
    assert load(content).rows == ("...", "##.", "##.")


@pytest.mark.parametrize(
    ("given", "alignment", "rows"),
    [
        (box(1, 1, 2), "", ("....", ".##.", "....")),
        (box(1, 1, 2, gid=1 | 0x4000_0000), "", (".##.", "....", "....")),
        (box(1, 1, 2, gid=1), "topleft", ("....", ".##.", "....")),
        (box(1, 1, 2, 2, gid=1), "center", ("##..", "##..", "....")),
        (box(2, 1, 2, rotation=90), "", ("....", ".#..", ".#..")),
        (box(0, 1.05, 4, 0.1), "", ("....", "####", "....")),
        (box(0, 0, 4, 3, ellipse=True), "", (".//.", "/##/", ".##.")),
        (box(0, 2, polyline=[{"x": 0, "y": 0}, {"x": 48, "y": 0}]), "", ("....", "....", "###.")),
        (
            box(0, 3, polygon=[{"x": 0, "y": 0}, {"x": 64, "y": -48}, {"x": 64, "y": 0}]),
            "",
            (".../", "../#", "./##"),
        ),
    ],
)
def test_collision_shapes(load, given, alignment, rows):
    sets = [tileset(objectalignment=alignment)]
    assert (
        load(tiled_map(object_layer("Collisions", given), size=(4, 3), tilesets=sets)).rows == rows
    )


def test_tiles_need_not_be_square(load):
    actors = object_layer("Collision", {"x": 16, "y": 8, "width": 16, "height": 8})
    assert load(tiled_map(actors, size=(2, 2), tileheight=8)).rows == ("..", ".#")


def test_a_template_has_its_own_tileset_and_paths(tmp_path, load):
    write(tmp_path / "parts/sets/art.tsx", TSX.format(""))
    write(
        tmp_path / "parts/trap.tx",
        '<template><tileset firstgid="7" source="sets/art.tsx"/>'
        '<object gid="8" width="32" height="16"/></template>',
    )
    first = {"template": "parts/trap.tx", "x": 0, "y": 16}
    second = {"template": "parts\\trap.tx", "x": 32, "y": 32, "width": 16, "class": "coin"}
    assert load(tiled_map(object_layer("Things", first, second), size=(3, 2))).rows == (
        "^^.",
        "..o",
    )


def test_an_enemy_walks_its_polyline(load):
    line = [{"x": 0, "y": 0}, {"x": 32, "y": 0}]
    mob = box(0.5, 0.5, 0, 0, polyline=line, properties=properties(tiles_per_second=5, spiky=True))
    [enemy] = load(
        tiled_map(object_layer("Enemies", {**mob, "type": "enemy"}), size=(4, 2))
    ).enemies
    assert (enemy.at, enemy.to, enemy.speed, enemy.spiky) == ((0, 0), (2, 0), 5, True)


def test_a_world_is_in_natural_order_without_its_menus(tmp_path):
    for name in ("cave10.tmj", "cave2.tmj", "extra/boss.tmj", "cave3.tmj.bak"):
        write(tmp_path / name, tiled_map(tile_layer("Ground", "1")))
    write(tmp_path / "title.tmj", tiled_map(object_layer("Buttons", box(0, 0)), size=(1, 1)))
    write(tmp_path / "iso.tmj", tiled_map(size=(1, 1), orientation="isometric"))
    listed = [{"fileName": name} for name in ("title.tmj", "extra/boss.tmj", "iso.tmj")]
    world = {"type": "world", "maps": listed, "patterns": [{"regexp": r"cave(\d+)\.tmj"}]}
    imported = import_files(write(tmp_path / "all.world", world))
    assert [level.id for level in imported.pack.levels] == ["cave2", "cave10", "boss"]
    assert "iso.tmj: it is isometric" in imported.warnings[0]
    assert imported.warnings[-1].startswith("title.tmj: it has nothing to stand on")


def test_a_moved_tileset_is_found_beside_the_map(tmp_path):
    write(tmp_path / "art.tsx", TSX.format(""))
    path = write(tmp_path / "m.tmx", tmx('<tileset firstgid="1" source="old/art.tsx"/>' + CSV))
    imported = import_files(path)
    assert imported.pack.levels[0].rows == ROWS
    assert "'old/art.tsx' is missing" in imported.warnings[0]


BAD = {
    "its tileset 'gone.tsx' is missing": tmx('<tileset firstgid="1" source="gone.tsx"/>' + CSV),
    "it is not a Tiled tileset": tmx('<tileset firstgid="1" source="map.tmx"/>' + CSV),
    "its template 'a.tx' is missing": tmx('<objectgroup><object template="a.tx"/></objectgroup>'),
    "layer 'Ground': 3×2 needs 6 tiles, but it has 2": tmx(
        ground('<data encoding="csv">0,0</data>')
    ),
    "column 1, row 0: GID 99 is not a tile": tiled_map(tile_layer("a", "..", data=[1, 99])),
    "GID 1 is in no tileset": tmx(CSV),
    "object 7: GID 99": tiled_map(object_layer("a", box(0, 0, id=7, gid=99)), size=(1, 1)),
    "not a tile number": tmx(ground('<data encoding="csv">0,x,0,0,0,0</data>')),
    "not valid base64": tmx(ground('<data encoding="base64">*</data>')),
    "zlib data is damaged": tmx(ground('<data encoding="base64" compression="zlib">AAAA</data>')),
    "compression 'lz4'": tmx(ground('<data encoding="base64" compression="lz4">AAAA</data>')),
    "it is isometric": tiled_map(size=(1, 1), orientation="isometric"),
    "it is staggered": tiled_map(size=(1, 1), orientation="staggered"),
    "it is hexagonal": tiled_map(size=(1, 1), orientation="hexagonal"),
    "tilewidth: expected int >= 1": tiled_map(size=(1, 1), tilewidth=0),
    "the XML is broken: .*line 3": tmx(CSV)[:-30].replace("\n0", "0"),
    "line 2, column .*not valid JSON": '{"type": "map",\n "layers": [',
    "XML entities": '<!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>',
    "cells a side is over the limit": tiled_map(size=(100_000, 100_000)),
    "cells in all layers is over the limit": tiled_map(
        *[{"type": "tilelayer", "data": "", "encoding": "base64"}] * 100, size=(500, 500)
    ),
    "nested too deeply": tmx("<group>" * 5000 + "</group>" * 5000),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_map_names_the_file_and_the_cause(load, cause):
    with pytest.raises(FileError, match=rf"map\.tmx: .*{cause}"):
        load(BAD[cause])


@pytest.mark.parametrize(("start", "node"), [("<map>", "<"), ('{"layers": ', "[")])
def test_a_file_of_countless_nodes_is_refused_before_it_is_parsed(load, start, node):
    with pytest.raises(FileError, match="over the limit of 4,000,000"):
        load(start + node * 4_000_000)


def test_the_doctype_of_old_maps_is_passed_over(load):
    doctype = '<!DOCTYPE map SYSTEM "map.dtd">\n<map '
    assert load(tmx(EMBEDDED + CSV).replace("<map ", doctype)).rows == ROWS


@pytest.mark.parametrize("compression", ["gzip", "zlib", "zstd"])
def test_no_more_is_unpacked_than_the_layer_needs(load, compression):
    text = base64.b64encode(PACKERS[compression](bytes(20_000_000))).decode()
    content = tmx(ground(f'<data encoding="base64" compression="{compression}">{text}</data>'))
    tracemalloc.start()
    try:
        with pytest.raises(FileError, match="needs 6 tiles, but it has more"):
            load(content)
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("encoding", ["iso-8859-1", "windows-1252"])
def test_the_declared_encoding_is_used(tmp_path, encoding):
    text = tmx(EMBEDDED + CSV.replace("Ground", "Forêt")).replace("UTF-8", encoding)
    (tmp_path / "m.tmx").write_bytes(text.encode(encoding))
    assert only_level(tmp_path / "m.tmx", mapping={"layers": {"Forêt": "brick"}}).rows[1] == "%%%"


@pytest.mark.parametrize("encoding", ["Shift_JIS", "nonsense"])
def test_an_encoding_that_the_parser_lacks_is_named_as_the_cause(load, encoding):
    with pytest.raises(FileError, match=r"its encoding cannot be read .*save it as UTF-8"):
        load(tmx("").replace("UTF-8", encoding))


def test_files_are_found_in_any_letter_case(tmp_path):
    write(tmp_path / "Sets/Art.TSX", TSX.format(""))
    write(tmp_path / "Coin.tx", '<template><object type="coin"/></template>')
    coin = '<objectgroup><object template="coin.TX"/></objectgroup>'
    write(tmp_path / "One.tmx", tmx('<tileset firstgid="1" source="sets/art.tsx"/>' + CSV + coin))
    world = write(tmp_path / "w.world", {"maps": [{"fileName": "one.tmx"}]})
    assert only_level(world).rows == ("o^.", "###")


def test_a_missing_tileset_that_no_cell_uses_is_only_noted(tmp_path):
    content = tmx(EMBEDDED + '<tileset firstgid="3" source="gone.tsx"/>' + CSV)
    imported = import_files(write(tmp_path / "m.tmx", content))
    assert imported.pack.levels[0].rows == ROWS
    assert "'gone.tsx' is unreadable, but not used" in imported.warnings[0]
    assert tmp_path / "gone.tsx" in imported.files


def test_a_tile_past_the_recorded_end_of_its_tileset_is_noted(tmp_path):
    imported = import_files(
        write(tmp_path / "m.tmj", tiled_map(tile_layer("Wall", ".", data=[12])))
    )
    assert imported.pack.levels[0].rows == ("#",)
    assert "past the recorded end of the tileset 'art'" in imported.warnings[0]


def test_world_patterns_as_tiled_reads_them(tmp_path):
    for name in ("room_1_0.tmj", "room_0_0.tmj", "old_room_2_0.tmj"):
        write(tmp_path / name, tiled_map(tile_layer("Ground", "1")))
    write(tmp_path / "room_0_0.json", tileset())
    patterns = [{"regexp": r"(?<!old_)room_(?<x>\d+)_(?<y>\d+)"}, {"regexp": "cave"}]
    imported = import_files(write(tmp_path / "w.world", {"patterns": patterns}))
    assert [level.name for level in imported.pack.levels] == ["room_0_0", "room_1_0"]
    assert imported.warnings[0] == "w.world: its pattern 'cave' matches no map"
