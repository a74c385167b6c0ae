"""Each folder in cases/ has a small map, and an expected.json with its rows and the reason."""

import json
from pathlib import Path

import pytest

from solver_core.formats.importer import import_files

CASES = Path(__file__).with_name("cases")


@pytest.mark.parametrize("name", sorted(it.name for it in CASES.iterdir()))
def test_rows(name):
    expected = json.loads((CASES / name / "expected.json").read_text())
    levels = import_files(CASES / name / expected["input"]).pack.levels
    assert [{"rows": list(it.rows)} for it in levels] == expected["levels"], expected["why"]
