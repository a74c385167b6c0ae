import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSpinBox

from editor.widgets.controls import WholeNumberBox


def enter(box, text):
    box.selectAll()
    QTest.keyClicks(box, text)
    QTest.keyClick(box, Qt.Key.Key_Return)


@pytest.fixture
def resizing(bench):
    bench.actions["level.resize"].trigger()
    return QApplication.activeModalWidget()


@pytest.mark.parametrize(("typed", "width"), [("15", 35), ("-1", 19), ("+2.0", 22)])
def test_a_whole_number_is_taken_after_a_prefix(bench, resizing, typed, width):
    enter(resizing.sides["right"], typed)
    assert bench.document.level.width == width


@pytest.mark.parametrize("typed", ["1.5", "1,5", "1e3"])
def test_another_number_is_refused_aloud_and_the_dialog_stays(bench, resizing, typed):
    enter(resizing.sides["right"], typed)
    assert f"“{typed}” is not a whole number" in resizing.problem.text()
    assert resizing.isVisible()
    assert bench.document.undo_text is None
    enter(resizing.sides["right"], "2")
    assert bench.document.level.width == 22


def test_every_box_of_the_panels_refuses_a_fraction_aloud(bench):
    boxes = bench.window.findChildren(QSpinBox)
    assert {type(box) for box in boxes} == {WholeNumberBox}
    for box in filter(QSpinBox.isEnabled, boxes):
        enter(box, "1.5")
        assert bench.notices.shown["refused"].text.startswith(f"{box.accessibleName()} stays 1:")
