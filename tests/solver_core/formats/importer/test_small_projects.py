"""Small projects of our own, laid out as the real ones of test_real_projects.py are."""

from dataclasses import replace

import pytest

from solver_core.formats.importer import import_files
from solver_core.formats.pack import dump_pack, parse_pack
from solver_core.model import STARTER_CHARACTERS, Enemy, Status
from tests.solver_core.formats.projects import (
    box,
    entity,
    int_grid,
    ldtk_layer,
    ldtk_level,
    ldtk_project,
    object_layer,
    only_level,
    properties,
    tile_layer,
    tiled_map,
    tileset,
    tmx,
    write,
)

PROPS_XML = """<tileset name="props" tilewidth="16" tileheight="32" tilecount="3" columns="0">
 <tile id="0"><image source="../art/hero.png" width="12" height="20"/></tile>
 <tile id="4"><image source="../art/flag.png" width="16" height="32"/></tile>
 <tile id="7" type="spike"><image source="../art/thorns.png" width="16" height="8"/></tile>
</tileset>"""
LEVEL_XML = """<tileset firstgid="1" name="art" tilewidth="16" tileheight="16" tilecount="9">
 <image source="art.png" width="48" height="48"/></tileset>
<tileset firstgid="10" source="../sets/props.tsx"/>
<layer name="BG"><data encoding="csv">1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1</data></layer>
<group name="Play" offsety="16">
 <layer name="Terrain" width="6" height="3">
  <data encoding="csv">0,0,0,0,0,0,0,0,0,0,0,0,2,2,0,2,2,2</data></layer>
 <layer name="Platforms" width="3" height="1"><data encoding="csv">0,0,3</data></layer>
</group>
<objectgroup name="Objects">
 <object name="player" gid="10" x="2" y="48"/>
 <object name="flag" gid="14" x="80" y="48" width="16" height="32"/>
 <object gid="17" x="48" y="48" width="16" height="8"/>
 <object x="16" y="0" width="16" height="16">
  <properties><property name="climbable" type="bool" value="true"/></properties></object>
</objectgroup>"""
LEVEL_JSON = tiled_map(
    tile_layer("BG", *["111111"] * 4),
    {
        "type": "group",
        "name": "Play",
        "offsety": 16,
        "layers": [
            tile_layer("Terrain", "......", "......", "22.222"),
            tile_layer("Platforms", "..3"),
        ],
    },
    object_layer(
        "Objects",
        {"name": "player", "gid": 10, "x": 2, "y": 48},
        box(5, 3, 1, 2, name="flag", gid=14),
        box(3, 3, 1, 0.5, gid=17),
        box(1, 0, properties=properties(climbable=True)),
    ),
    tilesets=[tileset(), {"firstgid": 10, "source": "../sets/props.tsx"}],
)


@pytest.fixture
def game(tmp_path):
    write(tmp_path / "sets/props.tsx", PROPS_XML)
    write(tmp_path / "xml/cove.tmx", tmx(LEVEL_XML, 6, 4))
    write(tmp_path / "json/cove.json", LEVEL_JSON)
    shadows = ldtk_layer("Wall_shadows", "AutoLayer", 6, 3, autoLayerTiles=[{"px": [0, 0]}])
    room = ldtk_level(
        "Mine",
        0,
        int_grid("Collisions", "..2...", "..2...", "111333"),
        entity("Player", 0, 1, size=(14, 22)),
        entity("Mob", 3, 1, ("patrol", "Array<Point>", [{"cx": 4, "cy": 1}])),
        entity("Exit", 5, 1),
        more=[shadows],
    )
    values = (1, "dirt"), (2, "ladder"), (3, "stone")
    write(tmp_path / "mine.ldtk", ldtk_project(room, values=values))
    write(tmp_path / "plain.txt", "---?--o---\n----------\n--<>---E--\nXXXXX-XXXX\n")
    return tmp_path


def test_a_tiled_level_and_its_json_twin(game):
    xml, json = (only_level(game / it) for it in ("xml/cove.tmx", "json/cove.json"))
    assert (xml.rows, xml.start) == ((".H....", "..=..G", "...^.G", "##.###"), (0, 2))
    assert replace(xml, source=None) == replace(json, source=None)


def test_an_ldtk_level(game):
    level = only_level(game / "mine.ldtk")
    assert (level.rows, level.start) == (("..H...", "..H..G", "######"), (0, 1))
    assert level.enemies == (Enemy((3, 1), (4, 1)),)


def test_the_whole_folder_imports_and_saves(game):
    pack = import_files(game).pack
    assert [level.id for level in pack.levels] == ["cove", "mine", "plain", "cove-2"]
    assert parse_pack(dump_pack(pack), "saved") == pack


def test_the_runner_beats_a_mario_grid(game):
    from solver_core.counting import analyze_level

    level = only_level(game / "plain.txt")
    analysis = analyze_level(level, STARTER_CHARACTERS, (), counts=False, only=["runner"])
    assert analysis.results["runner"].status is Status.OK
