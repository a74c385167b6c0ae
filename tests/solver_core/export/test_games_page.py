"""Runs the snippets of docs/games.md."""

import re
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

from editor.cli.main import main
from solver_core.formats.pack import load_pack, save_pack
from solver_core.runtime.folders import resource
from tests.conftest import ROOT

PAGE = (ROOT / "docs/games.md").read_text(encoding="utf-8")


def snippets(language):
    return re.findall(f"```{language}\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize(
    "path",
    [
        resource("samples", "corridor.leap"),
        ROOT / "tests/data/rules.leap",
        ROOT / "tests/solver_core/formats/pack/versions/1.leap",
    ],
    ids=lambda path: path.name,
)
def test_the_game_sees_what_leapcount_sees(path):
    game, pack = {}, load_pack(path)
    exec(snippets("python")[0], game)
    for character in pack.characters:
        meant = [level for level in pack.levels if level.is_meant_for(character.id)]
        for seen, level in zip(game["load_levels"](path, character.id), meant, strict=True):
            assert seen["name"] == level.label
            assert (seen["start"] and tuple(seen["start"])) == level.start_of(character.id)
            blank = replace(level, rows=("." * level.width,) * level.height)
            assert blank.with_tiles(seen["tiles"]) == level
            assert [(e["to"], e["speed"], e["spiky"]) for e in seen["enemies"]] == [
                (list(e.to), e.speed, e.spiky) for e in level.enemies
            ]


def test_the_ci_steps(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    check, report = (shlex.split(line)[1:] for line in snippets("sh"))
    assert main(check) == 2
    pack = load_pack(resource("samples", "corridor.leap"))
    save_pack(pack, "game.leap")
    assert (main(check), main(report), Path("report.html").exists()) == (0, 0, True)
    save_pack(pack.with_level(pack.levels[0].with_tiles({(1, 1): "#"})), "game.leap")
    assert main(check) == 1
