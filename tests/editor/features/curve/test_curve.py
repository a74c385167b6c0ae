import math
from dataclasses import replace

import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QCursor, QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from editor.features.curve.measures import MEASURES
from editor.features.curve.notes import level_summary
from solver_core.model import Pack, Result, Status
from solver_core.model.editing.packs import remove_character
from tests.editor.panels import curve_of
from tests.editor.samples import BLOCKED, beatable, pit, touch

PACK = Pack(levels=(pit("a"), pit("b", name="<i>Pit</i>"), pit("c"), pit("d")))


@pytest.fixture
def workbench(open_scripted):
    workbench = open_scripted(PACK, ["curve"])
    results = beatable(0.9), beatable(0.5), BLOCKED, Result(status=Status.INCOMPLETE)
    for level, result in zip(PACK.levels, results, strict=True):
        workbench.figures.solver.answer(level.id, {"tank": result})
    curve_of(workbench).redraw()
    return workbench


def spots(item):
    return {round(x): y for x, y in item.points}


def pixel(curve, number):
    return curve.plot.mapFromScene(curve.plot.getViewBox().mapViewToScene(QPointF(number, 0.3)))


def test_the_curve_shows_the_solvers_figures(open_window, settle, qtbot):
    workbench = open_window(Pack(levels=(pit("a", 2), pit("b", 4))), ["curve"])
    settle(workbench)
    for id_ in ("tank", "runner", "agile"):
        expected = {
            number: workbench.figures.analysis(level).results[id_].difficulty(0.25)
            for number, level in enumerate("ab", 1)
        }
        symbols = curve_of(workbench).series[id_].symbols
        qtbot.waitUntil(lambda symbols=symbols, expected=expected: spots(symbols) == expected)


def test_an_unbeatable_level_is_above_the_scale_and_off_the_line(workbench):
    curve = curve_of(workbench)
    tank = curve.series["tank"]
    assert spots(tank.symbols) == pytest.approx({1: 0.1, 2: 0.5, 3: curve.frame.lane_height})
    assert curve.frame.lane_height > 1
    assert tank.line.opts["connect"].tolist() == [True, False, False, False]


@pytest.mark.parametrize(("presses", "height"), [(1, math.log10(2)), (2, 3), (3, 2)])
def test_other_measures(workbench, qtbot, presses, height):
    curve = curve_of(workbench)
    for _ in range(presses):
        qtbot.keyClick(curve.measures, Qt.Key.Key_Down)
    assert spots(curve.series["tank"].symbols)[2] == pytest.approx(height)
    assert height <= curve.frame.top < spots(curve.series["tank"].symbols)[3]
    assert curve.caveat.isVisible() == (presses > 1)


def test_points_dim_until_they_are_recounted(workbench, qtbot):
    tank = curve_of(workbench).series["tank"]
    touch(workbench.document)
    workbench.figures.solver.answer("a", {"tank": beatable(0.7)})
    qtbot.waitUntil(lambda: spots(tank.symbols) == pytest.approx({1: 0.3}))
    assert set(spots(tank.stale_symbols)) == {2, 3}
    assert tank.stale_line.isVisible()
    assert not tank.line.isVisible()


def test_a_level_not_meant_for_a_character_is_an_outline(workbench):
    workbench.document.edit_level("Meant", replace(PACK.levels[0], characters=("runner",)))
    workbench.figures.solver.answer("a", {"tank": beatable(0.7)})
    curve_of(workbench).redraw()
    assert spots(curve_of(workbench).series["tank"].outlines) == pytest.approx({1: 0.3})


def test_click_and_arrows_open_levels(workbench, qtbot):
    curve = curve_of(workbench)
    qtbot.mouseClick(curve.plot.viewport(), Qt.MouseButton.LeftButton, pos=pixel(curve, 3))
    assert workbench.document.level.id == "c"
    for _ in range(2):
        qtbot.keyClick(curve.plot, Qt.Key.Key_Right)
    assert workbench.document.level.id == "d"
    qtbot.waitUntil(lambda: sum(curve.frame.open_mark.getRegion()) / 2 == pytest.approx(4))


