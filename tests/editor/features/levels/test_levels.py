from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLineEdit

from editor.features.levels.model import status_icons
from editor.features.levels.panel import LevelsPanel
from editor.widgets import thumbnails
from solver_core.model import Pack, Source
from tests.editor.samples import BLOCKED, beatable, pit, touch

LEFT = Qt.MouseButton.LeftButton
PACK = Pack(
    levels=(pit("a"), pit("b"), pit("c")),
    variants=(pit("a-easy", variant_of="a", variant_slip=0.4),),
)


@pytest.fixture
def workbench(open_scripted):
    return open_scripted(PACK, ["levels"])


@pytest.fixture
def panel(workbench):
    return workbench.window.findChild(LevelsPanel)


def order(workbench):
    return [level.id for level in workbench.document.pack.levels]


def box(panel, level_id):
    return panel.list.visualRect(panel.list.levels.index_of(level_id))


def drag(qtbot, panel, level_id, to, *, escape=False):
    viewport = panel.list.viewport()
    qtbot.mousePress(viewport, LEFT, pos=box(panel, level_id).center())
    qtbot.mouseMove(viewport, to)
    if escape:
        qtbot.keyClick(panel.list, Qt.Key.Key_Escape)
    qtbot.mouseRelease(viewport, LEFT, pos=to)


def test_a_variant_is_under_its_level_and_opens(workbench, panel, qtbot):
    rows = [(row.level.id, row.number) for row in panel.list.levels.rows]
    assert rows == [("a", 1), ("a-easy", None), ("b", 2), ("c", 3)]
    qtbot.mouseClick(panel.list.viewport(), LEFT, pos=box(panel, "a-easy").center())
    assert workbench.document.level.id == "a-easy"
    assert not panel.buttons["later"].isEnabled()
    qtbot.keyClick(panel.list, Qt.Key.Key_Down)
    assert workbench.document.level.id == "b"


@pytest.mark.parametrize(("button", "new"), [("add", "level-4"), ("duplicate", "a-copy")])
def test_a_new_level_opens_after_the_open_one(workbench, panel, qtbot, button, new):
    qtbot.mouseClick(panel.buttons[button], LEFT)
    assert order(workbench) == ["a", new, "b", "c"]
    assert workbench.document.level.id == new
    assert panel.list.selectedIndexes() == [panel.list.levels.index_of(new)]
    workbench.document.undo()
    assert (workbench.document.pack, workbench.document.level.id) == (PACK, "a")


def test_rename_keeps_the_id(workbench, panel, qtbot):
    qtbot.keyClick(workbench.window, Qt.Key.Key_F2)
    field = panel.list.findChild(QLineEdit)
    qtbot.keyClicks(field, "<b>Cave</b> & co")
    qtbot.keyClick(field, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: workbench.document.level.name == "<b>Cave</b> & co")
    assert order(workbench) == ["a", "b", "c"]
    assert "&lt;b&gt;Cave" in panel.list.currentIndex().data(Qt.ItemDataRole.ToolTipRole)


def test_delete_spares_the_last_level(workbench, panel, qtbot):
    panel.list.setFocus()
    for _ in range(3):
        qtbot.keyClick(panel.list, Qt.Key.Key_Delete)
    assert (order(workbench), workbench.document.pack.variants) == (["c"], ())
    workbench.document.undo()
    workbench.document.undo()
    assert workbench.document.pack == PACK


@pytest.mark.parametrize(
    ("moved", "target", "below", "expected"),
    [("a", "b", True, "bac"), ("a", "c", True, "bca"), ("c", "a", False, "cab")],
)
def test_drag_reorders(workbench, panel, qtbot, moved, target, below, expected):
    drag(qtbot, panel, moved, box(panel, target).center() + QPoint(0, 15 if below else -15))
    assert (order(workbench), workbench.document.level.id) == (list(expected), moved)
    workbench.document.undo()
    assert workbench.document.pack == PACK


def test_several_levels_are_moved_duplicated_and_deleted_in_one_step_each(workbench, panel, qtbot):
    def ctrl_click(level_id):
        control = Qt.KeyboardModifier.ControlModifier
        qtbot.mouseClick(panel.list.viewport(), LEFT, control, box(panel, level_id).center())

    for level_id in "bcb":
        ctrl_click(level_id)
    assert ([each.id for each in panel.list.chosen], workbench.document.level.id) == (
        ["a", "c"],
        "a",
    )
    panel.buttons["later"].click()
    assert order(workbench) == ["b", "a", "c"]
    assert not panel.buttons["later"].isEnabled()
    drag(qtbot, panel, "c", box(panel, "b").topLeft() + QPoint(5, 2))
    panel.buttons["duplicate"].click()
    assert order(workbench) == ["a", "c", "a-copy", "c-copy", "b"]
    ctrl_click("b")
    panel.buttons["delete"].click()
    assert (order(workbench), workbench.document.pack.variants) == (["a", "c"], PACK.variants)
    panel.list.selectAll()
    assert not panel.buttons["delete"].isEnabled()
    for _ in range(4):
        workbench.document.undo()
    assert (workbench.document.pack, workbench.document.undo_text) == (PACK, None)


def test_escape_or_a_drop_in_place_changes_nothing(workbench, panel, qtbot):
    drag(qtbot, panel, "a", box(panel, "c").bottomLeft(), escape=True)
    drag(qtbot, panel, "b", box(panel, "b").center() + QPoint(0, 15))
    assert workbench.document.undo_text is None


def test_reorder_and_browse_by_keyboard(workbench, qtbot):
    qtbot.keyClick(workbench.window, Qt.Key.Key_Down, Qt.KeyboardModifier.AltModifier)
    assert order(workbench) == ["b", "a", "c"]
    qtbot.keyClick(workbench.window, Qt.Key.Key_PageDown)
    assert workbench.document.level.id == "c"


def test_status_icons(workbench):
    workbench.figures.solver.answer("a", {"tank": BLOCKED, "runner": beatable(0.5)})
    level = workbench.document.level
    assert [mark.text for mark in status_icons(workbench, level)] == ["Tank: blocked by terrain"]
    linked = replace(level, characters=("runner",), source=Source("a.tmx"))
    assert [mark.icon for mark in status_icons(workbench, linked)] == ["link"]


def test_only_thumbnails_on_screen_are_drawn_and_they_follow_edits(
    open_scripted, qtbot, monkeypatch
):
    drawn, draw = [], thumbnails.thumbnail
    monkeypatch.setattr(
        thumbnails, "thumbnail", lambda level, *rest: drawn.append(level) or draw(level, *rest)
    )
    workbench = open_scripted(Pack(levels=tuple(pit(f"l{n}") for n in range(200))), ["levels"])
    panel = workbench.window.findChild(LevelsPanel)
    viewport = panel.list.viewport().rect()
    shown = {f"l{n}" for n in range(200) if box(panel, f"l{n}").intersects(viewport)}
    qtbot.waitUntil(lambda: {level.id for level in drawn} == shown)
    touch(workbench.document)
    qtbot.waitUntil(lambda: drawn[-1] is workbench.document.level)
    assert len(drawn) < 30
