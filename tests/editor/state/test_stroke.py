from PySide6.QtCore import Qt

from solver_core.model import Pack
from tests.editor.panels import cards_of, curve_of
from tests.editor.samples import pit

LEFT = Qt.MouseButton.LeftButton


def test_cards_and_curve_follow_a_stroke_while_the_mouse_is_down(open_window, settle, qtbot):
    workbench = open_window(Pack(levels=(pit("one", 2),)), ["painting", "characters", "curve"])
    canvas, tank = workbench.canvas, cards_of(workbench).cards["tank"]
    settle(workbench)
    symbols = curve_of(workbench).series["tank"].symbols

    def pixel(x):
        return canvas.view.centre((x, 6)).toPoint()

    def heights():
        return [y for _, y in symbols.points]

    qtbot.waitUntil(lambda: len(heights()) == 1)
    before = heights()
    qtbot.keyClick(canvas, Qt.Key.Key_E)
    qtbot.mousePress(canvas, LEFT, pos=pixel(7))
    settle(workbench)
    assert tank.change.text().startswith("▲")
    qtbot.waitUntil(lambda: before < heights() < [1])

    qtbot.mouseMove(canvas, pixel(10))
    settle(workbench)
    assert tank.headline.text() == "blocked by terrain"
    assert tank.change.text() == f"▲{100 * (1 - before[0]):.0f}"
    qtbot.waitUntil(lambda: heights() == [curve_of(workbench).frame.lane_height])
    qtbot.mouseRelease(canvas, LEFT, pos=pixel(10))
