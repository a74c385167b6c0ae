"""The worked cases that define the rules."""

import json

import pytest

from solver_core.counting import analyze_level
from solver_core.formats.pack import load_pack
from tests.conftest import ROOT

DATA = ROOT / "tests" / "data"
EXPECTED = json.loads((DATA / "rules.expected.json").read_text())["levels"]


@pytest.fixture(scope="module")
def pack():
    return load_pack(DATA / "rules.leap")


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda level: level["id"])
def test_worked_case(pack, expected):
    analysis = analyze_level(pack.level(expected["id"]), pack.characters, (0.1, 0.4, 1.0))

    assert analysis.moves == expected["moves"]
    found = {
        id_: {
            "status": result.status,
            **({"cause": result.cause} if result.cause else {}),
            "winning": str(result.winning),
            "total": str(result.total),
            "fewest_moves": result.fewest_moves,
            "clear": pytest.approx({str(s): c for s, c in result.clear.items()}, rel=1e-9, abs=0),
        }
        for id_, result in analysis.results.items()
    }
    assert found == expected["results"]
