"""Write-back into small Tiled maps."""

import base64
import gzip
import json
import re
import shutil
import zlib
from dataclasses import replace

import numpy as np
import pytest
import zstandard

from solver_core.formats.importer import import_files
from solver_core.formats.tiled.writer import export_tiled
from solver_core.model import Checkpoint, Enemy, Level, Lift, Pack, Portal, Spring
from solver_core.model.editing.resizing import Margins, insert_columns, resize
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
from tests.solver_core.write_back.campaign import as_tiled_reads, changed_lines, check_round, edited

GIDS = np.array([0, 0, 0, 1, 0, 1], "<u4").tobytes()
SHEET = '<tileset firstgid="1" name="art" tilewidth="16" tileheight="16" tilecount="9">{}</tileset>'
DATA = {
    "csv": '<data encoding="csv">\n0,0,0,\n1,0,1\n</data>',
    "elements": '<data><tile/><tile/><tile/><tile gid="1"/><tile/><tile gid="1"/></data>',
    **{
        name: f'<data encoding="base64" compression="{name}">\n  '
        f"{base64.b64encode(pack(GIDS)).decode()}\n </data>"
        for name, pack in [
            ("", bytes),
            ("zlib", zlib.compress),
            ("gzip", gzip.compress),
            ("zstd", zstandard.compress),
        ]
    },
}
FLOOR = tile_layer("Ground", *["." * 12] * 5, "1" * 12)


def game(tmp_path, *layers, **more):
    return write(tmp_path / "map.tmj", tiled_map(*layers, **more))


def rows_of(path, layer=0):
    found = json.loads(path.read_text())["layers"][layer]
    cells = np.reshape(found["data"], (-1, found["width"]))
    return ["".join(f"{it:x}" if it else "." for it in row) for row in cells]


def objects_of(path):
    return json.loads(path.read_text())["layers"][-1]["objects"]


@pytest.mark.parametrize("data", DATA.values(), ids=DATA)
def test_a_layer_keeps_its_encoding_and_one_edit_changes_one_line(tmp_path, data):
    body = f'{SHEET.format("")}\n<!-- keep -->\n<layer name="Ground">\n{data}\n</layer>'
    path = write(tmp_path / "map.tmx", tmx(body))
    plan = edited(path, {(1, 1): "#"})
    assert only_level(path).rows == ("...", "###")
    [old], [new] = changed_lines(plan)
    assert old in data and ("<data" in old) == ("<data" in new)


@pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")
@pytest.mark.parametrize("encoding", ['encoding="csv"', 'encoding="base64" compression="zlib"', ""])
def test_tiled_reads_the_chunk_that_an_infinite_map_gains(tmp_path, encoding):
    corners = '<objectgroup name="A"><object id="1" type="player" x="-56" y="-24"/>'
    corners += '<object id="2" type="exit" x="8" y="8"/></objectgroup>'
    cells = {"": '<tile gid="1"/>' * 4, 'encoding="csv"': "\n1,1,\n1,1\n"}.get(encoding)
    cells = cells or base64.b64encode(zlib.compress(np.ones(4, "<u4").tobytes())).decode()
    chunk = f'<chunk x="0" y="2" width="2" height="2">{cells}</chunk>'
    layer = f'<layer name="Ground" width="3" height="2"><data {encoding}>{chunk}</data></layer>'
    path = write(tmp_path / "map.tmx", tmx(SHEET.format("") + layer + corners, more='infinite="1"'))
    edited(path, {(0, 2): "#"})
    assert '<chunk x="-4" y="-2" width="2" height="2">' in path.read_text()
    assert only_level(as_tiled_reads(path)).rows == only_level(path).rows
    assert only_level(path).tile((0, 2)) == "#"


def test_a_level_follows_its_infinite_map_when_that_grows(tmp_path):
    chunk = {"x": -2, "y": 0, "width": 2, "height": 1, "data": [1, 1]}
    layer = {"type": "tilelayer", "name": "Ground", "chunks": [chunk], "startx": -2, "starty": 0}
    pack = import_files(path := game(tmp_path, layer, size=(2, 1), infinite=True)).pack
    _, after = check_round(pack, pack.levels[0].with_tiles({(0, 0): "#"}))
    assert after.levels[0].rows == only_level(path).rows == ("..", "#.", "##")
    assert json.loads(path.read_text())["layers"][0]["starty"] == -1

    _, after = check_round(
        after, resize(after.levels[0], Margins(0, 0, 2, 0), stretch=False).with_tiles({(3, 2): "#"})
    )
    assert after.levels[0].rows == only_level(path).rows == ("....", "#...", "##.#")


