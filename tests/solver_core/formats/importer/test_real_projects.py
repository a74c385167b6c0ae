"""Other people's files, which are read where they lie."""

from dataclasses import replace

import pytest

from solver_core.formats.importer import import_files
from solver_core.formats.pack import dump_pack, parse_pack
from solver_core.model import STARTER_CHARACTERS, Enemy, Status, Tile
from tests.solver_core.formats.projects import only_level


def test_the_runner_beats_every_mario_level(shared_levels):
    from solver_core.counting import analyze_level

    levels = import_files(shared_levels / "vglc/smb").pack.levels
    statuses = {
        level.id: analyze_level(level, STARTER_CHARACTERS, (), counts=False, only=["runner"])
        .results["runner"]
        .status
        for level in levels
    }
    assert len(statuses) == 15
    assert statuses == dict.fromkeys(statuses, Status.OK)


@pytest.mark.parametrize(
    ("place", "count"),
    [
        ("vglc/kid-icarus", 6),
        ("tiled/arcade", 7),
        ("tiled/format-cases", 17),
        ("tiled/format-cases/world_tests/both/world.world", 3),
        ("tiled/sticker-knight", 3),
        ("tiled/sticker-knight/sticker-knight.world", 2),
        ("tiled/super-pirate-world", 6),
        ("ldtk", 54),
    ],
)
def test_everything_imports_and_saves(shared_levels, place, count):
    pack = import_files(shared_levels / place).pack
    assert len(pack.levels) == count
    assert parse_pack(dump_pack(pack), "saved") == pack


def test_xml_and_json_twins_give_the_same_level(shared_levels):
    twins = sorted((shared_levels / "tiled/format-cases").rglob("map.tmx"))
    assert len(twins) == 7
    for xml in twins:
        one, other = (
            replace(only_level(it), source=None) for it in (xml, xml.with_suffix(".json"))
        )
        assert one == other, xml


def test_super_pirate_world(shared_levels):
    level = only_level(shared_levels / "tiled/super-pirate-world/data/levels/omni.tmx")
    assert level.start == (10, 5)
    assert level.find(Tile.GOAL) == [(26, 1), (26, 2), (26, 3)]
    assert (level.tile((26, 4)), level.tile((1, 4)), level.tile((32, 5))) == ("#", "^", "=")


def test_arcade(shared_levels):
    ladders = only_level(shared_levels / "tiled/arcade/map_with_ladders.json")
    assert (len(ladders.find(Tile.LADDER)), len(ladders.enemies)) == (6, 3)
    lava = only_level(shared_levels / "tiled/arcade/map2_level_1.json")
    assert (len(lava.find(Tile.SPIKES)), len(lava.find(Tile.SOLID))) == (4, 127)


def test_sticker_knight_is_not_won_at_the_door_that_it_came_in_by(shared_levels):
    level = only_level(shared_levels / "tiled/sticker-knight/map/sandbox2.tmx")
    assert level.start == (11, 13)
    assert min(level.find(Tile.GOAL)) == (64, 5)


@pytest.mark.parametrize("version", ["0.9.3", "example"])
def test_ldtk_platformer(shared_levels, version):
    pack = import_files(shared_levels / f"ldtk/Typical_2D_platformer_{version}.ldtk").pack
    level = pack.levels[0]
    x, y = level.start
    assert (level.tile((x, y)), level.tile((x, y + 1))) == (".", "#")
    assert Enemy((20, 9), (32, 9)) in level.enemies
    assert level.find(Tile.LADDER)
