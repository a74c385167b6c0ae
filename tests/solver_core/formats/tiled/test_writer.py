import json
import os
import shutil
import struct
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver_core.errors import FileError
from solver_core.formats.importer import import_files
from solver_core.formats.pack import load_pack
from solver_core.formats.tiled.own_tileset import GIDS, SHEET_COLUMNS, SHEET_ROWS
from solver_core.formats.tiled.writer import export_tiled
from solver_core.model import Checkpoint, Enemy, Level, Lift, Pack, Portal, Spring, Tile
from solver_core.runtime.folders import resource
from tests.effort import examples
from tests.strategies import entity_lists

EVERYTHING = Level(
    "zebra",
    ("".join(Tile), "#" * len(Tile)),
    name='<Höhle> & "洞窟"\nsecond line',
    start=(1, 1),
    starts={"tank": (0, 0), "agile": (3, 0)},
    enemies=(
        Enemy((5, 0), (2, 0), 30, True),
        Enemy((0, 0), (0, 0), 0),
        Enemy((4, 1), (4, 0)),
        Enemy((6, 1), (9, 0), 1.5, via=[(7, 0)], repeat="loop", width=2, height=2),
    ),
    lifts=(
        Lift((1, 0), (8, 1), 0.5, width=3, wait=2, offset=5),
        Lift((2, 0), (2, 0), repeat="restart", gone=4),
    ),
    portals=(Portal((1, 0), (9, 0)), Portal((9, 0), (1, 0), touch=True)),
    springs=(Spring((5, 0), 12),),
    checkpoints=(Checkpoint((8, 0), "ab"), Checkpoint((3, 0))),
    ceiling=True,
    moves=77,
    characters=("agile", "tank"),
)
PACK = Pack(levels=(EVERYTHING, Level("a/draft", ("..",)), Level("A draft", ("H",), characters=())))


def imported(folder):
    return tuple(replace(level, source=None) for level in import_files(folder).pack.levels)


@pytest.mark.parametrize("pack", [PACK, load_pack(resource("samples", "tour.leap"))])
def test_importing_gives_back_the_same_levels_in_order(tmp_path, pack):
    export_tiled(pack, tmp_path)
    assert imported(tmp_path) == tuple(replace(level, locks=()) for level in pack.levels)


@st.composite
def levels(draw):
    width, height = draw(st.integers(1, 5)), draw(st.integers(1, 5))
    row = st.text("".join(Tile), min_size=width, max_size=width)
    cells = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
    return Level(
        "any",
        draw(st.lists(row, min_size=height, max_size=height)),
        start=draw(st.none() | cells),
        starts=draw(st.dictionaries(st.sampled_from(["tank", "runner"]), cells)),
    ).with_entities(draw(entity_lists(cells)))


@examples(30)
@given(levels(), st.sampled_from([5, 16, 32, 70]))
def test_any_level_comes_back(tmp_path, level, tile_size):
    export_tiled(Pack(levels=(level,)), tmp_path, tile_size=tile_size)
    assert imported(tmp_path) == (level,)


def test_released_gids_never_change(tmp_path):
    enemies = (Enemy((1, 0), (1, 0)), Enemy((2, 0), (2, 0), spiky=True))
    level = Level("a", (".#%=H!^+abcABCoG/~",), start=(0, 0), enemies=enemies)
    root = ElementTree.parse(export_tiled(Pack(levels=(level,)), tmp_path)[0])
    assert root.findtext("layer/data").strip() == "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,19,20"
    assert [each.get("gid") for each in root.iter("object")] == ["16", "17", "18"]
    assert len(set(GIDS.values())) == len(GIDS)


def test_a_slope_faces_the_ground_beside_it(tmp_path):
    root = ElementTree.parse(export_tiled(Pack(levels=(Level("a", ("./#/.",)),)), tmp_path)[0])
    assert root.findtext("layer/data").strip() == f"0,19,1,{19 + 2**31},0"


@pytest.mark.parametrize(("size", "name"), [(32, "leapcount-tiles"), (16, "leapcount-tiles-16")])
def test_the_image_has_the_tile_size(tmp_path, size, name):
    first, *_, image = export_tiled(PACK, tmp_path, tile_size=size)
    root = ElementTree.parse(first).getroot()
    assert (root.get("tilewidth"), image.stem) == (str(size), name)
    assert root.find("tileset/image").get("source") == image.name
    width, height = struct.unpack(">II", image.read_bytes()[16:24])
    assert (width, height) == (SHEET_COLUMNS * size, SHEET_ROWS * size)


def edited(tmp_path, *changes):
    [path, _] = export_tiled(Pack(levels=(EVERYTHING,)), tmp_path)
    text = path.read_text(encoding="utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    path.write_text(text, encoding="utf-8")
    return import_files(path)


def test_edits_made_in_tiled_come_through(tmp_path):
    [level] = edited(
        tmp_path,
        ('points="0,0 224,32"', 'points="0,0 101.5,-3 9000,30"'),
        ('gid="21" x="32" y="32" width="96"', 'gid="21" x="35" y="29.5" width="131"'),
        ('"number" type="int" value="1"', '"number" type="int" value="7"'),
        ('gid="24" x="288"', 'gid="24" x="320"'),
    ).pack.levels
    lift = replace(EVERYTHING.lifts[0], via=[(4, 0)], to=(level.width - 1, 1), width=4)
    assert (level.lifts[0], level.portals[0].to) == (lift, (10, 0))
    assert level.checkpoints == EVERYTHING.checkpoints[::-1]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('value="restart"', 'value="twice"', r"object \d+ \(lift\): repeat is 'twice'"),
        ('name="exit"', 'name="way"', r"\(doorway\): its property exit must name an object"),
    ],
)
def test_a_mistake_made_in_tiled_names_its_object(tmp_path, old, new, cause):
    with pytest.raises(FileError, match=cause):
        edited(tmp_path, (old, new))


def test_a_route_that_nothing_follows_is_noted(tmp_path):
    notes = edited(tmp_path, ('name="route"', 'name="way"')).warnings
    assert any("(route) is left out: no property route names it" in it for it in notes)


@pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")
@pytest.mark.parametrize("kind", ["json", "tmx"])
def test_tiled_opens_it_and_writes_the_same_content(tmp_path, kind):
    ours = export_tiled(PACK, tmp_path / "ours")[0]
    theirs = tmp_path / f"theirs.{kind}"
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"), str(tmp_path))
    environment = {key: value for key, value in os.environ.items() if not key.startswith("QT_")}
    subprocess.run(
        ["tiled", "--export-map", kind, ours, theirs],
        env=environment | homes | {"QT_QPA_PLATFORM": "offscreen"},
        check=True,
        capture_output=True,
        timeout=60,
    )
    assert imported(theirs) == (EVERYTHING,)
    if kind == "json":
        [tileset] = json.loads(theirs.read_bytes())["tilesets"]
        assert (tmp_path / tileset["image"]).is_file()
        assert tileset["tilecount"] >= len(GIDS)
