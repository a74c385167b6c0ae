import json
import os
import shutil
import struct
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver_core.formats.importer import import_files
from solver_core.formats.pack import load_pack
from solver_core.formats.tiled.writer import (
    GIDS,
    SHEET_COLUMNS,
    SHEET_NAME,
    SHEET_ROWS,
    TILE_PIXELS,
    export_tiled,
)
from solver_core.model import Enemy, Level, Pack, Tile
from solver_core.runtime.folders import resource

EVERYTHING = Level(
    "zebra",
    ("".join(Tile), "#" * len(Tile)),
    name='<Höhle> & "洞窟"\nsecond line',
    start=(1, 1),
    starts={"tank": (0, 0), "agile": (3, 0)},
    enemies=(Enemy((5, 0), (2, 0), 30, True), Enemy((0, 0), (0, 0), 0), Enemy((4, 1), (4, 0))),
    ceiling=True,
    moves=77,
    characters=("agile", "tank"),
)
PACK = Pack(levels=(EVERYTHING, Level("a/draft", ("..",)), Level("A draft", ("H",), characters=())))


def imported(folder):
    return tuple(replace(level, source=None) for level in import_files(folder).pack.levels)


@pytest.mark.parametrize("pack", [PACK, load_pack(resource("samples", "corridor.leap"))])
def test_importing_gives_back_the_same_levels_in_order(tmp_path, pack):
    export_tiled(pack, tmp_path)
    assert imported(tmp_path) == tuple(replace(level, locks=()) for level in pack.levels)


@st.composite
def levels(draw):
    width, height = draw(st.integers(1, 5)), draw(st.integers(1, 5))
    row = st.text("".join(Tile), min_size=width, max_size=width)
    cells = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
    enemies = st.builds(
        lambda a, b, level, speed, spiky: Enemy(
            a, (b[0], a[1]) if level else (a[0], b[1]), speed, spiky
        ),
        cells,
        cells,
        st.booleans(),
        st.integers(0, 30),
        st.booleans(),
    )
    return Level(
        "any",
        draw(st.lists(row, min_size=height, max_size=height)),
        start=draw(st.none() | cells),
        starts=draw(st.dictionaries(st.sampled_from(["tank", "runner"]), cells)),
        enemies=draw(st.lists(enemies, max_size=3)),
    )


@settings(max_examples=60)
@given(levels())
def test_any_level_comes_back(tmp_path, level):
    export_tiled(Pack(levels=(level,)), tmp_path)
    assert imported(tmp_path) == (level,)


def test_released_gids_never_change(tmp_path):
    enemies = (Enemy((1, 0), (1, 0)), Enemy((2, 0), (2, 0), spiky=True))
    level = Level("a", (".#%=H!^+abcABCoG/~",), start=(0, 0), enemies=enemies)
    root = ElementTree.parse(export_tiled(Pack(levels=(level,)), tmp_path)[0])
    assert root.findtext("layer/data").strip() == "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,19,20"
    assert [each.get("gid") for each in root.iter("object")] == ["16", "17", "18"]
    assert len(set(GIDS.values())) == len(GIDS)


def test_the_image_has_room_for_the_tileset(tmp_path):
    export_tiled(PACK, tmp_path)
    width, height = struct.unpack(">II", (tmp_path / SHEET_NAME).read_bytes()[16:24])
    assert (width, height) == (
        SHEET_COLUMNS * TILE_PIXELS,
        SHEET_ROWS * TILE_PIXELS,
    )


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