def test_the_mean_is_of_those_that_the_level_is_meant_for(workbench):
    curve, solver = curve_of(workbench), workbench.figures.solver
    assert (curve.footnote.mean.text(), curve.footnote.hollow.isVisible()) == ("", False)
    workbench.document.edit_level("Meant", replace(PACK.levels[0], characters=("tank", "runner")))
    solver.answer("a", {"tank": BLOCKED, "runner": beatable(0.8), "agile": beatable(1)})
    curve.redraw()
    assert curve.footnote.mean.text() == "Level 1: mean 60%"
    assert curve.footnote.hollow.isVisible()
    touch(workbench.document)
    curve.redraw()
    assert curve.footnote.mean.property("role") == "dimmed"


def test_hover_gives_figures(workbench, qtbot):
    curve = curve_of(workbench)
    for number in (1, 2):
        qtbot.mouseMove(curve.plot.viewport(), pixel(curve, number))
    qtbot.waitUntil(lambda: "2. &lt;i&gt;Pit" in QToolTip.text())
    QToolTip.hideText()
    qtbot.waitUntil(lambda: not QToolTip.isVisible())
    resting = QHelpEvent(QHelpEvent.Type.ToolTip, pixel(curve, 2), QCursor.pos())
    QApplication.sendEvent(curve.plot.viewport(), resting)
    assert QToolTip.isVisible()
    assert curve.eventFilter(curve.plot.viewport(), resting), "the scene would hide the tooltip"
    assert "50% · 2.0 attempts" in QToolTip.text()
    assert "budget of 100 ticks" in QToolTip.text()
    QToolTip.hideText()
    qtbot.waitUntil(lambda: not QToolTip.isVisible())


def test_lines_follow_the_characters(workbench, qtbot):
    curve = curve_of(workbench)
    items = len(curve.plot.getPlotItem().items)
    workbench.document.apply("Remove", lambda pack: remove_character(pack, "runner"))
    qtbot.waitUntil(lambda: set(curve.series) == {"tank", "agile"})
    workbench.document.undo()
    qtbot.waitUntil(lambda: len(curve.series) == 3)
    assert len(curve.plot.getPlotItem().items) == items


def test_other_features_draw_on_it(workbench, qtbot):
    curve, guest = curve_of(workbench), pg.PlotCurveItem([1, 4], [0, 1])
    curve.add_item(guest)
    qtbot.keyClick(curve.measures, Qt.Key.Key_Down)
    assert not guest.isVisible()
    curve.show_difficulty()
    assert guest.isVisible()


def test_a_click_on_a_symbol_opens_its_level(workbench, qtbot):
    curve = curve_of(workbench)
    symbol = curve.plot.mapFromScene(curve.plot.getViewBox().mapViewToScene(QPointF(2, 0.5)))
    qtbot.mouseClick(curve.plot.viewport(), Qt.MouseButton.LeftButton, pos=symbol)
    assert workbench.document.level.id == "b"


def test_hover_gives_no_bits_until_all_plays_are_counted(workbench):
    half_counted = replace(beatable(0.5), total=None, log_total=None)
    workbench.figures.solver.answer("a", {"tank": half_counted})
    paths = next(measure for measure in MEASURES if measure.key == "paths")
    summary = level_summary(workbench, 0, paths)
    assert "1,000 paths" in summary
    assert "bits" not in summary


def test_a_zoom_outlasts_edits_and_follows_the_open_level(open_scripted, qtbot):
    workbench = open_scripted(Pack(levels=tuple(pit(f"n{n}") for n in range(1, 41))), ["curve"])
    curve = curve_of(workbench)
    for _ in range(4):
        qtbot.keyClick(curve.plot, Qt.Key.Key_Plus)
    assert curve.frame.numbers_in_view == range(1, 9)
    workbench.document.apply("Delete", lambda pack: replace(pack, levels=pack.levels[:-1]))
    workbench.reveal("n30")
    curve.redraw()
    assert curve.frame.numbers_in_view == range(23, 31)
    curve.whole_button.click()
    assert curve.frame.numbers_in_view == range(1, 40)
    assert not curve.whole_button.isEnabled()
