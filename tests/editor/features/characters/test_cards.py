from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from editor.features.characters import CardNote
from editor.features.characters.skills_dialog import SkillsDialog
from solver_core.formats.pack import load_pack
from solver_core.model import Character, LevelAnalysis, Pack, Result, Skill, Status, TargetCurve
from solver_core.runtime.folders import resource
from tests.editor.panels import cards_of, finish_layout
from tests.editor.samples import BLOCKED, beatable, pit, touch

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def workbench(open_scripted):
    return open_scripted(Pack(levels=(pit("one"), pit("two"))), ["characters"])


@pytest.fixture
def answer(qtbot, workbench):
    def give(moves=100, **results):
        with qtbot.waitSignal(workbench.figures.changed):
            workbench.figures.solver.answer(workbench.document.level.id, results, moves)
        return cards_of(workbench).cards["tank"]

    return give


def test_the_corridor_has_ten_paths(open_window, settle, qtbot):
    workbench = open_window(load_pack(resource("samples", "corridor.leap")), ["characters"])
    settle(workbench)
    card = cards_of(workbench).cards["tank"]
    assert card.paths.text() == "10 paths"
    assert card.shortest.line.tip.startswith("2 ticks")
    qtbot.mouseClick(card.copy_button, LEFT)
    assert QGuiApplication.clipboard().text() == "10"


def test_a_wider_pit_blocks_the_tank_and_troubles_the_runner(open_window, settle):
    workbench = open_window(Pack(levels=(pit("one", 2),)), ["characters"])
    settle(workbench)
    panel = cards_of(workbench)
    assert not panel.gap_flag.text()
    workbench.document.edit_level("Widen", pit("one", 7))
    settle(workbench)
    assert panel.cards["tank"].headline.text() == "blocked by terrain"
    assert panel.cards["runner"].change.text().startswith("▲")
    assert panel.gap_flag.text().endswith("harder for Tank")
    workbench.document.undo()
    settle(workbench)
    assert panel.cards["runner"].change.text().startswith("▼")


def test_figures_are_in_designers_words(answer):
    card = answer(tank=beatable(0.82, winning=31 * 10**47))
    assert card.headline.text() == "18%"
    assert card.clears.text() == "Clears 82% of plays · 1.2 attempts"
    assert card.paths.text() == "3.1×10⁴⁸ paths"
    assert card.shortest.text() == "Shortest win 4.0 s"
    assert card.abilities.text() == "Jump 2↑ 4→, 3 hearts, smashes"


def test_a_beatable_level_never_reads_as_impossible(answer):
    card = answer(tank=beatable(1e-30))
    assert card.headline.text() == ">99.9%"
    assert card.clears.text().startswith("Clears <0.1%")
    card = answer(tank=beatable(0.0))
    assert card.clears.text() == "Clears under 10⁻³⁰⁸ of plays · over 10³⁰⁸ attempts"


def test_thousands_of_digits_are_copied(answer, qtbot):
    qtbot.mouseClick(answer(tank=beatable(0.5, winning=10**5000)).copy_button, LEFT)
    assert QGuiApplication.clipboard().text() == "1" + "0" * 5000


def test_old_figures_stay_dimmed_until_each_new_one_arrives(workbench, answer, qtbot):
    card = answer(tank=beatable(0.8))
    touch(workbench.document)
    qtbot.waitUntil(lambda: card.headline.opacity < 0.5)
    assert card.headline.text() == "20%"
    assert not card.copy_button.isEnabled()

    answer(tank=Result(status=Status.OK, fewest_moves=25, clear={0.25: 0.7}), moves=120)
    assert (card.headline.text(), card.headline.opacity) == ("30%", 1)
    assert card.paths.line.stale
    assert "budget of 100 ticks" in card.paths.line.tip
    assert (card.change.text(), card.status_line.text()) == ("▲10", "new budget")


def test_figures_that_a_drag_has_overtaken_show_as_stale(workbench, answer, qtbot):
    card, solver = answer(tank=beatable(0.8)), workbench.figures.solver
    touch(workbench.document)
    rated = Result(status=Status.OK, fewest_moves=25, clear={0.25: 0.7})
    solver.overtaken_analysis = LevelAnalysis(
        level_id="one", moves=100, meant_for=("tank",), results={"tank": rated}
    )
    qtbot.waitUntil(lambda: card.headline.text() == "30%")
    assert card.headline.line.stale
    assert "budget of 100 ticks" in card.paths.line.tip


def test_another_level_does_not_inherit_figures(workbench, answer):
    card = answer(tank=beatable(0.8))
    workbench.document.open_level("two")
    assert (card.headline.text(), card.paths.text()) == ("…", "")


def test_no_status_or_note_moves_the_cards(workbench, answer, qtbot):
    panel, pressed, places = cards_of(workbench), [], set()
    notes = {}
    panel.add_notes(notes.get)
    note = CardNote(
        "Can't get past column 41: gap of 6; Tank clears 4", {"Mend": lambda: pressed.append(1)}
    )
    for result, notes["tank"] in (
        (beatable(0.5), None),
        (Result(status=Status.INCOMPLETE, detail="The level has no goal."), None),
        (BLOCKED, None),
        (BLOCKED, note),
    ):
        card = answer(tank=result)
        finish_layout()
        places.add(panel.cards["agile"].geometry().getRect())
    assert len(places) == 1
    assert card.notes.label.text() == note.text
    qtbot.mouseClick(card.notes.buttons["Mend"], LEFT)
    assert pressed == [1]


