import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from editor.canvas import terrain
from editor.canvas.camera import ZOOMS
from editor.canvas.terrain import TerrainCache
from editor.canvas.tool import Mode
from editor.widgets import LIGHT, LevelPainter
from solver_core.model import Level, Pack, Rect
from solver_core.model.editing.shapes import bounds, overlap
from tests.editor import gestures
from tests.editor.gestures import CONTROL, keys

LONG = Level("long", ("." * 1000,) * 98 + ("#" * 1000,) * 2, start=(2, 97))


@pytest.fixture
def long(open_window):
    return open_window(Pack(levels=(LONG,)), ["painting", "view"])


def test_a_large_level_opens_at_its_start_and_can_be_fitted(long):
    assert long.canvas.view.visible(LONG).covers(LONG.start)
    assert long.canvas.view.scale >= 14
    keys("Ctrl+/")
    assert long.canvas.view.visible(LONG) == bounds(LONG)


def test_the_wheel_zooms_at_the_pointer(bench):
    point, before = gestures.pixel(bench, (15, 2)), bench.canvas.view
    gestures.wheel(bench, point, 2, CONTROL)
    assert bench.canvas.view.scale > before.scale
    after = bench.canvas.view.place_at(QPointF(point))
    assert after == pytest.approx(before.place_at(QPointF(point)), abs=0.02)


def test_space_and_drag_pans_without_painting(long):
    left = long.canvas.view.left
    QTest.keyPress(long.canvas, Qt.Key.Key_Space)
    QTest.mousePress(long.canvas, gestures.LEFT, pos=QPoint(400, 200))
    gestures.move_to_pixel(long, QPoint(100, 200))
    QTest.mouseRelease(long.canvas, gestures.LEFT, pos=QPoint(100, 200))
    assert long.canvas.view.left == left - 300
    assert not long.document.modified


def test_dragging_past_the_edge_scrolls_and_paints_on(long, qtbot):
    canvas = long.canvas
    far = (canvas.view.visible(LONG).width + 12, 90)
    gestures.press(long, (5, 90))
    gestures.move_to_pixel(long, QPoint(canvas.width() + 60, gestures.pixel(long, far).y()))
    qtbot.waitUntil(lambda: long.document.level.tile(far) == "#")
    gestures.release(long, far)


def test_reveal_scrolls_to_a_place(long):
    long.reveal("long", (800, 10))
    assert long.canvas.camera.work_area.contains(long.canvas.view.box(800, 10))


def test_a_bar_above_does_not_move_the_level_under_the_brush(bench, qtbot):
    def on_screen():
        return bench.canvas.mapToGlobal(gestures.pixel(bench, (3, 3)))

    gestures.drag(bench, (3, 3))
    before = on_screen()
    bench.add_above_canvas(QLabel("Something to say"))
    qtbot.waitUntil(lambda: bench.canvas.y() > 0)
    assert on_screen() == before


@pytest.mark.parametrize("ratio", [1.25, 1.5, 1.75])
def test_cells_begin_on_whole_device_pixels(bench, ratio):
    camera = bench.canvas.camera
    camera.resize(801, 503, ratio)
    for zoom in ZOOMS[2:]:
        camera.zoom_to(zoom, QPointF(333.3, 77.7))
        corner = camera.view.point(7, 3) * ratio
        assert corner.x() == pytest.approx(round(corner.x()))
        assert corner.y() == pytest.approx(round(corner.y()))


def test_cached_chunks_follow_edits_at_their_borders(qapp):
    def picture(terrain, level):
        image = QImage(level.width * 16, level.height * 16, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            terrain.paint(painter, LevelPainter(LIGHT, 16), level, bounds(level), grid=True)
        return image

    level, kept = Level("a", ("#" * 24,) * 24), TerrainCache()
    first = picture(kept, level)
    level = level.with_tiles({(11, 11): ".", (12, 3): "."})
    assert picture(kept, level) == picture(TerrainCache(), level) != first


def test_panning_draws_each_chunk_before_it_comes_into_view(qapp, monkeypatch):
    drawn, cache, art = [], TerrainCache(), LevelPainter(LIGHT, 32)
    image = QImage(1, 1, QImage.Format.Format_RGB32)
    screen = image.copy()
    monkeypatch.setattr(terrain, "_picture", lambda *call: drawn.append(call[2]) or image)
    with QPainter(screen) as painter:
        cache.paint(painter, art, LONG, Rect(503, 60, 30, 18), grid=False)
        for x in range(503, 470, -1):
            cells, drawn[:] = Rect(x, 60, 30, 18), []
            cache.paint(painter, art, LONG, cells, grid=False)
            assert len(drawn) <= (x < 503)
            assert not any(overlap(block, cells) for block in drawn)


def test_a_frame_that_runs_out_of_time_is_finished_by_later_ones(bench, qtbot, monkeypatch):
    canvas = bench.canvas
    whole = canvas.grab().toImage()
    monkeypatch.setattr("editor.canvas.canvas.CHUNK_SECONDS", 0)
    for _ in range(2):
        bench.actions["view.grid"].trigger()
        canvas.repaint()
    assert not canvas.is_complete
    qtbot.waitUntil(lambda: canvas.is_complete)
    assert canvas.grab().toImage() == whole


def test_a_mode_takes_keys_before_shortcuts_until_escape(bench):
    class Listener(Mode):
        def wants_key(self, event):
            return event.key() == Qt.Key.Key_E

        def key_press(self, event):
            heard.append("E")

        def ended(self):
            heard.append("ended")

    heard = []
    bench.canvas.begin_mode(Listener())
    gestures.drag(bench, (1, 1))
    keys("E", "Esc")
    assert heard == ["E", "ended"]
    assert bench.actions["tool.brush"].isChecked()
    assert not bench.document.modified
