from dataclasses import replace

from PySide6.QtWidgets import QApplication, QLabel

from editor.features.levels.resize import ResizeDialog
from editor.features.painting.entity_forms import CheckpointForm, PortalForm, RouteForm, SpringForm
from editor.features.painting.palette import PALETTE, Palette
from solver_core.model import Checkpoint, Lift, Portal, Spring
from solver_core.model.editing.routes import PRESETS, preset_of
from tests.editor.conftest import FLAT
from tests.editor.gestures import CONTROL, RIGHT, SHIFT, drag, keys, move


def choose(bench, label):
    palette = bench.window.findChild(Palette)
    palette.setCurrentRow(len(PALETTE) + [each.label for each in palette.entities].index(label))


def test_each_preset_is_one_click_and_takes_no_room_from_the_canvas(bench):
    size = bench.canvas.size()
    for preset in PRESETS:
        choose(bench, preset.label)
        QApplication.processEvents()
        drag(bench, (17, 5))
        assert [preset_of(each) for each in bench.document.level.entities] == [preset]
        assert bench.canvas.size() == size
        keys("Ctrl+Z")


def test_points_are_added_inserted_moved_and_deleted(bench):
    def points():
        return bench.document.level.lifts[0].points

    choose(bench, "Lift")
    drag(bench, (2, 3), (10, 3))
    drag(bench, (14, 1), modifiers=SHIFT)
    drag(bench, (6, 3), (6, 0))
    assert points() == ((2, 3), (6, 0), (10, 3), (14, 1))
    drag(bench, (10, 3), button=RIGHT)
    drag(bench, (2, 3), (1, 4), modifiers=CONTROL)
    assert points() == ((1, 4), (6, 0), (14, 1))
    drag(bench, (2, 4), (19, 2))
    assert points() == ((6, 4), (11, 0), (19, 1)), "the route stops at the edges, in shape"


def test_a_saw_goes_round_the_drag_with_each_corner_once(bench):
    choose(bench, "Saw")
    drag(bench, (2, 1), (5, 3))
    drag(bench, (10, 1), (10, 4))
    routes = [saw.points for saw in bench.document.level.enemies]
    assert routes == [((2, 1), (5, 1), (5, 3), (2, 3)), ((10, 1), (10, 4))]


def test_delays_show_their_rounding_and_keep_their_seconds(bench):
    choose(bench, "Lift")
    drag(bench, (2, 3))
    form = bench.window.findChild(RouteForm)
    form.seconds["wait"].setValue(1.2)
    assert (bench.document.level.lifts[0].wait, form.rounded["wait"].text()) == (2, "= 1 s")
    form.speed.setValue(5)
    assert (bench.document.level.lifts[0].wait, form.rounded["wait"].text()) == (6, "= 1.2 s")


def test_a_wide_lift_is_named_picked_and_erased_by_any_cell(bench):
    lift = Lift((4, 2), (9, 2), 3, width=4)
    bench.document.edit_level("Lift", replace(FLAT, lifts=(lift,)))
    move(bench, (6, 2))
    assert "Lift, speed 3" in bench.window.findChild(QLabel, "coordinates").text()
    drag(bench, (6, 2), button=RIGHT)
    drag(bench, (4, 4))
    keys("E")
    drag(bench, (7, 2))
    assert bench.document.level.lifts == (lift.moved(0, 2),)


def test_portals_and_springs(bench):
    keys("O")
    drag(bench, (3, 6), (12, 2))
    drag(bench, (12, 2), (13, 1))
    bench.window.findChild(PortalForm).entry.setCurrentText("On touch")
    keys("U")
    drag(bench, (8, 6), (8, 2))
    drag(bench, (8, 2), (8, 1))
    assert bench.document.level.entities == (Portal((3, 5), (13, 1), True), Spring((8, 6), 5))
    dialog = ResizeDialog(bench)
    dialog.sides["left"].setValue(-10)
    assert dialog.losses.text() == "This cuts off 1 portal and 1 spring."
    dialog.sides["left"].setValue(0)
    dialog.sides["right"].setValue(-8)
    assert dialog.losses.text() == "This shortens 1 route of a mover or a portal."
    dialog.reject()
    bench.window.findChild(SpringForm).rows.setValue(8)
    assert (bench.document.level.springs, bench.document.level.tile((8, 6))) == ((), "!")


def test_a_checkpoint_follows_the_shortest_route_in_one_undo_step(bench, settle):
    """The route goes left for the key, and then right to the door."""
    walls = {(15, y): "A" for y in range(6)}
    level = replace(FLAT.with_tiles({**walls, (1, 5): "a"}), start=(8, 5), ceiling=True)
    bench.document.edit_level("Key", level)
    keys("H")
    drag(bench, (12, 5))
    settle(bench)
    drag(bench, (4, 5))
    settle(bench)
    assert bench.document.level.checkpoints == (Checkpoint((4, 5)), Checkpoint((12, 5), "a"))
    form = bench.window.findChild(CheckpointForm)
    form.number.setValue(2)
    form.keys["a"].click()
    assert bench.document.level.checkpoints == (Checkpoint((12, 5), "a"), Checkpoint((4, 5), "a"))
    keys(*["Ctrl+Z"] * 4)
    assert bench.document.level == level
