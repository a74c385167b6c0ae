"""Runs the snippets of docs/games.md, and the loader of docs/pack-format.md."""

import json
import re
import shlex
from dataclasses import fields, replace
from pathlib import Path

import pytest

from editor.cli.main import main
from solver_core.formats.pack import load_pack
from solver_core.model import ENTITY_KINDS
from solver_core.runtime.folders import resource
from tests.conftest import ROOT
from tests.solver_core.formats.projects import box, object_layer, tile_layer, tiled_map, write


def snippets(language, page="games"):
    text = (ROOT / f"docs/{page}.md").read_text(encoding="utf-8")
    return re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize(
    "path",
    [
        resource("samples", "tour.leap"),
        ROOT / "tests/data/rules.leap",
        ROOT / "tests/solver_core/formats/pack/versions/1.leap",
        ROOT / "tests/solver_core/formats/pack/versions/2.leap",
    ],
    ids=lambda path: path.name,
)
def test_the_game_sees_what_leapcount_sees(path):
    game, pack = {}, load_pack(path)
    exec(snippets("python", "pack-format")[0], game)
    for character in pack.characters:
        meant = [level for level in pack.levels if level.is_meant_for(character.id)]
        for seen, level in zip(game["load_levels"](path, character.id), meant, strict=True):
            assert seen["name"] == level.label
            assert (seen["start"] and tuple(seen["start"])) == level.start_of(character.id)
            blank = replace(level, rows=("." * level.width,) * level.height)
            assert blank.with_tiles(seen["tiles"]) == level
            for kind in ENTITY_KINDS:
                keys = [it.name for it in fields(kind) if it.name != "extra"]
                known = [[getattr(it, key) for key in keys] for it in level.entities_of(kind)]
                loaded = [[it[key] for key in keys] for it in seen[kind.KEY]]
                assert loaded == json.loads(json.dumps(known))


def test_the_steps_lead_from_maps_to_a_gate(tmp_path, monkeypatch, capsys):
    def draw(*ground):
        clouds = tile_layer("Clouds", "......", "......", "..1...", *["......"] * 3)
        props = object_layer("Props", box(0, 4, name="chest"), box(2, 4, name="mushroom"))
        write(Path("maps/cave.tmj"), tiled_map(tile_layer("Ground", *ground), clouds, props))

    monkeypatch.chdir(tmp_path)
    draw(*["......"] * 5, "111111")
    Path("mapping.json").write_text(snippets("json")[0])
    steps = [shlex.split(line)[1:] for line in snippets("sh")]
    assert [main(step) for step in steps] == [0] * 5
    assert "matches nothing" not in capsys.readouterr().err
    gate = shlex.split(snippets("yaml")[0].splitlines()[-1])[3:]
    assert gate in steps
    draw(*["....1."] * 5, "111111")
    assert main(gate) == 1
