"""What write-back promises, whatever the format."""

import json
import random
from dataclasses import replace

import pytest

from solver_core.errors import FileError
from solver_core.formats import overwrite
from solver_core.formats.importer import import_files
from solver_core.model import Enemy, Lift
from solver_core.runtime.folders import resource
from solver_core.runtime.job import Job
from solver_core.write_back import plan as planning
from solver_core.write_back.edits import is_edited
from solver_core.write_back.plan import plan_write_back
from tests.solver_core.formats.importer.test_cases import CASES
from tests.solver_core.formats.projects import (
    box,
    object_layer,
    only_level,
    tile_layer,
    tiled_map,
    write,
)
from tests.solver_core.write_back.campaign import (
    check_round,
    randomly_edited,
    sources_in,
    writable_copy,
    write_back,
)


def source(path, floor="11.11111"):
    things = [
        box(0, 2, type="player"),
        box(7, 3, 1, 2, name="flag", gid=2),
        box(5, 3, name="enemy", gid=3),
        box(1, 1, 2, name="platform", gid=4),
    ]
    ground = tile_layer("Ground", *["........"] * 3, floor)
    return write(path, tiled_map(ground, object_layer("Things", *things)))


@pytest.fixture
def pack(tmp_path):
    return import_files([source(tmp_path / name) for name in ("a.tmj", "b.tmj")]).pack


def with_edits(pack):
    return replace(pack, levels=tuple(it.with_tiles({(4, 0): "#"}) for it in pack.levels))


def files_in(folder):
    return {it.name: it.read_bytes() for it in folder.iterdir()}


def test_without_edits_nothing_is_written(pack, tmp_path):
    before = files_in(tmp_path)
    plan, after = write_back(pack, replace(pack.levels[0], moves=50))
    assert files_in(tmp_path) == before and not is_edited(after.levels[0])
    assert plan.levels[0].notes == [
        "the map has no place for the level's budget, which the pack keeps"
    ]


def test_a_plan_touches_nothing_until_it_is_written_and_then_leaves_backups(pack, tmp_path):
    before = files_in(tmp_path)
    plan = plan_write_back(with_edits(pack), ["b"], Job())
    assert files_in(tmp_path) == before
    assert plan.write() == [tmp_path / "b.tmj.1.bak"]
    assert files_in(tmp_path) == before | {
        "b.tmj": plan.files[0].new,
        "b.tmj.1.bak": before["b.tmj"],
    }
    assert [is_edited(it) for it in plan.applied_to(with_edits(pack)).levels] == [True, False]


@pytest.mark.parametrize(
    ("tiles", "more", "reason"),
    [
        ({(0, 3): "%"}, {}, "the game's maps have no brick to copy"),
        ({(1, 0): "."}, {}, "it is only a part of the object 'platform'"),
        ({(5, 0): "="}, {}, "the game has no platform that covers just these cells"),
        ({}, {"lifts": [Lift((3, 1), (5, 1))]}, "the game's maps have no such lift to copy"),
        (
            {},
            {"enemies": [Enemy((5, 2), (3, 2), 5)]},
            "the game's files have no way to give it that speed",
        ),
        ({}, {"starts": {"tank": (1, 2)}}, "the game has one start for all characters"),
    ],
)
def test_what_the_game_cannot_hold_is_listed_and_kept_and_the_rest_is_written(
    pack, tmp_path, tiles, more, reason
):
    plain = pack.levels[0].with_tiles({(4, 0): "#"})
    plan, after = check_round(pack, replace(plain.with_tiles(tiles), **more))
    assert [it.reason for it in plan.levels[0].unwritten] == [reason]
    assert is_edited(after.levels[0])
    assert only_level(tmp_path / "a.tmj").content_key == plain.content_key


def test_what_follows_from_an_edit_in_the_game_is_listed_too(pack):
    plan, _ = check_round(
        pack, pack.levels[0].with_tiles({(2, 3): "#", (7, 1): ".", (7, 2): ".", (6, 2): "G"})
    )
    assert [(it.cells[0], it.reason) for it in plan.levels[0].unwritten] == [
        ((6, 1), "the game's goal is larger than the one painted here"),
        ((5, 2), "the game works this out from the terrain, which has changed"),
    ]


