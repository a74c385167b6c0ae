import json

import pytest

from solver_core.formats.pack import load_pack
from tests.solver_core.formats.projects import entity
from tests.solver_core.formats.worlds.worlds import EAST, WEST, ldtk_world, room

CUT_OFF = "cannot enter Vault."


@pytest.fixture
def game(tmp_path):
    def write(*in_east):
        return ldtk_world(
            tmp_path,
            room("West", 1, (0, 0), WEST, entity("Player", 1, 1)),
            room("East", 2, (4, 0), EAST, *in_east),
            room("Vault", 3, (0, 3), WEST),
        )

    return write


def test_import_joins_the_rooms_into_a_linked_level(leapcount, game, tmp_path):
    assert leapcount("import", game(), "--world", "-o", tmp_path / "a.leap").status == 0
    [level] = load_pack(tmp_path / "a.leap").levels
    assert [it.name for it in level.rooms] == ["West", "East", "Vault"]
    assert leapcount("check", tmp_path / "a.leap").status == 1
    game(entity("Exit", 1, 1))
    assert leapcount("check", tmp_path / "a.leap").status == 0
    assert "no effect" in leapcount("check", tmp_path / "a.leap", "--world").err


def test_check_names_cut_off_rooms_but_fails_on_them_only_if_asked(leapcount, game):
    problems = json.loads(leapcount("check", game(), "--world", "--json").out)["problems"]
    assert [it["kind"] for it in problems] == ["incomplete", "room"]
    path = game(entity("Exit", 1, 1))
    passed = leapcount("check", path, "--world")
    assert (passed.status, CUT_OFF in passed.err) == (0, True)
    failed = leapcount("check", path, "--world", "--no-cut-off-rooms")
    assert (failed.status, CUT_OFF in failed.out) == (1, True)