def test_too_large_replaces_the_figures_with_advice(workbench, answer):
    answer(tank=beatable(0.5))
    touch(workbench.document)
    card = answer(tank=Result(status=Status.TOO_LARGE, detail="split the level."))
    assert (card.headline.text(), card.detail.text()) == ("too large", "Split the level.")
    assert card.detail.isVisible()
    assert not card.clears.isVisible()


def test_progress_shows_on_the_card(workbench, answer):
    workbench.figures.solver.report(ready=False)
    assert answer().clears.text() == "Preparing the solver…"
    workbench.figures.solver.report(ready=True, counting=0.4)
    card = answer(tank=replace(beatable(0.5), winning=None, total=None))
    assert card.status_line.text() == "digits 40%"


def test_the_flag_follows_the_limit_and_the_characters_meant(workbench, answer):
    document, panel = workbench.document, cards_of(workbench)
    results = {"tank": beatable(0.4), "runner": beatable(0.9), "agile": beatable(0.8)}
    answer(**results)
    assert panel.gap_flag.text() == "Uneven: 50 points harder for Tank"
    document.apply("Limit", replace(document.pack, gap_limit=0.6))
    answer(**results)
    assert not panel.gap_flag.text()
    document.undo()
    document.edit_level("Meant", replace(document.level, characters=("runner", "agile")))
    assert answer(**results).not_meant.isVisible()
    assert not panel.gap_flag.text()


def test_the_flag_allows_for_the_difference_that_the_target_asks_for(workbench, answer):
    document, panel = workbench.document, cards_of(workbench)
    results = {"tank": beatable(0.4), "runner": beatable(0.9), "agile": beatable(0.8)}
    for offset, flag in ((0.4, ""), (0.1, "Uneven: 40 points harder for Tank than planned")):
        target = TargetCurve(((0, 0.2),), offsets={"tank": offset})
        document.apply("Target", replace(document.pack, target=target))
        answer(**results)
        assert panel.gap_flag.text() == flag


def test_paths_wait_for_the_number_of_all_plays(answer):
    card = answer(tank=replace(beatable(0.5), total=None, log_total=None))
    assert card.paths.text() == "Counting paths…"


def test_the_change_never_calls_a_beatable_level_impossible(workbench, answer):
    answer(tank=beatable(0.5))
    touch(workbench.document)
    assert "50% → >99.9%" in answer(tank=beatable(1e-30)).change.line.tip


def test_sixteen_cards_scroll_to_the_chosen_one(open_scripted, qtbot):
    characters = tuple(Character(f"c{number}") for number in range(16))
    workbench = open_scripted(Pack(characters=characters, levels=(pit("one"),)), ["characters"])
    cards = cards_of(workbench).cards
    qtbot.mouseClick(cards["c1"], LEFT)
    assert workbench.view.character.id == "c1"
    assert cards["c15"].visibleRegion().isEmpty()
    for _ in range(2):
        qtbot.keyClick(cards["c1"], Qt.Key.Key_Up)
    assert workbench.view.character.id == "c15"
    assert cards["c15"].visibleRegion().boundingRect() == cards["c15"].rect()


def test_the_skill_switch_by_mouse_and_key(workbench, qtbot):
    tabs = cards_of(workbench).skills.tabs
    qtbot.mouseClick(tabs, LEFT, pos=tabs.tabRect(2).center())
    assert workbench.view.slip == 0.4
    qtbot.keyClick(workbench.window, Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
    assert (workbench.view.slip, tabs.currentIndex()) == (0.1, 0)


def test_skills_are_edited_in_one_step(open_scripted, qtbot):
    before = Pack(levels=(pit("one"),), skills=(Skill("exact", 0.12345), Skill("gone", 0.3)))
    workbench = open_scripted(before, ["characters"])
    switch = cards_of(workbench).skills
    qtbot.mouseClick(switch.edit_button, LEFT)
    dialog = workbench.window.findChild(SkillsDialog)
    ok = dialog.buttons.button(dialog.buttons.StandardButton.Ok)
    qtbot.mouseClick(dialog.rows[1].remove_button, LEFT)
    qtbot.mouseClick(dialog.add_button, LEFT)
    assert not ok.isEnabled()
    qtbot.keyClicks(dialog.rows[1].name, "Exact")
    assert dialog.problem.text() == "Two skills have the same name."
    qtbot.keyClicks(dialog.rows[1].name, " & co")
    qtbot.keyClick(dialog.gap_limit, Qt.Key.Key_Up)
    qtbot.mouseClick(ok, LEFT)

    pack = workbench.document.pack
    assert pack.skills == (Skill("exact", 0.12345), Skill("Exact & co", 0.5))
    assert (pack.gap_limit, switch.tabs.tabText(1)) == (0.31, "Exact && co")
    workbench.document.undo()
    assert workbench.document.pack == before


def test_no_win_is_no_alarm_on_a_level_meant_for_others(workbench, answer):
    assert answer(tank=BLOCKED).headline.line.role == "bad"
    document = workbench.document
    document.edit_level("Meant", replace(document.level, characters=("runner",)))
    headline = answer(tank=BLOCKED).headline.line
    assert (headline.text, headline.role) == ("can't win", "muted")
