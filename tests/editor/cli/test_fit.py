import json
import shlex
import shutil

import pytest

from solver_core import load_pack
from solver_core.runtime.folders import resource
from tests.solver_core.fitting.games import PIRATE

FIT = shlex.split("fit --tile 64 --run 200 --jump 900 --gravity 1300 --body 34x60")


def test_the_table_shows_each_ledge_and_what_was_rounded(leapcount):
    lines = [" ".join(line.split()) for line in leapcount(*FIT).out.splitlines()]
    assert {"rise 3 1 0", "+4 3.60 3", "+3 4.03 4 just makes 4", "0 4.85 4 just misses 5"} < {
        *lines
    }
    assert any("wall of 4 (true: 4.86, marginal)" in line for line in lines)
    assert any("3.125 tiles a second becomes 3" in line for line in lines)


def test_json_is_the_character_as_a_new_pack_holds_it(leapcount, tmp_path):
    path = tmp_path / "new.leap"
    outcome = leapcount(*FIT, "--json", "--trait", "wall-jump", "--trait", "hearts=5", "-o", path)
    assert [outcome.json] == json.loads(path.read_text())["characters"]
    assert "3.125" in outcome.err
    hero = load_pack(path).character("hero")
    assert (hero.physics, hero.wall_jump, hero.hearts) == (PIRATE, True, 5)


def test_a_pack_gains_a_character_or_has_one_refitted(leapcount, tmp_path):
    path = shutil.copy(resource("samples", "tour.leap"), tmp_path)
    before = load_pack(path)
    assert "Added 'pirate'" in leapcount(*FIT, "-o", path, "--id", "pirate").out
    assert "Updated 'tank'" in leapcount(*FIT, "-o", path, "--id", "tank").out
    after = load_pack(path)
    assert (after.levels, after.characters[1:-1]) == (before.levels, before.characters[1:])
    tank = after.character("tank")
    assert (tank.name, tank.hearts, tank.rise) == ("Tank", 3, after.character("pirate").rise)


@pytest.mark.parametrize("more", ["", "--body 30x16 --coyote 0.1 --fall-gravity 2000"])
def test_a_game_known_only_by_a_ledge_and_a_gap(leapcount, more):
    text = leapcount(*f"fit --tile 16 --run 80 --ledge 3 --gap 4 {more}".split()).out
    assert "wall of 3 (true: 3.50) and clears a level gap of 4 (true: 4.50)" in text
    assert "an estimate" in text


def test_a_gap_narrower_than_the_body_is_refused(leapcount):
    words = shlex.split("fit --tile 16 --run 80 --ledge 3 --gap 1 --body 32x16")
    assert "too narrow" in leapcount(*words).refusal


def test_another_file_is_not_overwritten(leapcount, tmp_path):
    path = tmp_path / "notes.md"
    path.write_text("mine")
    assert "--force" in leapcount(*FIT, "-o", path).refusal
    assert path.read_text() == "mine"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--fall-gravity 0", "--fall-gravity is 0; it must be above 0"),
        ("--coyote nan", "--coyote is nan"),
        ("--jump-height 90", "given: --jump, --gravity, --jump-height"),
        ("--ledge 3 --gap 4", "in place of --jump"),
        ("--body 34", "'34' is not a size in pixels"),
        ("--body 300x60", "the width of --body is 4.6875 tiles, over the limit of 4"),
        ("--trait hearts=2.5", "hearts is '2.5'; it must be a whole number from 1 to 5"),
        ("--trait speed=9", "speed comes from the physics"),
        ("--trait fly", "there is no trait 'fly'"),
        ("--trait stomp=2", "true or false"),
        ("--air-jump 500 --trait air_jumps=0", "contradicts"),
    ],
)
def test_bad_input_is_named(leapcount, words, message):
    assert message in leapcount(*FIT, *words.split()).refusal