def test_edges_are_learnt_from_another_map_of_the_game_and_neighbours_are_mended(tmp_path):
    block = [".......", ".12223.", ".45556.", ".45556.", ".78889.", "......."]
    write(tmp_path / "other.tmj", tiled_map(tile_layer("Ground", *block)))
    path = game(tmp_path, tile_layer("Ground", "......", ".13...", ".79...", "......", "......"))
    edited(path, dict.fromkeys([(3, 1), (3, 2), (1, 3), (2, 3), (3, 3)], "#"))
    assert rows_of(path) == ["......", ".123..", ".456..", ".789..", "......"]
    edited(path, dict.fromkeys([(1, 1), (2, 1), (3, 1)], "."))
    assert rows_of(path) == ["......", "......", ".123..", ".789..", "......"]


def test_a_new_tile_has_the_style_of_its_neighbours_and_props_are_left_alone(tmp_path):
    path = game(
        tmp_path, tile_layer("Ground", "..........9....", "1222223..4556..", "...............")
    )
    edited(path, {(13, 1): "#", (11, 0): "."})
    assert rows_of(path)[:2] == ["..........9....", "1222223..45556."]


def test_a_shape_that_the_game_never_draws_is_made_of_its_crates(tmp_path):
    block = [
        "a..a....a...",
        "1223....123.",
        "4556a..a456a",
        "4556....456.",
        "7889....789.",
        "." * 12,
        "." * 12,
    ]
    block.append("." * 12)
    data = [int(it, 16) for it in "".join(block).replace(".", "0")]
    path = game(
        tmp_path,
        tile_layer("Ground", *["." * 12] * 8) | {"data": data},
        tilesets=[tileset(tilecount=16)],
    )
    edited(path, dict.fromkeys([(4, 6), (5, 6), (6, 6), (7, 6)], "#"))
    assert rows_of(path) == [*block[:6], "....aaaa....", block[-1]]


@pytest.mark.parametrize("style", ["json", "xml", "old xml"])
def test_a_terrain_set_gives_tiles_that_no_map_uses(tmp_path, style):
    corners = {
        0: (0, 1, 0, 0),
        1: (0, 1, 1, 0),
        2: (0, 0, 1, 0),
        6: (1, 0, 0, 0),
        7: (1, 0, 0, 1),
        8: (0, 0, 0, 1),
    }
    wang = {id_: [it for corner in four for it in (0, corner)] for id_, four in corners.items()}
    entries = {
        "xml": "".join(
            f'<wangtile tileid="{n}" wangid="{",".join(map(str, it))}"/>' for n, it in wang.items()
        ),
        "old xml": "".join(
            f'<wangtile tileid="{n}" wangid="0x{"".join(map(str, it[::-1]))}"/>'
            for n, it in wang.items()
        ),
    }
    if style == "json":
        sheet = tileset(
            wangsets=[{"wangtiles": [{"tileid": n, "wangid": it} for n, it in wang.items()]}]
        )
    else:
        write(
            tmp_path / "art.tsx",
            SHEET.format(f"<wangsets><wangset>{entries[style]}</wangset></wangsets>"),
        )
        sheet = {"firstgid": 1, "source": "art.tsx"}
    path = game(
        tmp_path, tile_layer("Ground", ".....", ".13..", ".79..", "....."), tilesets=[sheet]
    )
    edited(path, {(3, 1): "#", (3, 2): "#"})
    assert rows_of(path) == [".....", ".123.", ".789.", "....."]


def test_collision_rectangles_are_cut_and_their_art_follows(tmp_path):
    art = tile_layer("Background", "...9....", "........", ".122223.", "........")
    path = game(tmp_path, art, object_layer("Collisions", box(1, 2, 6.25, id=4)), nextobjectid=9)
    edited(path, {(3, 2): ".", (4, 2): "."})
    assert rows_of(path) == ["...9....", "........", ".13..13.", "........"]
    assert objects_of(path) == [box(1, 2, 2, id=4), box(5, 2, 2.25, id=9)]
    assert json.loads(path.read_text())["nextobjectid"] == 10


def test_new_ground_leaves_the_water_behind_it_and_an_enemy_above_it_alone(tmp_path):
    things = [box(0, 2, 4, 2, name="water"), box(2, 0, name="enemy")]
    path = game(tmp_path, tile_layer("Ground", *["1..."] * 4), object_layer("Things", *things))
    pack = import_files(path).pack
    plan, _ = check_round(pack, pack.levels[0].with_tiles({(2, 2): "#"}))
    assert objects_of(path) == things and rows_of(path)[2] == "1.1."
    assert [it.text for it in plan.levels[0].unwritten] == ["Remove the enemy at column 2, row 1"]


