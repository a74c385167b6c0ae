from PySide6.QtWidgets import QApplication, QDockWidget

from solver_core.design.proposal import Offer
from tests.editor.gestures import keys
from tests.editor.panels import proposals_of


def test_tab_stops_only_at_what_can_be_seen(open_window):
    bench = open_window(features=["insight", "view"])
    stops = []
    for _ in range(40):
        keys("Tab")
        stops.append(QApplication.focusWidget())
    assert bench.canvas in stops
    assert "Problems" in [each.accessibleName() for each in stops]
    assert not [each for each in stops if each.visibleRegion().isEmpty()]


def test_the_tab_that_proposals_covered_comes_back(open_window, settle, qtbot):
    bench = open_window(features=["insight", "design"])
    problems = bench.window.findChild(QDockWidget, "problems")
    proposals_of(bench).search("Mend it", lambda _: Offer(note="None found."))
    settle(bench)
    assert problems.visibleRegion().isEmpty()
    proposals_of(bench).discard()
    qtbot.waitUntil(lambda: not problems.visibleRegion().isEmpty())


def test_problems_are_counted_on_their_tab_and_leave_the_curve_in_view(open_window, settle):
    bench = open_window(features=["insight", "curve"])
    curve, size = bench.window.findChild(QDockWidget, "curve"), bench.canvas.size()
    problems = bench.window.findChild(QDockWidget, "problems")
    bench.document.edit_level("Goal", lambda level: level.with_tiles({(18, 5): "."}))
    settle(bench)
    assert problems.windowTitle() == "Problems (1)"
    assert not curve.visibleRegion().isEmpty()
    bench.document.undo()
    settle(bench)
    assert problems.windowTitle() == "Problems"
    assert bench.canvas.size() == size
    keys("Shift+F12")
    settle(bench)
    assert curve.width() == size.width()
    level = bench.document.level
    assert bench.canvas.camera.work_area.contains(bench.canvas.view.box(0, level.height - 1))
    keys("Shift+F12")
    settle(bench)
    assert bench.canvas.size() == size
