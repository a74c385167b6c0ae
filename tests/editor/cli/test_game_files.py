"""Commands on a game's own files, with its own characters and mapping."""

import json
import shlex
from pathlib import Path

import pytest

from solver_core import load_pack, save_pack

OWN = "--characters hero.leap --mapping map.json"
MAP = {"type": "map", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": []}


@pytest.fixture
def run(leapcount, tmp_path, monkeypatch):
    """In a game whose wall of 6 only its hero gets onto, and whose goal is a coin."""
    monkeypatch.chdir(tmp_path)
    Path("maps").mkdir()
    Path("maps/cave.txt").write_text("\n".join(["...o", *["...#"] * 5, "S..#", "####"]))
    Path("map.json").write_text('{"letters": {"leapcount/o": "goal"}}')

    def run(line):
        return leapcount(*shlex.split(line))

    assert run("fit --tile 16 --run 80 --ledge 6 --gap 4 -o hero.leap").status == 0
    return run


def problems(outcome):
    assert outcome.status == 1
    return json.loads(outcome.out)["problems"]


def test_the_check_needs_both_the_hero_and_the_mapping(run):
    assert run(f"check maps {OWN}").status == 0
    assert run("check maps --characters hero.leap").status == 1
    assert run("check maps --mapping map.json").status == 1


@pytest.mark.parametrize(
    "command",
    [
        "analyze maps --quick --character hero",
        "verify maps --character hero",
        "export maps --to csv --quick --character hero -o out.csv",
        "render maps --level cave --character hero -o out.png",
        "import maps -o out.leap",
    ],
    ids=lambda command: command.split()[0],
)
def test_every_command_takes_them_and_warns_of_a_name_that_matches_nothing(run, command):
    Path("map.json").write_text('{"layers": {"Grund": "solid"}}')
    outcome = run(f"{command} {OWN}")
    assert (outcome.status, "'Grund'] matches nothing" in outcome.err) == (0, True)


def test_an_import_keeps_them(run):
    run(f"import maps -o game.leap {OWN}")
    assert load_pack("game.leap").characters == load_pack("hero.leap").characters
    assert run("check game.leap").status == 0


def test_they_replace_those_of_a_pack(run):
    run("import maps -o game.leap")
    assert run(f"check game.leap {OWN}").status == 0
    Path("map.json").write_text('{"layers": {"Grund": "solid"}}')
    assert "'Grund'] matches nothing" in run(f"check game.leap {OWN}").err
    assert "reads no maps" in run(f"check game.leap {OWN} --as-saved").refusal
    assert "no linked levels" in run(f"check hero.leap {OWN}").refusal


def test_the_mapping_is_never_written_over(run):
    assert "this is the mapping" in run(f"export maps {OWN} --to csv -o map.json --force").refusal


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("iso.tmj", json.dumps(MAP | {"orientation": "isometric"})),
        ("cut.json", json.dumps(MAP)[:-3]),
        ("other.txt", "1,0,0,2\n3,3,3,3"),
        ("gone.tmx", None),
    ],
)
def test_a_level_file_that_is_left_out_fails_the_check(run, name, content):
    path = Path("maps", name)
    path.write_text(content) if content else path.symlink_to("nowhere")
    [problem] = problems(run(f"check maps {OWN} --json"))
    assert (problem["kind"], name in problem["text"]) == ("source", True)
    assert run(f"check maps {OWN} --level cave").status == 0
    assert run(f"analyze maps {OWN} --quick").status == 0


def test_a_link_to_maps_elsewhere_fails_the_check(run):
    Path("more").mkdir()
    Path("maps/more").symlink_to("../more")
    assert run(f"check maps {OWN}").status == 0
    Path("more/a.tmx").touch()
    assert run(f"check maps {OWN}").status == 1


def test_files_that_are_no_levels_do_not(run):
    rules = [{"type": "objectgroup", "name": name} for name in ("input_a", "output_a")]
    Path("maps/rules.tmj").write_text(json.dumps(MAP | {"layers": rules}))
    Path("maps/tsconfig.json").write_text('{"strict": true, // a comment\n}')
    Path("maps/readme.txt").write_text("These are the levels.\nHave fun with them!")
    assert run(f"check maps {OWN}").status == 0


@pytest.mark.parametrize(
    "edit",
    [
        lambda level: level.with_tiles({(2, y): "H" for y in range(7)}),
        lambda level: level.with_tiles({(1, 6): "G"}),
        lambda level: level.with_entities((), start=(3, 0)),
    ],
    ids=["tiles", "goal", "start"],
)
def test_edits_in_the_pack_do_not_hide_a_broken_map(run, edit):
    run("import maps -o game.leap --mapping map.json")
    pack = load_pack("game.leap")
    save_pack(pack.with_level(edit(pack.level("cave"))), "game.leap")
    assert run("check game.leap --as-saved").status == 0
    found = problems(run("check game.leap --json"))
    assert all(it["text"].startswith("In the game's own map") for it in found)


def test_a_goal_that_only_the_pack_has_counts_for_the_map_too(run):
    run("import maps -o game.leap --characters hero.leap")
    pack = load_pack("game.leap")
    save_pack(
        pack.with_level(pack.level("cave").with_tiles({(3, 0): "G", (0, 0): "o"})), "game.leap"
    )
    assert run("check game.leap").status == 0


def test_a_marginal_jump_is_a_warning_unless_it_is_asked_to_fail(run):
    run("fit --tile 10 --run 50 --jump-height 61 --time-to-apex 0.5 -o hero.leap")
    outcome = run(f"check maps {OWN} --json")
    [warning] = outcome.json["warnings"]
    assert ("only just wins" in warning, warning in outcome.err) == (True, True)
    [problem] = problems(run(f"check maps {OWN} --no-marginal --json"))
    assert problem["kind"] == "marginal"


def test_the_check_says_when_physics_were_edited_by_hand(run):
    pack = Path("hero.leap")
    pack.write_text(pack.read_text().replace('"run": 80', '"run": 160'))
    assert "no longer matches its physics" in run(f"check maps {OWN}").err


@pytest.mark.parametrize(
    "line", ["write-back maps/cave.txt", "repair maps --level cave --character tank -o out.leap"]
)
def test_a_command_that_needs_a_pack_says_how_to_make_one(run, line):
    assert "it is not a pack; `leapcount import` makes one" in run(line).refusal


def test_a_pack_is_checked_alone(run):
    assert run("check maps hero.leap").refusal.endswith("a pack, so it must be the only file")
