import json
from dataclasses import replace

import pytest

from solver_core.formats.pack import load_pack, save_pack
from solver_core.model import RUNNER, Rect
from tests.solver_core.design.generate.checks import difficulties
from tests.solver_core.design.tune.levels import DRAWN, PACK


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.leap"


@pytest.fixture
def drawn(tmp_path):
    save_pack(PACK, tmp_path / "drawn.leap")
    return tmp_path / "drawn.leap"


@pytest.fixture
def runner_only(tmp_path):
    path = tmp_path / "runner.leap"
    runner = {"id": "runner", "speed": 12, "jump_distance": 9, "stomp": True}
    document = {"format": "leapcount-pack", "version": 1, "characters": [runner], "levels": []}
    path.write_text(json.dumps(document))
    return path


def test_generate_follows_the_curve_and_passes_check(leapcount, out, runner_only):
    options = "--levels", 3, "--size", "40x12", "--seed", 4, "--targets", "0.1,0.5", "--slip", 0.3
    options += "--evaluations", 30
    report = leapcount("generate", "-o", out, *options, "--characters", runner_only, "--json").json
    pack = load_pack(out)
    assert {(level.width, level.height) for level in pack.levels} == {(40, 12)}
    assert pack.target.targets(3) == pytest.approx([0.1, 0.3, 0.5])
    measured = [difficulties(level, (RUNNER,), 0.3)[0] for level in pack.levels]
    assert measured == pytest.approx([0.1, 0.3, 0.5], abs=0.03)
    assert [level["difficulty"] for level in report["levels"]] == pytest.approx(measured)
    assert [level["brings_in"] for level in report["levels"]][:2] == [["spikes"], ["enemies"]]
    assert list(report["aims"]) == ["target", "balance", "teaching", "variety"]
    for level in report["levels"]:
        assert sum(level["losses"].values()) == pytest.approx(level["difficulty"])
    assert leapcount("check", out).status == 0


def test_a_missed_aim_is_said_but_only_a_missed_target_fails(leapcount, out):
    options = "--levels", 3, "--size", "24x8", "--tiles", "gaps", "--enemies", "none"
    options += "--targets", 0.2, "--tolerance", 0.15, "--max-gap", 0.01, "--evaluations", 6
    outcome = leapcount("generate", "-o", out, *options, "--no-teach")
    assert outcome.status == 0
    assert "Balance missed: the characters are over 1 point apart in 3 levels" in outcome.out
    assert "Variety missed: levels by main risk: pits 3 (at most 1 each)." in outcome.out
    assert "Teaching" not in outcome.out


def test_the_same_seed_writes_the_same_bytes_with_any_workers(leapcount, tmp_path):
    for count in (1, 3):
        options = "--levels", 2, "--size", "30x10", "--evaluations", 3, "--workers", count
        leapcount("generate", "-o", tmp_path / f"{count}.leap", *options)
    assert (tmp_path / "1.leap").read_bytes() == (tmp_path / "3.leap").read_bytes()


def test_a_missed_target_exits_1_with_the_pack_written(leapcount, out):
    options = "--targets", 0.9, "--size", "20x8", "--tiles", "coins", "--enemies", "none"
    outcome = leapcount("generate", "-o", out, *options, "--evaluations", 4)
    assert outcome.status == 1
    assert "missed: too easy" in outcome.out
    assert set("".join(load_pack(out).levels[0].rows)) <= set(".#Go")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--size", "60"), "such as 60x14"),
        (("--size", "2x2"), "the least is 4×3"),
        (("--size", "3000x14"), "limit"),
        (("--levels", 0), "--levels"),
        (("--levels", 1001), "--levels"),
        (("--targets", "0.1,nan"), "'nan' is not a number from 0 to 1"),
        (("--targets", ""), "--targets"),
        (("--levels", 1, "--targets", "0.1,0.2"), "too many"),
        (("--offset", "tank"), "such as tank=-0.2"),
        (("--offset", "mario=0.1"), "no character 'mario'"),
        (("--offset", "tank=nan"), "from -1 to 1"),
        (("--tiles", "lava"), "'lava' is not one of"),
        (("--max-gap", 2), "--max-gap"),
        (("--choke-weight", 3), "from -1 to 1"),
        (("--characters", "absent.leap"), "absent.leap"),
    ],
)
def test_generate_refuses_bad_input(leapcount, out, options, words):
    assert words in leapcount("generate", "-o", out, *options).refusal
    assert not out.exists()


def test_an_unwritable_output_is_refused_before_the_run(leapcount, drawn, tmp_path):
    for command in (["generate"], ["tune", drawn, "--level", "drawn", "--target", 0.1]):
        refusal = leapcount(*command, "-o", tmp_path / "absent" / "out.leap").refusal
        assert refusal.endswith("its folder does not exist")


def test_generate_does_not_overwrite_the_pack_given_as_characters(leapcount, drawn):
    refusal = leapcount("generate", "--characters", drawn, "-o", drawn).refusal
    assert "its levels would be lost" in refusal
    assert load_pack(drawn) == PACK


def test_tune_moves_the_level_and_nothing_else(leapcount, drawn, out):
    report = leapcount("tune", drawn, "--level", "drawn", "--target", 0.1, "-o", out, "--json").json
    pack = load_pack(out)
    assert sum(difficulties(pack.levels[0], pack.characters)) / 2 == pytest.approx(0.1, abs=0.03)
    assert report["after"]["difficulty"] == pytest.approx(0.1, abs=0.03)
    assert 1 <= len(report["changes"]) <= 4
    assert pack.with_level(DRAWN) == PACK == load_pack(drawn)


def test_tune_reports_a_miss_and_writes_its_best(leapcount, drawn, out):
    options = "--level", "drawn", "--target", 0.5, "--slip", 0
    outcome = leapcount("tune", drawn, *options, "-o", out)
    assert outcome.status == 1
    assert "Missed" in outcome.out
    assert load_pack(out) == PACK


def test_tune_says_when_it_misses_an_aim(leapcount, drawn, out):
    save_pack(PACK.with_level(replace(DRAWN, locks=(Rect(0, 0, 28, 9),))), drawn)
    outcome = leapcount("tune", drawn, "--level", "drawn", "--aim", "Easier", "-o", out)
    assert outcome.status == 1
    assert "\nMissed: the target is" in outcome.out
    assert "Locked regions" in " ".join(outcome.out.split())


@pytest.mark.parametrize("options", [(), ("--aim", "even", "--target", 0)])
def test_tune_takes_a_target_or_an_aim(leapcount, drawn, out, options):
    assert "either" in leapcount("tune", drawn, "--level", "drawn", *options, "-o", out).refusal


def test_tune_refuses_an_unknown_level(leapcount, drawn, out):
    refusal = leapcount("tune", drawn, "--level", "x", "--target", 0.2, "-o", out).refusal
    assert "no level 'x'" in refusal
