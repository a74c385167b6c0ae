from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.features.painting.entity_forms import RouteForm
from editor.features.painting.options import ToolOptions
from editor.features.painting.palette import PALETTE, Palette
from solver_core.model import Enemy, Rect, Tile
from solver_core.model.limits import MAX_ENEMIES
from tests.editor.conftest import FLAT
from tests.editor.gestures import CONTROL, RIGHT, SHIFT, drag, keys, move, press, release


def changed(bench):
    level = bench.document.level
    return {cell for cell in Rect(0, 0, 20, 8).cells() if level.tile(cell) != FLAT.tile(cell)}


def test_a_fast_stroke_has_no_holes_and_is_one_undo_step(bench):
    drag(bench, (1, 1), (9, 1), (9, 3))
    stroke = {*Rect(1, 1, 9, 1).cells(), (9, 2), (9, 3)}
    assert changed(bench) == stroke
    keys("Ctrl+Z")
    assert not changed(bench)
    assert not bench.document.modified
    keys("Ctrl+Y")
    assert changed(bench) == stroke


def test_escape_takes_back_the_stroke(bench):
    press(bench, (1, 1))
    move(bench, (4, 1))
    keys("Esc")
    move(bench, (6, 1))
    release(bench, (6, 1))
    assert not changed(bench)
    assert bench.document.undo_text is bench.document.redo_text is None


def test_an_undo_in_mid_drag_ends_the_drag(bench):
    keys("P")
    press(bench, (1, 1))
    keys("Ctrl+Z")
    move(bench, (4, 4))
    assert not changed(bench)
    release(bench, (4, 4))


def test_shift_click_draws_from_the_last_cell(bench):
    drag(bench, (1, 1))
    drag(bench, (4, 4), modifiers=SHIFT)
    assert changed(bench) == {(1, 1), (2, 2), (3, 3), (4, 4)}


def test_shapes_follow_the_pointer_and_leave_no_trail(bench):
    keys("P")
    drag(bench, (1, 1), (9, 4), (3, 3), modifiers=SHIFT)
    assert changed(bench) == set(Rect(1, 1, 3, 3).cells()) - {(2, 2)}
    keys("Ctrl+Z", "L")
    drag(bench, (1, 1), (1, 4), (4, 2), modifiers=SHIFT)
    assert changed(bench) == set(Rect(1, 1, 4, 1).cells())


def test_the_palette_the_fill_and_picking(bench):
    palette = bench.window.findChild(Palette)
    swatch = palette.visualItemRect(palette.item(PALETTE.index(Tile.BRICK))).center()
    keys("F", "E")
    assert palette.currentRow() == PALETTE.index(Tile.EMPTY)
    QTest.mouseClick(palette.viewport(), Qt.MouseButton.LeftButton, pos=swatch)
    drag(bench, (3, 7))
    assert bench.document.level.rows[6:] == ("%" * 20,) * 2
    keys("B")
    drag(bench, (18, 5), button=RIGHT)
    assert palette.currentRow() == PALETTE.index(Tile.GOAL)
    keys("I")
    drag(bench, (3, 7))
    drag(bench, (0, 0))
    assert bench.document.level.tile((0, 0)) is Tile.BRICK


def test_a_large_eraser_and_the_goal_tool(bench):
    bench.window.findChild(ToolOptions).brush_size.setValue(2)
    keys("E")
    drag(bench, (5, 6))
    assert changed(bench) == set(Rect(5, 6, 2, 2).cells())
    keys("G")
    drag(bench, (1, 1))
    assert bench.document.level.tile((2, 2)) is Tile.GOAL


def test_painting_with_the_keyboard_alone(bench):
    keys("Up", "Up", "]", "Return")
    assert bench.document.level.tile((1, 4)) is Tile.BRICK
    keys("Up", "Up")
    for _ in range(3):
        QTest.keyPress(bench.canvas, Qt.Key.Key_Right, SHIFT)
    QTest.keyRelease(bench.canvas, Qt.Key.Key_Shift)
    keys("Right")
    assert changed(bench) == {(1, 4), *Rect(1, 2, 4, 1).cells()}
    keys("Ctrl+Z")
    assert changed(bench) == {(1, 4)}


