from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt

from editor.features.characters.dialog import CharactersDialog, edit_characters
from solver_core.model import TANK, TRAITS, AcceptedProblem, Character, Pack, Status
from tests.editor.samples import pit

LEFT = Qt.MouseButton.LeftButton
CONTROL = Qt.KeyboardModifier.ControlModifier
PACK = Pack(levels=(pit("a"), pit("b", 6)))


@pytest.fixture
def workbench(open_scripted):
    return open_scripted(PACK, ["characters"])


@pytest.fixture
def dialog(workbench, qtbot):
    qtbot.keyClick(workbench.window, Qt.Key.Key_E, CONTROL)
    dialog = workbench.window.findChild(CharactersDialog)
    qtbot.waitUntil(dialog.isActiveWindow)
    return dialog


def test_every_trait_can_be_changed(workbench, dialog, qtbot):
    for box in dialog.form.numbers.values():
        qtbot.keyClick(box, Qt.Key.Key_Up)
    for switch in dialog.form.switches.values():
        qtbot.mouseClick(switch, LEFT, pos=QPoint(6, switch.height() // 2))
    expected = [
        old if trait.is_arc else old + 1 if trait.bounds else 1 - old
        for trait, old in zip(TRAITS, TANK.traits, strict=True)
    ]
    assert list(workbench.document.pack.character("tank").traits) == expected
    for _ in (*dialog.form.numbers, *dialog.form.switches):
        qtbot.mouseClick(dialog.undo_button, LEFT)
    assert workbench.document.pack == PACK


def test_a_run_of_changes_to_one_field_is_one_step(workbench, dialog, qtbot):
    box = dialog.form.numbers["speed"]
    box.setFocus()
    for _ in range(3):
        qtbot.keyClick(box, Qt.Key.Key_Up)
    assert workbench.view.character.speed == 8
    qtbot.keyClick(box, Qt.Key.Key_Z, CONTROL)
    assert (workbench.document.pack, box.value()) == (PACK, 5)


def test_a_half_typed_number_goes_to_the_character_it_was_typed_for(workbench, dialog, qtbot):
    box = dialog.form.numbers["speed"]
    box.setFocus()
    box.selectAll()
    qtbot.keyClicks(box, "2")
    row = dialog.list.visualItemRect(dialog.list.item(1))
    qtbot.mouseClick(dialog.list.viewport(), LEFT, pos=row.center())
    assert [each.speed for each in workbench.document.pack.characters] == [2, 12, 14]


def test_duplicate_name_colour_and_remove(workbench, dialog, qtbot):
    qtbot.mouseClick(dialog.duplicate_button, LEFT)
    qtbot.keyClicks(dialog.identity.name, "Big <Tank>")
    menu = dialog.identity.colour_menu
    menu.popup(QPoint())
    qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[4]).center())
    copy = workbench.document.pack.characters[-1]
    assert (copy.name, copy.colour, copy.traits) == ("Big <Tank>", "#d55e00", TANK.traits)
    assert dialog.list.currentItem().text() == "Big <Tank>"
    for _ in range(4):
        qtbot.mouseClick(dialog.remove_button, LEFT)
    assert workbench.document.pack.characters == (TANK,)


def test_adding_stops_at_the_limit(open_scripted, qtbot):
    characters = tuple(Character(f"c{number}") for number in range(15))
    workbench = open_scripted(Pack(characters=characters, levels=PACK.levels), ["characters"])
    dialog = edit_characters(workbench)
    qtbot.waitUntil(dialog.isVisible)
    qtbot.mouseClick(dialog.add_button, LEFT)
    assert len(workbench.document.pack.characters) == 16
    assert not dialog.add_button.isEnabled()


def test_the_drawing_follows_the_jump(dialog, qtbot):
    qtbot.keyClick(dialog.form.numbers["jump_height"], Qt.Key.Key_Up)
    assert dialog.jump.stale
    qtbot.waitUntil(lambda: not dialog.jump.stale, timeout=60_000)
    assert dialog.jump.scene.captions == ("gap of 4", "wall of 3")
    qtbot.keyClick(dialog.form.numbers["air_jumps"], Qt.Key.Key_Up)
    qtbot.keyClick(dialog.form.numbers["dash"], Qt.Key.Key_Up)
    qtbot.waitUntil(lambda: not dialog.jump.stale)
    assert dialog.jump.scene.gap > 8
    assert dialog.jump.scene.wall == 6


def type_arc(dialog, qtbot, key, text):
    field = dialog.form.arcs.fields[key]
    field.clear()
    qtbot.keyClicks(field, text)
    qtbot.keyClick(field, Qt.Key.Key_Return)
    return dialog.form.arcs.error.text()


def test_arcs_replace_the_two_jump_traits_in_one_step(workbench, dialog, qtbot):
    assert "rise needs descent" in type_arc(dialog, qtbot, "rise", "[16; 16 16]")
    assert not type_arc(dialog, qtbot, "descent", "0, 1,")
    tank = workbench.view.character
    assert (tank.rise, tank.descent) == ((16, 16, 16), (0, 1))
    assert not dialog.form.numbers["jump_height"].isEnabled()
    qtbot.waitUntil(lambda: not dialog.jump.stale, timeout=60_000)
    assert dialog.jump.scene.captions == ("gap of 52", "wall of 48")
    dialog.jump.repaint()
    assert dialog.height() < 700
    qtbot.mouseClick(dialog.undo_button, LEFT)
    assert (workbench.document.pack, dialog.form.arcs.fields["rise"].text()) == (PACK, "")
    assert dialog.form.numbers["jump_height"].isEnabled()


