"""The worked cases, with the counts that the rules give for them."""

import json

from solver_core.formats.pack import load_pack
from tests.conftest import ROOT

_DATA = ROOT / "tests" / "data"
PACK = load_pack(_DATA / "rules.leap")


def counts(figure, least, most):
    """Each (level, character id, count) whose `figure` lies between `least` and `most`."""
    expected = json.loads((_DATA / "rules.expected.json").read_text())
    return [
        (PACK.level(level["id"]), character_id, int(result[figure]))
        for level in expected["levels"]
        for character_id, result in level["results"].items()
        if least <= int(result[figure]) <= most
    ]