def test_objects_are_moved_as_they_are_and_new_ones_copy_their_kind(tmp_path):
    def thing(id_, name, x, y, **more):
        return box(x, y + 1, id=id_, name=name, gid=2, **more)

    things = [
        thing(1, "player", 0.125, 4),
        thing(2, "flag", 9, 4, height=2, properties=properties(to="next")),
        thing(3, "spikes", 3, 4),
        thing(4, "coin", 5, 2),
    ]
    path = game(tmp_path, FLOOR, object_layer("Things", *things))
    cells = {(9, 3): ".", (9, 4): ".", (11, 3): "G", (11, 4): "G", (6, 4): "^", (5, 2): "."}
    edited(path, cells, start=(1, 4))
    assert objects_of(path) == [
        things[0] | {"x": 18},
        things[1] | {"x": 176},
        things[2],
        things[2] | {"id": 5, "x": 96},
    ]


def test_a_start_on_a_tile_layer_moves_and_an_unused_tile_is_found_by_its_class(tmp_path):
    sheet = tileset({"id": 1, "type": "start"}, {"id": 4, "type": "ladder"})
    path = game(tmp_path, tile_layer("Ground", "2..", "111"), tilesets=[sheet])
    edited(path, {(2, 0): "H"}, start=(1, 0))
    assert rows_of(path) == [".25", "111"]


@pytest.mark.parametrize("suffix", ["tmj", "tmx"])
def test_a_map_borrows_the_layer_and_tileset_that_the_game_uses_for_something(tmp_path, suffix):
    def saved(name, layers, tilesets):
        if suffix == "tmj":
            sheets = [{"firstgid": gid, "source": it} for gid, it in tilesets.items()]
            listed = (tile_layer(*it) for it in layers)
            return write(tmp_path / f"{name}.tmj", tiled_map(*listed, tilesets=sheets))
        body = [f'<tileset firstgid="{gid}" source="{it}"/>' for gid, it in tilesets.items()]
        for layer, *rows in layers:
            cells = ",".join("".join(rows).replace(".", "0"))
            body.append(f'<layer name="{layer}"><data encoding="csv">{cells}</data></layer>')
        return write(tmp_path / f"{name}.tmx", tmx("\n".join(body)))

    for name in ("rock", "wood"):
        write(tmp_path / f"{name}.tsx", SHEET.format(""))
    saved("other", [("Ground", "...", "222"), ("Ladders", "3..", "...")], {1: "wood.tsx"})
    path = saved("map", [("Ground", "...", "111"), ("Decor", "...", "...")], {1: "rock.tsx"})
    edited(path, {(1, 0): "H"})
    text = re.sub(r"\s", "", path.read_text())
    assert re.search("Ground.*Ladders.*Decor", text) and "0,12,0" in text and "wood.tsx" in text


def line(x, y, *points, **more):
    return box(x, y, 0, 0, polyline=[{"x": 16 * a, "y": 16 * b} for a, b in points], **more)


ROUTES = {
    "track": [box(2, 2, 5, 0.25, name="moving platform", properties=properties(speed=32))],
    "own line": [
        line(3, 2, (0, 0), (3, 0), name="moving platform", properties=properties(speed=32))
    ],
    "named line": [
        box(2, 2, 2, name="moving platform", properties=properties(line="rail", speed=32)),
        line(3, 2.5, (0, 0), (3, 0), name="rail"),
    ],
    "boundaries": [
        box(
            2,
            2,
            2,
            name="moving platform",
            properties=properties(boundary_left=32, boundary_right=112, change_x=32 / 60),
        )
    ],
    "reach": [
        box(2, 2, 2, name="moving platform", properties=properties(offNeg=0, offPos=3, speed=2))
    ],
    "travel": [box(2, 2, 2, name="moving platform", properties=properties(moveX=48, speed=32))],
}


@pytest.mark.parametrize("objects", ROUTES.values(), ids=ROUTES)
def test_a_lift_is_changed_added_and_removed_in_the_encoding_of_its_game(tmp_path, objects):
    numbered = [it | {"id": id_} for id_, it in enumerate(objects, 1)]
    path = game(tmp_path, FLOOR, object_layer("Things", *numbered))
    assert only_level(path).lifts == (Lift((2, 2), (5, 2), width=2),)
    lifts = Lift((3, 1), (9, 1), 3, width=2), Lift((0, 3), (4, 3), width=2)
    edited(path, lifts=lifts)
    assert only_level(path).lifts == lifts
    assert [it["id"] for it in objects_of(path)] == [*range(1, 2 * len(objects) + 1)]
    names = [[it["name"] for it in each[0]["properties"]] for each in (objects, objects_of(path))]
    assert names[0] == names[1]
    edited(path, lifts=lifts[:1])
    assert len(objects_of(path)) == len(objects)


