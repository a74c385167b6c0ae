from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from editor.features import intent
from editor.features.insight.accepting import AcceptDialog, AcceptedDialog
from editor.features.insight.overlays import Overlays
from editor.features.insight.problems_panel import ProblemsPanel
from editor.features.intent.dialog import MarkDialog
from editor.features.painting.tools import clipboard
from solver_core.analysis.problems import MarkState
from solver_core.model import Mark, MarkRule, Pack, Rect
from solver_core.model.editing.clips import copy
from tests.editor import gestures
from tests.solver_core.analysis.brute_force import HERO
from tests.solver_core.analysis.test_intent import GATE, WREN, marked


@pytest.fixture
def bench(open_window, settle):
    pack = Pack(levels=(GATE,), characters=(HERO, WREN), gap_limit=1)
    workbench = open_window(pack, features=["intent"])
    settle(workbench)
    return workbench


@pytest.fixture
def dialog(bench, qtbot):
    def find(kind):
        def shown():
            return [each for each in bench.window.findChildren(kind) if each.isVisible()]

        qtbot.waitUntil(lambda: bool(shown()))
        return shown()[0]

    return find


def test_a_mark_is_proved_after_each_edit_and_shows_what_breaks_it(bench, dialog, settle):
    gestures.keys("M")
    gestures.drag(bench, (0, 2))
    dialog(MarkDialog).accept()
    layer, mark = bench.require(intent.install), Mark(MarkRule.REQUIRED, Rect(0, 2, 1, 1))
    assert layer.states() == {mark: None}
    settle(bench)
    assert layer.states() == {mark: MarkState.BROKEN}
    bench.window.findChild(ProblemsPanel).list.activated.emit(
        bench.window.findChild(ProblemsPanel).model.index(0)
    )
    settle(bench)
    assert "Wren skips key A by hopping the gate" in bench.findChild(Overlays).legend.summary
    bench.document.edit_level("Ceiling", lambda level: replace(level, ceiling=True))
    assert layer.states() == {mark: None}
    settle(bench)
    assert layer.states() == {mark: MarkState.HOLDS}


def test_drawing_moving_editing_and_removing(bench, dialog):
    gestures.keys("M")
    gestures.drag(bench, (1, 0), (2, 1))
    form = dialog(MarkDialog)
    form.rule.setCurrentIndex(2)
    form.characters.item(1).setCheckState(Qt.CheckState.Unchecked)
    QTest.keyClicks(form.note, "Later")
    form.accept()
    gestures.drag(bench, (1, 0), (3, 2))
    mark = Mark(MarkRule.CLOSED, Rect(3, 2, 2, 2), ("hero",), "Later")
    assert bench.document.level.marks == (mark,)
    assert bench.require(intent.install).label(mark, None) == "Closed to Hero: Later"
    gestures.drag(bench, (3, 2))
    form = dialog(MarkDialog)
    form.characters.item(0).setCheckState(Qt.CheckState.Unchecked)
    assert not form.ok.isEnabled()
    form.rule.setCurrentIndex(3)
    form.accept()
    assert bench.document.level.marks == (replace(mark, rule=MarkRule.NOTE, characters=None),)
    gestures.drag(bench, (4, 3), button=Qt.MouseButton.RightButton)
    assert bench.document.level.marks == ()


def test_the_clipboard_keeps_a_mark_s_characters(qapp):
    level = marked(GATE, MarkRule.CLOSED, 0, 0, 1, 1, characters=("wren",))
    clipboard.put(copy(level, Rect(0, 0, 2, 2)))
    assert clipboard.take().source.marks == level.marks


def test_an_accepted_problem_is_quiet_until_it_changes_or_is_taken_back(bench, dialog, settle):
    panel = bench.window.findChild(ProblemsPanel)
    panel.list.setCurrentIndex(panel.model.index(0))
    panel.accept_button.click()
    form = dialog(AcceptDialog)
    assert not form.ok.isEnabled()
    QTest.keyClicks(form.reason, "For speed runs")
    form.accept()
    settle(bench)
    assert (panel.listed, panel.accepted_button.text()) == ([], "1 accepted")

    bench.document.edit_level("Lower", lambda level: level.with_tiles({(6, 0): "."}))
    settle(bench)
    assert any(each.problem.text.startswith("Hero") for each in panel.listed)
    bench.document.undo()
    settle(bench)
    assert panel.listed == []

    panel.accepted_button.click()
    accepted = dialog(AcceptedDialog)
    assert accepted.list.item(0).text().endswith("Reason: For speed runs")
    accepted.take_back.click()
    accepted.accept()
    settle(bench)
    assert len(panel.listed) == 1


def test_a_mark_claims_nothing_for_a_character_that_was_not_checked(bench, settle):
    level = marked(GATE, MarkRule.REQUIRED, 0, 2, 1, 1, characters=("hero", "wren"))
    level = marked(level, MarkRule.REQUIRED, 0, 2, 1, 1, characters=("wren",))
    level = marked(level, MarkRule.CLOSED, 0, 2, 1, 1, characters=("from-another-pack",))
    bench.document.edit_level("Mark", replace(level, characters=("hero",)))
    settle(bench)
    layer = bench.require(intent.install)
    assert [layer.label(*each) for each in layer.states().items()] == [
        "Required for Hero",
        "Required for nobody (not proved)",
        "Closed to nobody (not proved)",
    ]
