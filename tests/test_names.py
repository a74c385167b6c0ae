import ast
from collections import defaultdict

from tests.conftest import ROOT


def test_no_two_classes_share_a_name():
    places = defaultdict(list)
    for package in ("editor", "solver_core"):
        for path in (ROOT / package).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.ClassDef):
                    places[node.name.lstrip("_")].append(path.relative_to(ROOT).as_posix())
    assert "Level" in places
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}