def test_a_bad_arc_is_explained_and_not_applied(workbench, dialog, qtbot):
    for text, message in {
        "1, 1.5": "entry 2 of descent is “1.5”",
        "17": "from 0 to 16",
        "1 0": "must not end in 0",
        "1 " * 65: "65 entries",
    }.items():
        assert message in type_arc(dialog, qtbot, "descent", text)
    assert workbench.document.pack == PACK


def test_a_long_recount_shows_progress_and_stops(workbench, dialog, qtbot):
    workbench.figures.solver.report(levels_done=50, levels=200)
    qtbot.waitUntil(lambda: dialog.progress.label.text() == "Recounting levels: 50 of 200")
    qtbot.mouseClick(dialog.progress.button, LEFT)
    assert workbench.figures.progress().stopped
    assert dialog.progress.button.text() == "Resume"


def test_a_change_recounts_levels_that_are_not_open(open_window, settle, qtbot):
    workbench = open_window(PACK, ["characters"])
    settle(workbench)
    assert workbench.figures.analysis("b").results["tank"].status is Status.UNBEATABLE
    dialog = edit_characters(workbench)
    qtbot.waitUntil(dialog.isVisible)
    for _ in range(2):
        qtbot.keyClick(dialog.form.numbers["jump_distance"], Qt.Key.Key_Up)
    settle(workbench)
    assert workbench.figures.analysis("b").results["tank"].status is Status.OK


def enter(qtbot, field, text):
    field.setFocus()
    field.selectAll()
    qtbot.keyClick(field, Qt.Key.Key_Delete)
    qtbot.keyClicks(field, text)
    qtbot.keyClick(field, Qt.Key.Key_Return)


@pytest.mark.parametrize("typed", ["9.375", "1,5", "61", "fast"])
def test_a_number_that_does_not_fit_is_refused_aloud(workbench, dialog, qtbot, typed):
    enter(qtbot, dialog.form.numbers["speed"], typed)
    assert dialog.problem.text() == f"Speed stays 5: “{typed}” is not a whole number from 1 to 60."
    assert (workbench.document.pack, dialog.form.numbers["speed"].text()) == (PACK, "5")
    enter(qtbot, dialog.form.numbers["speed"], "9.0")
    assert (workbench.view.character.speed, dialog.problem.isVisible()) == (9, False)


def test_physics_are_kept_as_typed_and_can_be_edited_later(workbench, dialog, qtbot):
    page = dialog.physics
    dialog.tabs.setCurrentWidget(page)
    for key, text in {"tile": "16", "run": "150", "jump": "300", "gravity": "937.5"}.items():
        enter(qtbot, page.form.fields[key], text)
    fitted = workbench.view.character
    assert (fitted.physics.gravity, fitted.speed, sum(fitted.rise)) == (937.5, 9, 3)
    assert "9.375 tiles a second becomes 9" in page.form.notes.toPlainText()

    dialog.list.setCurrentRow(1)
    assert page.form.fields["gravity"].text() == ""
    dialog.list.setCurrentRow(0)
    dialog.form.numbers["speed"].stepUp()
    enter(qtbot, page.form.fields["gravity"], "937.5")
    assert workbench.view.character.speed == 10, "the same numbers leave a hand edit alone"
    assert "no longer matches its physics in speed" in page.mismatch.text()
    qtbot.mouseClick(page.refit_button, LEFT)
    assert workbench.view.character == fitted
    qtbot.mouseClick(page.forget_button, LEFT)
    assert (workbench.view.character.physics, workbench.view.character.rise) == (None, fitted.rise)


def test_an_id_follows_the_name_until_it_is_typed_or_saved(workbench, dialog, qtbot, tmp_path):
    document, fields = workbench.document, dialog.identity
    qtbot.mouseClick(dialog.add_button, LEFT)
    enter(qtbot, fields.name, "Tank Girl")
    assert (workbench.view.character.id, fields.id.text()) == ("tank-girl", "tank-girl")
    document.undo()
    assert workbench.view.character.id == "character-4"
    document.redo()
    document.mark_saved(tmp_path / "game.leap", document.pack)
    enter(qtbot, fields.name, "Wren")
    assert workbench.view.character.id == "tank-girl"

    enter(qtbot, fields.id, "runner")
    assert dialog.problem.text() == "The id stays “tank-girl”: Runner already has “runner”."
    enter(qtbot, fields.id, "wren")
    enter(qtbot, fields.name, "Robin")
    assert [each.id for each in document.pack.characters] == ["tank", "runner", "agile", "wren"]
    assert workbench.view.character.name == "Robin"


def test_accepted_problems_follow_only_the_whole_of_a_typed_name(workbench, dialog, qtbot):
    problem = AcceptedProblem("skipped_key", "Tank and Runner skip key A.", "A short cut")
    workbench.document.edit_level("Accept", lambda level: replace(level, accepted=(problem,)))
    enter(qtbot, dialog.identity.name, "Runner bean")
    assert workbench.document.level.accepted[0].text == "Runner bean and Runner skip key A."
