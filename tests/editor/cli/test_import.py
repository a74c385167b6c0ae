import json

import pytest

from editor.cli.main import main
from solver_core.formats.pack import load_pack
from solver_core.model import STARTER_CHARACTERS
from tests.solver_core.formats.projects import tile_layer, tiled_map, write


@pytest.fixture(autouse=True)
def _in_a_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "maps/cave.tmj", tiled_map(tile_layer("Ground", "..", "11")))
    write(tmp_path / "maps/tower.txt", "-T-\n###")
    (tmp_path / "out").mkdir()


def test_it_writes_a_linked_pack_and_warns_on_standard_error(tmp_path, capsys):
    write(tmp_path / "m.json", {"layers": {"Ground": "brick"}})
    flags = ["--legend", "kid-icarus", "--mapping", "m.json", "--json"]
    assert main(["import", "maps/tower.txt", "maps/cave.tmj", "-o", "out/p.leap", *flags]) == 0
    printed = capsys.readouterr()
    assert [level["lacks"] for level in json.loads(printed.out)["levels"]] == [
        ["start", "goal"],
        [],
    ]
    assert "warning: cave.tmj: it has no start and no goal, so it is a draft" in printed.err
    pack = load_pack("out/p.leap")
    assert (pack.characters, pack.levels[0].rows) == (STARTER_CHARACTERS, ("..", "%%"))
    assert pack.mapping == {"layers": {"Ground": "brick"}}
    assert '"../maps/cave.tmj"' in (tmp_path / "out/p.leap").read_text()


def test_it_lists_the_names_that_a_mapping_uses(capsys):
    assert main(["import", "maps/cave.tmj", "-o", "p.leap", "--meanings"]) == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["layers", "Ground", "2", "solid"] in lines


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("maps/tower.txt -o p.leap", "mario and kid-icarus; choose one with --legend"),
        ("gone.tmx -o p.leap", "gone.tmx: cannot read"),
        ("out -o p.leap", "the folder holds no"),
        ("maps/cave.tmj -o p.leap --mapping gone.json", "gone.json: cannot read"),
        ("maps/cave.tmj -o maps/cave.tmj", "it is being imported"),
    ],
)
def test_bad_input_is_one_line_and_writes_nothing(tmp_path, capsys, words, cause):
    before = (tmp_path / "maps/cave.tmj").read_bytes()
    assert main(["import", *words.split()]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
    assert not (tmp_path / "p.leap").exists()
    assert (tmp_path / "maps/cave.tmj").read_bytes() == before


def test_wildcards_are_expanded_as_a_windows_shell_does_not(tmp_path, leapcount):
    for name in ("b [2].tmj", "a [2].tmj"):
        (tmp_path / "maps" / name).write_bytes((tmp_path / "maps/cave.tmj").read_bytes())
    levels = leapcount("import", "maps/? [2].tmj", "-o", "p.leap", "--json").json["levels"]
    assert [level["name"] for level in levels] == ["a [2]", "b [2]"]
    assert len(leapcount("analyze", "maps/*.tmj", "--json").json["levels"]) == 3
    assert "*.tmx: cannot read" in leapcount("import", "*.tmx", "-o", "p.leap").refusal
