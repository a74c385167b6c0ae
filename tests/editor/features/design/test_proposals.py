import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QListView

from editor.features.design.proposals.marks import ChangeMark, marks_of
from editor.features.design.proposals.panel import ProposalsPanel
from solver_core.analysis.difference import Difference
from solver_core.counting import analyze_level
from solver_core.design.proposal import Offer, Proposal
from solver_core.errors import TooLargeError
from solver_core.model import STARTER_CHARACTERS, TANK, Enemy, Pack
from tests.editor.gestures import drag, keys
from tests.editor.panels import proposals_of
from tests.solver_core.design.repair.test_beatable import WALL

OTHER = replace(WALL, id="other", name="<b>Other</b>")


def proposal(tiles):
    level = WALL.with_tiles(tiles)
    before, after = (
        analyze_level(each, STARTER_CHARACTERS, counts=False) for each in (WALL, level)
    )
    return Proposal(original=WALL, level=level, before=before, after=after)


@pytest.fixture(scope="module")
def offer():
    return Offer((proposal({(4, 3): "#"}), proposal({(5, 1): "."})), "A <i>note</i>.")


@pytest.fixture
def bench(open_window):
    return open_window(Pack(levels=(WALL, OTHER)), features=["design", "painting"])


@pytest.fixture
def panel(bench, offer, settle):
    def search():
        proposals_of(bench).search("Mend it", lambda _: offer, again=search)

    search()
    settle(bench)
    return bench.window.findChild(ProposalsPanel)


def click(qtbot, button):
    assert button.isVisible()
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)


def test_the_first_is_previewed_with_figures_and_the_level_is_untouched(bench, panel, offer):
    assert bench.canvas.preview is offer.proposals[0].level
    assert not bench.document.modified
    before, after = (label.text() for label in panel.details.figures["tank"])
    assert (before, after[-1]) == ("can't win", "%")
    assert panel.details.changes.text() == "• Add a solid tile at column 4, row 3"
    labels = [label for label in panel.findChildren(QLabel) if label.text()]
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}


def test_the_keyboard_picks_and_applies_one_as_a_single_undo_step(bench, panel, offer):
    keys("Right")
    assert bench.canvas.preview is offer.proposals[1].level
    keys("Return")
    assert (bench.document.level, bench.canvas.preview) == (offer.proposals[1].level, None)
    assert not panel.isVisible()
    assert bench.canvas.hasFocus()
    assert bench.document.undo_text == "Mend it"
    bench.document.undo()
    assert (bench.document.level, bench.document.undo_text) == (WALL, None)


def test_the_figures_follow_the_shown_skill(bench, panel):
    regular = panel.details.figures["tank"][1].text()
    bench.view.show_skill(replace(bench.document.pack.skills[2]))
    assert panel.details.figures["tank"][1].text() != regular


def test_an_edit_makes_them_stale_and_its_undo_revives_them(bench, panel, qtbot):
    keys("Escape")
    assert bench.canvas.preview is None
    drag(bench, (2, 0))
    assert panel.note.text().startswith("Out of date")
    assert panel.details.changes.property("role") == "dimmed"
    edited = bench.document.level
    keys("Ctrl+Return")
    proposals_of(bench).apply()
    assert bench.document.level is edited
    assert panel.again_button.isVisible()
    bench.document.undo()
    click(qtbot, panel.apply_button)
    assert bench.document.level.rows[3] == "....##...G"


def test_a_changed_character_makes_them_stale(bench, panel):
    faster = replace(TANK, speed=9), *STARTER_CHARACTERS[1:]
    bench.document.apply("Edit", lambda pack: replace(pack, characters=faster))
    assert bench.canvas.preview is None
    assert not panel.apply_button.isVisible()


def test_they_are_never_applied_to_another_level(bench, panel, offer, qtbot):
    bench.document.open_level("other")
    proposals_of(bench).apply()
    assert not bench.document.modified
    click(qtbot, panel.back_button)
    assert bench.canvas.preview is offer.proposals[0].level


def test_deleting_their_level_drops_them(bench, panel):
    bench.document.apply("Delete", lambda pack: replace(pack, levels=(OTHER,)))
    assert not panel.isVisible()


def test_a_result_that_comes_after_an_edit_is_not_previewed(bench, offer, settle):
    edited = threading.Event()
    proposals_of(bench).search("Mend it", lambda _: edited.wait(60) and offer)
    drag(bench, (2, 0))
    edited.set()
    settle(bench)
    assert (bench.canvas.preview, proposals_of(bench).applicable) == (None, False)
    assert bench.canvas.hasFocus()


def test_cancel_stops_the_search(bench, qtbot, settle):
    def endless(task):
        while True:
            task.report(None, "Still looking")
            threading.Event().wait(0.005)

    proposals_of(bench).search("Mend it", endless)
    panel = bench.window.findChild(ProposalsPanel)
    qtbot.waitUntil(lambda: panel.note.text() == "Still looking", timeout=180_000)
    click(qtbot, panel.discard_button)
    settle(bench)
    assert not panel.isVisible()


def test_a_refusal_is_shown_in_the_panel(bench, settle):
    def refuse(_):
        raise TooLargeError("too big")

    proposals_of(bench).search("Mend it", refuse)
    settle(bench)
    panel = bench.window.findChild(ProposalsPanel)
    assert (panel.note.text(), panel.apply_button.isVisible()) == (
        "The search stopped: too big",
        False,
    )


def test_changes_are_marked_on_the_canvas_by_shape(bench, panel, offer):
    marked = bench.canvas.grab().toImage()
    bench.canvas.show_preview(replace(offer.proposals[0].level))
    corner = bench.canvas.view.point(5, 3).toPoint()
    assert marked.pixel(corner) != bench.canvas.grab().toImage().pixel(corner)

    old = replace(WALL, enemies=(Enemy((1, 3), (2, 3)),))
    new = WALL.with_tiles({(4, 3): "=", (5, 1): ".", (5, 2): "%"})
    assert dict(marks_of(Difference.between(old, new))) == {
        (4, 3): ChangeMark.ADDED,
        (5, 1): ChangeMark.REMOVED,
        (5, 2): ChangeMark.ALTERED,
        (1, 3): ChangeMark.REMOVED,
    }


@pytest.mark.parametrize("clicked", ["before", "after"])
def test_escape_ends_the_preview_after_a_click_in_the_level_list(
    open_window, offer, settle, clicked
):
    bench = open_window(Pack(levels=(WALL, OTHER)), features=["design", "levels"])
    levels = bench.window.findChild(QListView)
    levels.setFocus()
    proposals_of(bench).search("Mend it", lambda _: offer)
    settle(bench)
    assert (bench.canvas.preview is not None, levels.hasFocus()) == (True, False)
    if clicked == "after":
        levels.setFocus()
    keys("Escape")
    assert (bench.canvas.preview, bench.canvas.hasFocus()) == (None, True)
