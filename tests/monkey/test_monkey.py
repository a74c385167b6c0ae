import pytest

from tests.editor import gestures
from tests.editor.conftest import _collect_on_this_thread, open_window, settle  # noqa: F401
from tests.monkey.checks import Expected, still_growing
from tests.monkey.launching import Application
from tests.monkey.scenarios import QUICK


@pytest.mark.slow
def test_a_short_run_breaks_nothing():
    with Application("run", "1", "40") as application:
        reports = list(application.reports())
        assert not (fault := application.fault()), fault
        assert not application.survivors(30)
    (tally,) = (report["tally"] for report in reports if "tally" in report)
    assert {*QUICK, "audit"} <= set(tally)


def test_it_sees_figures_that_missed_an_edit(open_window, settle, qtbot, monkeypatch):  # noqa: F811
    workbench = open_window()
    settle(workbench)
    expected = Expected(workbench)
    qtbot.waitUntil(lambda: not expected.differences(), timeout=60_000)

    monkeypatch.setattr(workbench.figures.solver, "update", lambda *_, **__: None)
    gestures.drag(workbench, (9, 5), (9, 0))
    settle(workbench)
    found = "\n".join(Expected(workbench).differences())
    assert "tank's card shows" in found
    assert "tank's curve at level 1 shows" in found


def test_it_tells_a_leak_from_a_cache():
    footprints = [
        {
            "leak": 800 + 20 * n,
            "late leak": 430 + 60 * max(n - 13, 0),
            "cache": min(300 + 50 * n, 500),
            "blip": 400 + 100 * (n == 14),
        }
        for n in range(16)
    ]
    assert still_growing(footprints) == ["leak", "late leak"]