def test_shared_and_own_starts(bench):
    keys("S")
    drag(bench, (3, 5), (4, 5))
    drag(bench, (6, 5), modifiers=SHIFT)
    bench.window.findChild(ToolOptions).start_for.setCurrentText("Agile")
    drag(bench, (8, 5))
    level = bench.document.level
    assert (level.start, level.starts) == ((4, 5), {"tank": (6, 5), "agile": (8, 5)})
    drag(bench, (6, 5), button=RIGHT)
    assert bench.document.level.starts == {"agile": (8, 5)}


def test_an_enemy_from_placing_to_removal(bench):
    def enemies():
        return bench.document.level.enemies

    keys("N")
    drag(bench, (10, 6))
    assert enemies() == (Enemy((10, 5), (0, 5)),)
    drag(bench, (0, 5), (7, 4), modifiers=SHIFT)
    drag(bench, (10, 5), (12, 2))
    assert enemies() == (Enemy((12, 2), (9, 2)),)
    options = bench.window.findChild(RouteForm)
    options.speed.setValue(7)
    options.spiky.click()
    assert enemies() == (Enemy((12, 2), (9, 2), 7, True),)
    drag(bench, (3, 3), (3, 1))
    assert enemies()[1] == Enemy((3, 3), (3, 1), 7, True)
    keys("Del")
    drag(bench, (12, 2), button=RIGHT)
    assert enemies() == ()


def test_an_enemy_past_the_limit_is_refused(bench):
    crowd = (Enemy((0, 0), (0, 0)),) * MAX_ENEMIES
    bench.document.edit_level("Crowd", replace(FLAT, enemies=crowd))
    keys("N")
    drag(bench, (5, 5), (6, 5))
    assert bench.document.level.enemies == crowd
    assert "limit of 2,000" in bench.notices.shown["refused"].text


def test_locks(bench):
    keys("K")
    drag(bench, (2, 2), (4, 3))
    drag(bench, (18, 6), (20, 8))
    assert bench.document.level.locks == (Rect(2, 2, 3, 2), Rect(18, 6, 2, 2))
    drag(bench, (3, 3), button=RIGHT)
    assert bench.document.level.locks == (Rect(18, 6, 2, 2),)


def test_a_moved_block_carries_the_start_and_spares_what_it_passed_over(bench):
    keys("R")
    drag(bench, (0, 5), (1, 6))
    drag(bench, (0, 5), (17, 4))
    assert not bench.document.level.find(Tile.GOAL)
    drag(bench, (17, 4), (5, 1))
    assert changed(bench) == {(0, 6), (1, 6), (5, 2), (6, 2)}
    assert bench.document.level.start == (6, 1)


def test_a_block_cannot_be_pushed_out_of_the_level(bench):
    keys("R")
    drag(bench, (17, 5), (18, 5))
    drag(bench, (17, 5), (20, 5))
    assert bench.document.level.find(Tile.GOAL) == [(19, 5)]


def test_copy_paste_flip_and_cut(bench):
    keys("R")
    drag(bench, (17, 5), (18, 6))
    keys("Ctrl+C")
    assert QApplication.clipboard().text() == ".G\n##\n"
    move(bench, (3, 1))
    keys("Ctrl+V", "X", "Y")
    assert [row[3:5] for row in bench.document.level.rows[1:3]] == ["##", "G."]
    drag(bench, (3, 1), (8, 1), modifiers=CONTROL)
    assert bench.document.level.find(Tile.GOAL) == [(3, 2), (8, 2), (18, 5)]
    keys("Ctrl+X")
    assert changed(bench) == {(3, 1), (4, 1), (3, 2)}


def test_pasting_text(bench):
    move(bench, (2, 1))
    QApplication.clipboard().setText("oo\r\n=\r\n")
    keys("Ctrl+V")
    assert changed(bench) == {(2, 1), (3, 1), (2, 2)}
    QApplication.clipboard().setText("Dear team")
    keys("Ctrl+V")
    assert "'D' is not a tile" in bench.notices.shown["refused"].text


def test_rows_and_columns_at_the_pointer_or_the_selection(bench):
    move(bench, (5, 2))
    keys("Ctrl+I", "Ctrl+Shift+J", "R")
    assert bench.document.level.find(Tile.GOAL) == [(19, 4)]
    drag(bench, (3, 1), (6, 1))
    keys("Ctrl+J")
    assert bench.document.level.find(Tile.GOAL) == [(15, 4)]


def test_a_preview_cannot_be_painted_on(bench):
    bench.canvas.show_preview(replace(FLAT, start=None))
    drag(bench, (1, 1))
    assert not changed(bench)
    keys("Esc")
    assert bench.canvas.preview is None
