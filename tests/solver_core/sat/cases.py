"""The worked cases, with the counts that the rules give for them."""

import json

from solver_core.formats.pack import load_pack
from tests.conftest import ROOT

_DATA = ROOT / "tests" / "data"
PACK = load_pack(_DATA / "rules.leap")


MECHANICS = load_pack(_DATA / "mechanics.leap")


def counts(figure, least, most, pack=PACK):
    """Each (level, character id, count) whose `figure` lies between `least` and `most`."""
    name = "mechanics" if pack is MECHANICS else "rules"
    expected = json.loads((_DATA / f"{name}.expected.json").read_text())
    return [
        (pack.level(level["id"]), character_id, int(result[figure]))
        for level in expected["levels"]
        for character_id, result in level["results"].items()
        if least <= int(result[figure]) <= most
    ]
