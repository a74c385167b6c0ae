import json
from dataclasses import replace

import pytest

from solver_core.formats.pack import load_pack, save_pack
from solver_core.model import Pack, Skill
from tests.editor.samples import pit

PACK = Pack(levels=(pit("a", 2), pit("b", 3), pit("c", 9)))


@pytest.fixture
def files(tmp_path):
    save_pack(PACK, tmp_path / "game.leap")
    rows = "a,tank,yes\n" * 9 + "b,Tank,no,5,1\nb,tank,yes\n" * 3 + "c,tank,yes\n"
    (tmp_path / "plays.csv").write_text(f"level,character,won,x,y\n{rows}")
    return tmp_path / "game.leap", tmp_path / "plays.csv"


def test_the_fit_is_printed_and_added_to_the_pack(leapcount, files):
    status, out, err = leapcount("calibrate", *files, "-o", files[0], "--json")
    found = json.loads(out)
    assert (status, found["attempts"], found["hold_out"]) == (0, 15, None)
    assert found["interval"][0] < found["slip"] < found["interval"][1]
    assert [each["seen"] for each in found["levels"]] == [1, 0.5, 1]
    assert found["deaths"] == [{"level": "b", "character": "tank", "at": [5, 1], "count": 3}]
    assert "counted as unbeatable" in err
    skills = (*PACK.skills, Skill("players", found["slip"]))
    assert load_pack(files[0]) == replace(PACK, skills=skills)
    assert f"Estimated slip {found['slip']:.3f}" in leapcount("calibrate", *files).out


def test_the_attempts_are_never_overwritten(leapcount, files):
    status, _, err = leapcount("calibrate", *files, "-o", files[1], "--force")
    assert (status, "this file has the attempts" in err) == (2, True)


def test_render_lays_the_deaths_over_the_danger(leapcount, files, tmp_path, qapp):
    picture = tmp_path / "b.png"
    out = leapcount("render", files[0], "--level", "b", "-o", picture, "--deaths", files[1]).out
    assert "Danger: Tank" in out
    assert "3 recorded deaths" in out
