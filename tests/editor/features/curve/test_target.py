from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from editor.features.curve.target_dialog import TargetDialog
from editor.features.curve.target_handles import TargetHandles
from solver_core.model import TargetCurve
from tests.editor.panels import curve_of
from tests.solver_core.design.tune.levels import DRAWN, PACK

LEFT = Qt.MouseButton.LeftButton
EASY = replace(DRAWN.with_tiles({(x, 7): "#" for x in range(40)}), id="easy", enemies=())
MIDDLING = replace(DRAWN, id="middling", enemies=())
CURVE = TargetCurve(((0, 0.1), (0.5, 0.5), (1, 0.9)))
THREE = replace(PACK, levels=(DRAWN, EASY, MIDDLING), target=CURVE)


@pytest.fixture
def workbench(open_window, settle):
    workbench = open_window(THREE, features=["curve"])
    settle(workbench)
    return workbench


def pixel(workbench, point):
    plot = curve_of(workbench).plot
    [handles] = [item for item in plot.scene().items() if isinstance(item, TargetHandles)]
    return plot.mapFromScene(handles.scene_position(point))


def drag(workbench, start, end):
    viewport = curve_of(workbench).plot.viewport()
    start, end = pixel(workbench, start), pixel(workbench, end)
    QTest.mouseMove(viewport, start)
    QTest.mousePress(viewport, LEFT, pos=start)
    for place in (start + QPoint(0, 9), (start + end) / 2, end):
        QTest.mouseMove(viewport, place)
    QTest.mouseRelease(viewport, LEFT, pos=end)


def test_a_drag_moves_a_point_as_one_undo_step(workbench):
    document = workbench.document
    drag(workbench, (0.5, 0.5), (0.25, 0.8))
    assert document.pack.target.points[1] == pytest.approx((0.25, 0.8), abs=0.02)
    assert document.level.id == "drawn"
    document.undo()
    assert (document.pack, document.undo_text) == (THREE, None)


def test_a_point_stops_at_its_neighbour(workbench):
    drag(workbench, (0, 0.1), (0.9, 0.3))
    assert workbench.document.pack.target.points[0] == pytest.approx((0.5, 0.3), abs=0.02)


def test_dragging_the_line_adds_a_point_and_a_right_click_removes_it(workbench):
    drag(workbench, (0.75, 0.7), (0.75, 0.2))
    added = workbench.document.pack.target.points[2]
    assert added == pytest.approx((0.75, 0.2), abs=0.02)
    viewport = curve_of(workbench).plot.viewport()
    QTest.mouseClick(viewport, Qt.MouseButton.RightButton, pos=pixel(workbench, added))
    assert workbench.document.pack.target == CURVE


def test_away_from_the_curve_the_plot_works_as_before(workbench):
    drag(workbench, (0.1, 0.9), (0.3, 0.8))
    QTest.mouseClick(curve_of(workbench).plot.viewport(), LEFT, pos=pixel(workbench, (1, 0.6)))
    assert (workbench.document.pack, workbench.document.level.id) == (THREE, "middling")


def test_presets_and_removal_are_undoable(workbench):
    document = workbench.document
    workbench.actions["target.saw_tooth"].trigger()
    assert len(document.pack.target.points) == 4
    workbench.actions["target.remove"].trigger()
    assert document.pack.target is None
    assert not workbench.actions["target.order"].isEnabled()
    document.undo()
    document.undo()
    assert document.pack == THREE


def test_the_dialog_works_by_keyboard(workbench):
    QTest.keyClick(workbench.window, Qt.Key.Key_T, Qt.KeyboardModifier.ControlModifier)
    dialog = workbench.window.findChild(TargetDialog)
    QTest.keyClick(dialog.points, Qt.Key.Key_Down)
    QTest.keyClick(dialog.add_button, Qt.Key.Key_Space)
    for box, text in (
        (dialog.tolerance, "8"),
        (dialog.offsets["tank"], "-20"),
        (dialog.difficulty, "33"),
    ):
        box.selectAll()
        QTest.keyClicks(box, text)
    QTest.keyClick(dialog.difficulty, Qt.Key.Key_Return)
    points = ((0, 0.1), (0.5, 0.5), (0.75, 0.33), (1, 0.9))
    assert workbench.document.pack.target == TargetCurve(points, 0.08, {"tank": -0.2})


def test_ordering_waits_for_the_figures_and_leaves_drafts_in_place(open_window, settle):
    draft = replace(DRAWN, id="draft", start=None)
    pack = replace(THREE, levels=(DRAWN, draft, EASY, MIDDLING))
    workbench = open_window(pack, features=["curve"])
    workbench.actions["target.order"].trigger()
    settle(workbench)
    document = workbench.document
    assert [level.id for level in document.pack.levels] == ["easy", "draft", "middling", "drawn"]
    document.undo()
    assert (document.pack, document.undo_text) == (pack, None)
