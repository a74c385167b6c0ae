import json
from dataclasses import replace

import pytest

from solver_core.formats.pack import save_pack
from solver_core.model import (
    RUNNER,
    TANK,
    AcceptedProblem,
    Checkpoint,
    Level,
    Mark,
    MarkRule,
    Pack,
    Portal,
    Rect,
    TargetCurve,
)
from tests.solver_core.analysis.brute_force import level_of

FLAT = level_of("S....G", "######")
WIDE = level_of("S..........G", "###......###")
PITS = level_of("S..............G", "#....#....#....#")
FURTHER = {
    "--no-traps": ("trap", [level_of("S....G", *["##..##"] * 5, "######")], {"gap_limit": 1}),
    "--no-unreachable": ("unreachable", [level_of("S.G", "###", ".o.")], {}),
    "--no-stray-checkpoints": (
        "checkpoint",
        [level_of("." * 10 + "S.G", "#" * 13, checkpoints=[Checkpoint((0, 0))])],
        {},
    ),
    "--no-blocked-portals": ("portal", [replace(FLAT, portals=[Portal((1, 0), (1, 1))])], {}),
    "--no-skipped-keys": ("skipped_key", [level_of("a.S.G", "#####")], {}),
    "--no-gaps": ("gap", [PITS], {"gap_limit": 0.05}),
    "--no-spikes": ("spike", [FLAT, PITS, FLAT], {"gap_limit": 1}),
    "--no-off-target": ("off_target", [FLAT], {"target": TargetCurve(((0, 0.5),))}),
}


@pytest.fixture
def pack_of(tmp_path):
    def save(levels, **settings):
        levels = tuple(replace(level, id=f"level-{n}") for n, level in enumerate(levels))
        save_pack(Pack(levels=levels, characters=(TANK, RUNNER), **settings), tmp_path / "a.leap")
        return tmp_path / "a.leap"

    return save


def test_an_unbeatable_level_fails_unless_it_is_meant_for_others(leapcount, pack_of):
    status, out, _ = leapcount("check", pack_of([FLAT, WIDE]))
    assert status == 1
    assert "level-1  unbeatable  Tank can't get past column 2: gap of 6; Tank clears 4." in out
    assert leapcount("check", pack_of([replace(WIDE, characters=("runner",))])).status == 0


def test_a_draft_fails(leapcount, pack_of):
    assert leapcount("check", pack_of([replace(FLAT, start=None)])).status == 1


def test_json_gives_the_place(leapcount, pack_of):
    document = json.loads(leapcount("check", pack_of([WIDE]), "--json").out)
    assert document["ok"] is False
    assert document["checked"] == ["incomplete", "unbeatable", "too_large"]
    [problem] = document["problems"]
    assert (problem["level"], problem["characters"]) == ("level-0", ["tank"])
    assert problem["place"] == {"x": 2, "y": 0, "width": 1, "height": 1}


@pytest.mark.parametrize("flag", FURTHER)
def test_a_further_problem_fails_only_when_selected(leapcount, pack_of, flag):
    kind, levels, settings = FURTHER[flag]
    path = pack_of(levels, **settings)
    others = FURTHER.keys() - {flag, "--no-off-target"}
    assert leapcount("check", path, *others, "--json").json["ok"] is True
    for selecting in (flag,) if kind == "skipped_key" else (flag, "--strict"):
        status, out, _ = leapcount("check", path, selecting, "--json")
        assert (status, {each["kind"] for each in json.loads(out)["problems"]}) == (1, {kind})


def test_a_pack_with_a_spare_key_passes_strict_as_in_the_first_release(leapcount, pack_of):
    assert leapcount("check", pack_of([level_of("a.S.G", "#####")]), "--strict").status == 0


def test_the_slip_decides_the_figures(leapcount, pack_of):
    assert leapcount("check", pack_of([PITS], gap_limit=0.05), "--no-gaps", "--slip", 0).status == 0


def test_a_check_against_no_target_is_refused_rather_than_passed(leapcount, pack_of):
    assert "has no target curve" in leapcount("check", pack_of([FLAT]), "--no-off-target").refusal


def test_a_text_grid_is_checked_directly(leapcount, tmp_path):
    (tmp_path / "grid.txt").write_text("S..........G\n###......###\n")
    assert leapcount("check", tmp_path / "grid.txt").status == 1


def test_a_level_is_left_at_the_first_character_that_it_is_too_large_for(
    leapcount, tmp_path, monkeypatch
):
    monkeypatch.setattr("solver_core.counting.explore.MAX_STATES", 20)
    level = Level("big", ("." * 30,) * 4 + ("." * 29 + "G", "#" * 30), start=(0, 4))
    save_pack(Pack(levels=(level,)), tmp_path / "a.leap")
    [problem] = json.loads(leapcount("check", tmp_path / "a.leap", "--json").out)["problems"]
    assert (problem["kind"], problem["characters"]) == ("too_large", ["tank"])
    assert problem["text"].startswith("Tank: ")
    assert problem["text"].endswith("The level was not checked any further.")


def test_marks_are_enforced_and_a_skipped_key_only_warns(leapcount, pack_of):
    level = level_of("a.S.G", "#####")
    status, _, err = leapcount("check", pack_of([level]))
    assert (status, err.partition(":")[0]) == (0, "warning")
    assert "Tank and Runner skip key A" in err

    level = replace(level, marks=(Mark(MarkRule.REQUIRED, Rect(0, 0, 1, 1)),))
    status, out, _ = leapcount("check", pack_of([level]), "--json")
    [problem] = json.loads(out)["problems"]
    assert (status, problem["kind"], problem["route"]) == (1, "required", [[2, 0], [3, 0], [4, 0]])

    level = replace(level, accepted=(AcceptedProblem("required", problem["text"], "Later"),))
    [accepted] = leapcount("check", pack_of([level]), "--json").json["accepted"]
    assert accepted == problem | {"reason": "Later"}
    assert leapcount("check", pack_of([level.with_tiles({(0, 0): "b"})])).status == 1