def test_the_only_goal_is_not_taken_away_when_the_new_one_cannot_be_written(pack, tmp_path):
    plan, _ = check_round(pack, pack.levels[0].with_tiles({(7, 1): ".", (7, 2): ".", (1, 1): "G"}))
    assert "G" in "".join(only_level(tmp_path / "a.tmj").rows)
    assert plan.levels[0].unwritten


def test_a_text_grid_is_never_changed(tmp_path):
    pack = import_files(write(tmp_path / "grid.txt", "S...G\n#####\n"), legend="leapcount").pack
    plan, _ = check_round(pack, pack.levels[0].with_tiles({(2, 1): "."}))
    assert not plan.files and "export the level" in plan.levels[0].unwritten[0].reason


def test_a_grid_in_its_own_legend_does_not_stop_the_other_levels(pack, tmp_path):
    legend = {"w": "solid", ".": "empty"}
    grid = only_level(write(tmp_path / "grid.txt", ".....\nwwwww\n"), legend=legend)
    plan = plan_write_back(with_edits(replace(pack, levels=(grid, *pack.levels))), None, Job())
    assert len(plan.files) == 2 and "export the level" in plan.levels[0].unwritten[0].reason


def test_a_change_of_the_source_is_merged_first(pack, tmp_path):
    source(tmp_path / "a.tmj", "1..11111")
    _, after = write_back(pack, with_edits(pack).levels[0])
    level = only_level(tmp_path / "a.tmj")
    assert (level.tile((4, 0)), level.tile((1, 3))) == ("#", ".")
    assert after.levels[0].rows == level.rows and not is_edited(after.levels[0])


def test_a_clash_writes_nothing(pack, tmp_path):
    source(tmp_path / "b.tmj", "1..11111")
    with pytest.raises(FileError, match="level 'b' clashes with its source: 1 cell changed both"):
        write_back(with_edits(pack), pack.levels[1].with_tiles({(1, 3): "="}))
    assert len(files_in(tmp_path)) == 2


def test_two_edited_levels_of_one_map_are_refused(pack):
    level = with_edits(pack).levels[0]
    with pytest.raises(FileError, match="write them back one at a time"):
        write_back(replace(pack, levels=(level, replace(level, id="twin"))))


@pytest.mark.parametrize("trouble", ["has just changed", "read-only"])
def test_no_file_is_written_unless_all_can_be(pack, tmp_path, trouble):
    plan = plan_write_back(with_edits(pack), None, Job())
    if trouble == "read-only":
        (tmp_path / "b.tmj").chmod(0o444)
    else:
        source(tmp_path / "b.tmj", "1..11111")
    before = files_in(tmp_path)
    with pytest.raises(FileError, match=f"b.tmj.*{trouble}"):
        plan.write()
    assert files_in(tmp_path) == before


def test_a_sample_is_not_written(monkeypatch):
    monkeypatch.setattr(overwrite, "back_up", pytest.fail)
    with pytest.raises(FileError, match="import a copy of its folder"):
        path = resource("samples", "lanterns", "1-dusk.tmx")
        overwrite.patch_sources([overwrite.FilePatch(path, path.read_bytes(), b"")])


def test_a_full_disk_puts_back_what_was_written(pack, tmp_path, monkeypatch):
    def write_only_a(path, data):
        if path.name != "a.tmj":
            raise FileError("no space left")
        path.write_bytes(data)

    before = files_in(tmp_path)
    monkeypatch.setattr(overwrite, "write_atomically", write_only_a)
    with pytest.raises(FileError, match="no space left"):
        write_back(with_edits(pack))
    assert files_in(tmp_path).items() >= before.items()


def test_bytes_that_do_not_import_as_planned_are_refused(pack, monkeypatch):
    monkeypatch.setattr(planning, "patched", lambda old, _: json.dumps(json.loads(old)).encode())
    with pytest.raises(FileError, match="would not import as it should"):
        plan_write_back(with_edits(pack), None, Job())


def test_random_edits_of_small_maps(tmp_path):
    _random_round(writable_copy(CASES, tmp_path))


@pytest.mark.slow
def test_random_edits_of_real_maps(shared_levels, tmp_path):
    """Larger files are left to the whole campaign."""
    _random_round(writable_copy(shared_levels, tmp_path), largest=3_000)


def _random_round(folder, largest=1 << 30):
    written = 0
    for path, pack in sources_in(folder, largest):
        chance = random.Random(path.name)
        plan, _ = check_round(pack, randomly_edited(chance.choice(pack.levels), chance))
        written += len(plan.files)
    assert written > 5
