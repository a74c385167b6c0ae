import re
from collections import defaultdict

from tests.conftest import ROOT


def test_no_two_classes_share_a_name():
    places = defaultdict(list)
    for package in ("editor", "solver_core"):
        for path in (ROOT / package).rglob("*.py"):
            for name in re.findall(r"(?m)^ *class _*(\w+)[(:\[]", path.read_text("utf-8")):
                places[name].append(path.relative_to(ROOT).as_posix())
    assert "Level" in places
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}
