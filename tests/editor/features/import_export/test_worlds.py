from PySide6.QtCore import Qt

from tests.solver_core.formats.projects import entity
from tests.solver_core.formats.worlds.worlds import EAST, WEST, ldtk_world, room


def test_the_dialog_joins_rooms_and_the_canvas_outlines_them(
    open_window, dialog_of, qtbot, tmp_path
):
    workbench = open_window(features=["import_export", "view"])
    west = room("West", 1, (0, 0), WEST, entity("Player", 1, 1))
    path = ldtk_world(tmp_path, west, room("East", 2, (4, 0), EAST))
    workbench.files.open([path.rename(path.with_suffix(".json"))])  # Read with no new process.
    dialog = dialog_of(workbench)
    assert dialog.joins_worlds.isVisible()
    qtbot.keyClick(dialog.joins_worlds, Qt.Key.Key_Space)
    qtbot.waitUntil(dialog.ok_button.isEnabled, timeout=60_000)
    qtbot.mouseClick(dialog.ok_button, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: workbench.document.modified)
    [level] = workbench.document.pack.levels
    assert [it.name for it in level.rooms] == ["West", "East"]

    edge = workbench.canvas.view.point(4, 1.5).toPoint()
    outlined = workbench.canvas.grab().toImage().pixelColor(edge)
    workbench.actions["view.rooms"].trigger()
    assert workbench.canvas.grab().toImage().pixelColor(edge) != outlined
