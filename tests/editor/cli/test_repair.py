import json
from dataclasses import replace

import pytest

from solver_core.formats.pack import load_pack, save_pack
from solver_core.model import Pack, Rect
from tests.solver_core.design.repair.test_beatable import WALL
from tests.solver_core.design.repair.worlds import all_win


@pytest.fixture
def pack(tmp_path):
    locked = replace(WALL, id="locked", locks=(Rect(0, 0, 10, 5),))
    save_pack(Pack(levels=(WALL, locked), extra={"studio": 1}), tmp_path / "in.leap")
    return tmp_path / "in.leap"


@pytest.fixture
def repair(leapcount, pack):
    def run(level, character, *more):
        who = "--level", level, "--character", character
        return leapcount("repair", pack, *who, "-o", pack.with_name("out.leap"), *more)

    return run


def test_it_changes_one_line_of_the_pack(repair, pack):
    outcome, output = repair("drawn", "tank"), pack.with_name("out.leap")
    assert outcome.status == 0
    assert outcome.out.startswith("1 change. Proved smallest within the whole level.\n")
    lines = zip(pack.read_text().splitlines(), output.read_text().splitlines(), strict=True)
    assert sum(old != new for old, new in lines) == 1
    written = load_pack(output)
    assert all_win(written.levels[0], written.characters, ["tank", "runner", "agile"])


def test_json_describes_the_change_that_was_written(repair, pack):
    document = repair("drawn", "tank", "--json").json
    [change] = document["changes"]
    expected = WALL.with_tiles({tuple(change["at"]): change["to"]})
    assert load_pack(pack.with_name("out.leap")).levels[0].rows == expected.rows
    assert (document["outcome"], document["proved_smallest"]) == ("repaired", True)
    assert document["window"] == [{"x": 0, "y": 0, "width": 10, "height": 5}]
    assert document["after"]["results"]["tank"]["status"] == "ok"


def test_a_beatable_level_is_written_as_it_is(repair, pack):
    assert repair("drawn", "runner").status == 0
    assert pack.with_name("out.leap").read_bytes() == pack.read_bytes()


def test_none_found_gives_status_1_and_writes_nothing(repair, pack):
    outcome = repair("locked", "tank", "--json")
    document = json.loads(outcome.out)
    assert (outcome.status, document["outcome"]) == (1, "none_found")
    assert document["proved_impossible"]
    assert not pack.with_name("out.leap").exists()


def test_a_missing_folder_is_refused_before_the_search(repair, pack):
    refusal = repair("locked", "tank", "-o", pack.parent / "absent" / "out.leap").refusal
    assert refusal.endswith("its folder does not exist")


@pytest.mark.parametrize(("level", "character"), [("nobody", "tank"), ("drawn", "nobody")])
def test_an_unknown_id_is_refused(repair, level, character):
    assert "'nobody'" in repair(level, character).refusal


@pytest.mark.parametrize(
    "draft", [replace(WALL, start=None), replace(WALL, rows=(".",), start=(0, 0))]
)
@pytest.mark.parametrize("command", ["repair --character tank", "tune --target 0.5"])
def test_a_draft_is_bad_input(leapcount, pack, command, draft):
    save_pack(Pack(levels=(draft,)), pack)
    assert "has no" in leapcount(*command.split(), pack, "--level", "drawn", "-o", pack).refusal
