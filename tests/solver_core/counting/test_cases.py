"""The worked cases that define the rules."""

import json
from functools import cache

import pytest

from solver_core.counting import analyze_level
from solver_core.formats.pack import load_pack
from tests.conftest import ROOT

DATA = ROOT / "tests" / "data"
CASES = [
    pytest.param(name, level, id=f"{name}-{level['id']}")
    for name in ("rules", "mechanics")
    for level in json.loads((DATA / f"{name}.expected.json").read_text())["levels"]
]
load_once = cache(load_pack)


def close_to(clear):
    return pytest.approx({str(slip): chance for slip, chance in clear.items()}, rel=1e-9, abs=0)


@pytest.mark.parametrize(("name", "expected"), CASES)
def test_worked_case(name, expected):
    pack = load_once(DATA / f"{name}.leap")
    analysis = analyze_level(pack.level(expected["id"]), pack.characters, (0.1, 0.4, 1.0))

    assert analysis.moves == expected["moves"]
    assert analysis.results.keys() == expected["results"].keys()
    for id_, result in analysis.results.items():
        legs = [{"moves": leg.moves, "clear": close_to(leg.clear)} for leg in result.legs]
        assert expected["results"][id_] == {
            "status": result.status,
            **({"cause": result.cause} if result.cause else {}),
            **({"legs": legs} if legs else {}),
            "winning": str(result.winning),
            "total": str(result.total),
            "fewest_moves": result.fewest_moves,
            "clear": close_to(result.clear),
        }, id_
