"""Commands judge a linked level by its source as it is now."""

import json
from pathlib import Path

import pytest

from solver_core.formats.pack import load_pack, save_pack
from tests.solver_core.formats.projects import object_layer, thing, tile_layer, tiled_map, write

OPEN, WALLED = ("....G", "#####"), ("...#G", "#####")
SKY = ("#####",)


def draw(rows, name="cave.txt"):
    Path(name).write_text("\n".join([*SKY, "S" + rows[0][1:], rows[1]]))


def paint(cell, tile):
    pack = load_pack("g.leap")
    save_pack(pack.with_level(pack.level("cave").with_tiles({cell: tile})), "g.leap")


@pytest.fixture(autouse=True)
def _a_linked_pack(leapcount, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    draw(OPEN)
    draw(OPEN, "other.txt")
    assert leapcount("import", ".", "-o", "g.leap", "--legend", "leapcount").status == 0


def problems(outcome):
    assert outcome.status == 1
    return json.loads(outcome.out)["problems"]


def test_check_fails_once_the_source_is_broken(leapcount):
    assert leapcount("check", "g.leap").status == 0
    saved = Path("g.leap").read_bytes()
    draw(WALLED)
    assert leapcount("check", "g.leap").status == 1
    assert leapcount("check", "g.leap", "--as-saved").status == 0
    assert Path("g.leap").read_bytes() == saved


@pytest.mark.parametrize(
    "command",
    [
        "analyze g.leap",
        "verify g.leap --level cave --character tank",
        "export g.leap --to text --level cave -o out.txt",
        "render g.leap --level cave -o out.png",
        "repair g.leap --level cave --character tank -o out.leap",
    ],
    ids=lambda command: command.split()[0],
)
def test_every_command_follows_the_source_unless_told_not_to(leapcount, command):
    def result(*flags):
        outcome = leapcount(*command.split(), *flags)
        assert outcome.status == 0
        return outcome.out, [path.read_bytes() for path in Path().glob("out.???")]

    before = result()
    draw(WALLED)
    assert result() != before == result("--as-saved")


def test_edits_in_the_pack_are_kept_on_top_of_the_source(leapcount):
    paint((1, 1), "o")
    draw(WALLED)
    leapcount("export", "g.leap", "--to", "text", "--level", "cave", "-o", "out.txt")
    assert Path("out.txt").read_text().split()[1] == "So.#G"


def test_a_missing_source_warns_and_the_others_are_still_read(leapcount):
    Path("cave.txt").unlink()
    outcome = leapcount("check", "g.leap")
    assert outcome.status == 0
    assert "cave.txt: the file is missing; using what the pack has saved" in outcome.err
    draw(WALLED, "other.txt")
    assert leapcount("check", "g.leap").status == 1


def test_a_damaged_source_fails_the_check(leapcount):
    Path("cave.txt").write_text("<map")
    [problem] = problems(leapcount("check", "g.leap", "--json"))
    assert (problem["kind"], problem["level"]) == ("source", "cave")
    assert leapcount("analyze", "g.leap").status == 0


@pytest.mark.parametrize(("ours", "theirs"), [("o", "#"), ("#", "o")])
def test_in_a_clash_both_versions_must_be_beatable(leapcount, ours, theirs):
    paint((3, 1), ours)
    draw((f"...{theirs}G", "#####"))
    outcome = leapcount("check", "g.leap", "--json")
    assert "level 'cave' clashes with its source" in outcome.err
    assert {it["text"].startswith("With the pack's edits") for it in problems(outcome)} == {
        ours == "#"
    }


def test_a_harmless_clash_passes_but_is_not_written_back(leapcount):
    paint((3, 1), "o")
    draw(("...+G", "#####"))
    assert leapcount("check", "g.leap").status == 0
    for command in ("repair --character tank", "tune --target 0 --tolerance 1"):
        words = *command.split(), "g.leap", "-o", "g.leap", "--level"
        refused = leapcount(*words, "cave")
        assert (refused.status, "Settle that in the editor" in refused.err) == (2, True)
        assert leapcount(*words, "other").status == 0
        assert load_pack("g.leap").level("cave").rows[1] == "...oG"


def test_check_always_warns_of_a_lock_that_was_left_open(leapcount):
    def save(**lock):
        things = object_layer("Things", thing("player", 0, 0), thing("exit", 3, 0, **lock))
        write(Path("a.tmj"), tiled_map(tile_layer("Ground", "....", "1111"), things))

    save()
    leapcount("import", "a.tmj", "-o", "before.leap")
    save(key="gold")
    leapcount("import", "a.tmj", "-o", "after.leap")
    text = "exits whose key is not in the level are always open: exit ×1"
    for given in ("a.tmj", "before.leap", "after.leap", "after.leap --as-saved"):
        outcome = leapcount("check", *given.split(), "--json")
        assert (outcome.json["warnings"], outcome.err.count(text)) == ([f"a: {text}"], 1)
    assert "see the warnings" in leapcount("check", "after.leap").out
    save()
    assert leapcount("check", "after.leap").err == ""
