from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.features.view.minimap import Minimap
from solver_core.model import Level, Pack
from tests.editor.conftest import FLAT
from tests.editor.gestures import LEFT, keys


def test_it_appears_only_on_a_large_level_and_moves_the_view_without_painting(open_scripted):
    long = Level("long", ("." * 400,) * 14, start=(2, 13))
    bench = open_scripted(Pack(levels=(FLAT, long)), ["view", "painting"])
    minimap, size = bench.window.findChild(Minimap), bench.canvas.size()
    assert not minimap.isVisible()
    bench.reveal("long")
    assert minimap.isVisible()
    assert bench.canvas.size() == size
    assert minimap.geometry().bottom() < size.height() / 4
    QTest.mousePress(minimap, LEFT, pos=minimap.rect().center())
    assert bench.canvas.view.visible(long).covers((200, 0))
    QTest.mouseMove(minimap, QPoint(minimap.width() + 50, 3))
    QTest.mouseRelease(minimap, LEFT)
    assert bench.canvas.view.visible(long).covers((399, 13))
    assert not bench.document.modified
    keys("Ctrl+M")
    assert not minimap.isVisible()


def test_an_edit_paints_the_canvas_once(open_scripted):
    long = Level("long", ("." * 400,) * 14, start=(2, 13))
    bench, frames = open_scripted(Pack(levels=(long,)), ["view"]), []
    QApplication.processEvents()
    assert bench.window.findChild(Minimap).isVisible()
    bench.canvas.add_layer(lambda _, view: frames.append(view))
    bench.document.edit_level("Paint", long.with_tiles({(5, 5): "#"}))
    QApplication.sendPostedEvents()
    assert len(frames) == 1
