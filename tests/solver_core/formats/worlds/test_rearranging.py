from dataclasses import replace

import pytest

from solver_core.formats.importer import import_files
from solver_core.formats.importer.linking import reread
from solver_core.model import Enemy
from solver_core.runtime.job import Job
from tests.solver_core.formats.worlds.worlds import EAST, WEST, areas, tiled_room, tiled_world


@pytest.fixture
def pack(tmp_path):
    """With a coin, an enemy and the start put in the east room."""
    tiled_room(tmp_path / "west.tmj", WEST)
    tiled_room(tmp_path / "east.tmj", EAST)
    world = tiled_world(tmp_path, {"west.tmj": (0, 0), "east.tmj": (4, 0)})
    pack = import_files(world, world=True).pack
    level = pack.levels[0].with_tiles({(5, 1): "o"})
    return pack.with_level(replace(level, start=(4, 1), enemies=(Enemy((4, 1), (5, 1)),)))


def merged(pack):
    [merge] = reread(pack, None, Job()).merges.values()
    return merge


def test_a_change_to_one_room_s_file_keeps_the_edits(pack, tmp_path):
    assert not reread(pack, None, Job()).merges
    tiled_room(tmp_path / "west.tmj", ("1111", "11..", "1111"))
    merge = merged(pack)
    assert (merge.ours.rows[1], merge.clash) == ("##...o#", "")


def test_edits_move_with_their_room(pack, tmp_path):
    tiled_world(tmp_path, {"west.tmj": (0, 0), "east.tmj": (-3, 1)})
    level, clash = merged(pack).ours, merged(pack).clash
    assert areas(level) == {"east": (0, 1, 3, 3), "west": (3, 0, 4, 3)}
    assert (list(level.find("o")), level.start, clash) == ([(1, 2)], (0, 2), "")
    assert level.enemies == (Enemy((0, 2), (1, 2)),)


def test_moving_the_whole_world_moves_no_edit(pack, tmp_path):
    tiled_world(tmp_path, {"west.tmj": (7, 2), "east.tmj": (11, 2)})
    assert replace(merged(pack).ours, source=None) == replace(pack.levels[0], source=None)


def test_removing_an_edited_room_is_a_clash(pack, tmp_path):
    tiled_world(tmp_path, {"west.tmj": (0, 0)})
    assert merged(pack).clash == "the place of some edits made here is gone from east"


def test_a_missing_room_leaves_the_world_as_it_was(pack, tmp_path):
    (tmp_path / "west.tmj").unlink()
    found = reread(pack, None, Job())
    [failure] = found.errors.values()
    assert not found.merges
    assert "west.tmj" in failure.message


def test_edits_follow_content_that_moves_inside_their_room(tmp_path):
    rows = ("1..1....", "1...11..", "11.111..")
    tiled_room(tmp_path / "west.tmj", WEST)
    tiled_room(tmp_path / "east.tmj", rows)
    world = tiled_world(tmp_path, {"west.tmj": (0, 0), "east.tmj": (4, 0)})
    pack = import_files(world, world=True).pack
    tiled_room(tmp_path / "east.tmj", [".." + row[:-2] for row in rows])
    merge = merged(pack.with_level(pack.levels[0].with_tiles({(8, 0): "o"})))
    assert (merge.clash, merge.ours.find("o")) == ("", [(10, 0)])
