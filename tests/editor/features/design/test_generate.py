from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from editor.features import characters
from editor.features.design.generate import form
from editor.features.design.generate.dialog import GenerateDialog
from editor.features.design.generate.request import Placement
from solver_core.design.generate.aims import Aim
from solver_core.design.generate.settings import Ingredient
from solver_core.model import RUNNER, TargetCurve
from solver_core.phrasing import percent
from tests.solver_core.design.generate.checks import assert_valid
from tests.solver_core.design.tune.levels import DRAWN, PACK

TWO = replace(PACK, levels=(DRAWN, replace(DRAWN, id="last")))


def click(button):
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)


@pytest.fixture
def open_dialog(open_window, qtbot):
    def open_(action, pack=TWO):
        workbench = open_window(pack, features=["design", "playtest"])
        workbench.actions[action].trigger()
        dialog = workbench.window.findChild(GenerateDialog)
        qtbot.waitUntil(dialog.isVisible)
        dialog.form.columns.setValue(36)
        dialog.form.efforts.setCurrentText("Quick")
        return workbench, dialog

    return open_


def test_a_level_is_inserted_between_two_as_one_undo_step(open_dialog, settle):
    pack = replace(TWO, target=TargetCurve(((0, 0.1), (1, 0.4))))
    workbench, dialog = open_dialog("generate.insert", pack)
    assert dialog.form.targets() == [0.25]
    dialog.form.characters.boxes["tank"].setChecked(False)
    dialog.form.ingredients.boxes[Ingredient.COINS].setChecked(False)
    click(dialog.start_button)
    settle(workbench)
    assert dialog.status.text().endswith("Every aim is met.")
    assert dialog.review.aims[Aim.TARGET].text().startswith("Target met: 1 of 1 level on target")
    assert dialog.request.settings.earlier == (DRAWN,)
    assert not dialog.grab().isNull()
    click(dialog.accept_button)
    document = workbench.document
    first, new, last = document.pack.levels
    assert (first, last, document.level) == (*TWO.levels, new)
    assert (new.characters, new.width) == (("runner",), 36)
    assert "o" not in "".join(new.rows)
    document.undo()
    assert (document.pack, document.undo_text) == (pack, None)


def test_editing_goes_on_and_stopping_keeps_the_best_so_far(open_dialog, qtbot):
    workbench, dialog = open_dialog("generate.pack")
    document = workbench.document
    dialog.form.placements.setCurrentText(Placement.WHOLE_PACK.value)
    dialog.form.count.setValue(3)
    dialog.form.efforts.setCurrentText("Thorough")
    click(dialog.start_button)
    click(dialog.hide_button)
    assert document.edit_level("Paint", DRAWN.with_tiles({(5, 2): "o"}))
    edited = document.pack
    qtbot.waitUntil(lambda: dialog.best is not None, timeout=120_000)
    workbench.actions["generate.pack"].trigger()
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    assert dialog.isVisible()
    assert dialog.status.text().startswith("Stopped after")
    assert dialog.review.gallery.model().rowCount() == len(dialog.plot.line.getData()[1]) == 3
    assert dialog.accept_button.text() == "&Accept: replace 2 levels"

    document.apply("Change", replace(edited, characters=(replace(RUNNER, dash=3),)))
    assert "out of date" in dialog.status.text()
    document.undo()
    click(dialog.accept_button)
    assert document.pack.target.targets(3) == pytest.approx([0.05, 0.325, 0.6])
    for level in document.pack.levels:
        assert_valid(level, PACK.characters)
    document.undo()
    assert document.pack == edited


def on_cards(workbench):
    return [card.headline.text() for card in workbench.require(characters.install).cards.values()]


def test_levels_are_enlarged_played_rerolled_and_kept_one_by_one(open_dialog, settle, monkeypatch):
    monkeypatch.setattr("editor.features.design.generate.dialog.in_process", lambda work: work)
    monkeypatch.setitem(form._EFFORTS, "Quick", 4)
    workbench, dialog = open_dialog("generate.pack")
    review, canvas = dialog.review, workbench.canvas
    dialog.form.count.setValue(2)
    click(dialog.start_button)
    settle(workbench)
    first, second = (each.level for each in dialog.best.levels)

    QTest.keyClick(review.gallery, Qt.Key.Key_Return)
    click(review.next_button)
    settle(workbench)
    assert review.closeup.picture.pixmap().width() > 800
    assert review.title.text() == f"4  {second.label}"
    click(review.play_button)
    settle(workbench)
    assert canvas.mode.game.session.level.rows == canvas.level.rows == second.rows
    assert not dialog.isVisible()
    assert on_cards(workbench) == list(map(percent, dialog.best.levels[1].difficulties))
    QTest.keyClick(canvas, Qt.Key.Key_Escape)
    opened = workbench.figures.analysis(workbench.document.level.id).difficulties(0.25)
    assert on_cards(workbench) == list(map(percent, opened))
    assert (dialog.isVisible(), canvas.preview, workbench.document.pack) == (True, None, TWO)

    click(review.reroll_button)
    settle(workbench)
    same, other = (each.level for each in dialog.best.levels)
    assert same == first
    assert other.rows != second.rows
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    tick = review.gallery.card.tick(review.gallery.visualRect(dialog.results.index(0)))
    QTest.mouseClick(review.gallery.viewport(), Qt.MouseButton.LeftButton, pos=tick.center())
    assert dialog.accept_button.text() == "&Accept: add 1 level"
    click(dialog.accept_button)
    assert workbench.document.pack.levels == (*TWO.levels, other)


def test_levels_at_the_end_continue_the_curve(open_dialog):
    _, dialog = open_dialog("generate.pack", replace(TWO, target=TargetCurve(((0, 0), (1, 0.6)))))
    dialog.form.count.setValue(2)
    assert dialog.form.request().settings.targets == pytest.approx((0.4, 0.6))


def test_senseless_settings_are_explained(open_dialog):
    workbench, dialog = open_dialog("generate.pack")
    dialog.form.columns.setValue(2000)
    dialog.form.rows.setValue(2000)
    click(dialog.start_button)
    assert "over the limit of 300,000" in dialog.status.text()
    for box in dialog.form.characters.boxes.values():
        box.setChecked(False)
    click(dialog.start_button)
    assert "at least one character" in dialog.status.text()
    assert workbench.jobs.idle


def test_opening_another_pack_ends_the_run(open_dialog, settle):
    workbench, dialog = open_dialog("generate.pack")
    click(dialog.start_button)
    click(dialog.hide_button)
    workbench.document.load(PACK)
    assert not workbench.jobs.is_running("generate")
    settle(workbench)
    assert workbench.window.findChild(GenerateDialog) is None
    assert workbench.document.pack == PACK