def test_a_lift_that_is_copied_from_a_taller_map_takes_its_boundaries_along(tmp_path):
    limits = properties(boundary_top=16 * 38, boundary_bottom=16 * 35, change_y=-32 / 60)
    model = box(30, 2, 2, name="moving platform", properties=limits)
    write(tmp_path / "tall.tmj", tiled_map(object_layer("Things", model), size=(40, 40)))
    path = game(tmp_path, FLOOR, object_layer("Things"))
    edited(path, lifts=[Lift((3, 1), (3, 4), width=2)])


def test_doors_springs_and_checkpoints_are_written_in_their_properties(tmp_path):
    things = [
        box(0, 4, type="player"),
        box(1, 4, type="door", name="a", properties=properties(to="b")),
        box(6, 4, type="door", name="b", properties=properties(to="a")),
        box(3, 4, type="spring", properties=properties(height=5)),
        box(4, 4, type="checkpoint", properties=properties(order=1)),
        box(8, 4, type="checkpoint", properties=properties(order=2)),
    ]
    path = game(
        tmp_path, FLOOR, object_layer("Things", *(it | {"id": n} for n, it in enumerate(things, 1)))
    )
    pairs = [((1, 4), (7, 4)), ((2, 4), (10, 4))]
    wanted = {
        "portals": tuple(Portal(*ends) for pair in pairs for ends in (pair, pair[::-1])),
        "springs": (Spring((3, 4), 11),),
        "checkpoints": (Checkpoint((8, 4)), Checkpoint((5, 4))),
    }
    edited(path, **wanted)
    assert {key: getattr(only_level(path), key) for key in wanted} == wanted


def test_a_map_that_leapcount_exported_holds_every_edit(tmp_path):
    rows = ("........",) * 4 + ("#!######",)
    first = Level(
        "own", rows, start=(0, 3), enemies=[Enemy((2, 3), (4, 3))], lifts=[Lift((1, 1), (3, 1))]
    )
    [path, _] = export_tiled(Pack(levels=(first,)), tmp_path)
    pack = import_files(path).pack
    for changes in (
        {
            "enemies": [
                Enemy((2, 2), (5, 0), 1.5, via=((4, 2),), wait=2, width=2),
                Enemy((6, 3), (7, 3), spiky=True),
            ],
            "lifts": [Lift((1, 0), (3, 2), via=((3, 0),), repeat="loop")],
            "portals": [Portal((1, 3), (6, 1))],
            "springs": [Spring((1, 4), 3)],
            "checkpoints": [Checkpoint((5, 3)), Checkpoint((3, 3), "a")],
            "starts": {pack.characters[0].id: (2, 3)},
            "rows": (".......G", "..H.o..b", *rows[2:]),
            "moves": 40,
        },
        {
            "enemies": [Enemy((2, 2), (5, 2))],
            "lifts": [],
            "portals": [Portal((1, 3), (5, 1))],
            "springs": [],
            "starts": {},
        },
    ):
        level = replace(pack.levels[0], **changes)
        _, pack = check_round(pack, level)
        assert replace(only_level(path), source=None) == replace(level, source=None)


def test_a_resized_map_takes_its_scenery_and_objects_along(tmp_path):
    things = object_layer(
        "Things", box(0, 1, type="player"), box(3, 1, type="exit"), box(3, 0, text={})
    )
    sky = tile_layer("Background", "7555", "5555", "....")
    path = game(tmp_path, sky, tile_layer("Ground", "....", "....", "11.1"), things)
    pack = import_files(path).pack
    level = resize(insert_columns(pack.levels[0], 2, 2), Margins(0, 1, 0, 0))
    plan, _ = check_round(pack, level)
    assert [it.text for it in plan.levels[0].written] == ["Resize to 6×4"]
    assert rows_of(path) == [".55555", "755555", "555555", "......"]
    assert [(it["x"], it["y"]) for it in objects_of(path)] == [(0, 32), (80, 32), (80, 16)]


def test_each_edit_of_a_world_goes_to_its_room_and_the_start_changes_file(tmp_path):
    for name, things in (("a", [box(0, 0, type="player", id=1)]), ("b", [])):
        write(
            tmp_path / f"{name}.tmj",
            tiled_map(tile_layer("Ground", "...", "111"), object_layer("Things", *things)),
        )
    rooms = [{"fileName": "a.tmj", "x": 0, "y": 0}, {"fileName": "b.tmj", "x": 48, "y": 0}]
    pack = import_files(write(tmp_path / "all.world", {"maps": rooms}), world=True).pack
    plan, _ = check_round(
        pack, replace(pack.levels[0].with_tiles({(1, 0): "#", (5, 0): "#"}), start=(4, 0))
    )
    assert not plan.levels[0].unwritten
    a, b = (only_level(tmp_path / f"{name}.tmj") for name in "ab")
    assert (a.rows[0], a.start, b.rows[0], b.start) == (".#.", None, "..#", (1, 0))
