from dataclasses import replace
from statistics import fmean

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from editor.features.design.proposals.marks import ChangeMark, marks_of
from editor.features.design.proposals.panel import ProposalsPanel
from solver_core.analysis.difference import Difference
from solver_core.model import Checkpoint, Lift, Pack, Rect, TargetCurve
from solver_core.phrasing import percent
from tests.editor.panels import proposals_of
from tests.solver_core.design.generate.checks import difficulties
from tests.solver_core.design.tune.levels import FERRY, HERO, HOPS, WORLD
from tests.solver_core.design.tune.test_mechanics import PITS


def test_tuning_to_the_curve_is_previewed_and_applied_as_one_step(open_window, settle):
    pack = only(HOPS, target=TargetCurve(((0, 0.4),)))
    workbench = open_window(pack, features=["design"])
    document = workbench.document
    QTest.keyClick(workbench.window, Qt.Key.Key_F10)
    settle(workbench)
    assert workbench.canvas.preview is proposals_of(workbench).chosen.level
    assert document.pack == pack
    workbench.actions["proposals.apply"].trigger()
    assert fmean(difficulties(document.level, [HERO])) == pytest.approx(0.4, abs=0.05)
    document.undo()
    assert (document.pack, document.undo_text) == (pack, None)


def only(level, **more):
    return Pack(levels=(level,), characters=(HERO,), **more)


def run(workbench, settle, action):
    workbench.actions[action].trigger()
    settle(workbench)
    return workbench.window.findChild(ProposalsPanel)


def test_a_miss_is_a_warning_with_its_limits(open_window, settle):
    workbench = open_window(only(replace(HOPS, locks=(Rect(0, 0, 16, 3),))), features=["design"])
    panel = run(workbench, settle, "tune.easier")
    assert (panel.note.text()[:7], panel.note.property("role")) == ("Missed:", "warning")
    assert panel.limits.isVisible()
    assert "Locked regions" in panel.limits.text()


@pytest.mark.parametrize(
    ("level", "mark"),
    [
        (replace(FERRY, locks=(Rect(0, 0, 16, 2), Rect(0, 2, 3, 1))), ChangeMark.ALTERED),
        (replace(PITS, locks=(Rect(0, 0, 50, 1), Rect(0, 2, 50, 1))), ChangeMark.ADDED),
    ],
    ids=["lift", "checkpoint"],
)
def test_a_changed_entity_is_marked_and_applied_as_one_step(open_window, settle, level, mark):
    workbench = open_window(only(level), features=["design"])
    run(workbench, settle, "tune.easier")
    review, document = proposals_of(workbench), workbench.document
    new = (set(review.chosen.level.entities) - set(level.entities)).pop()
    assert isinstance(new, Lift if level.lifts else Checkpoint)
    assert dict(marks_of(review.difference))[new.at] is mark
    review.apply()
    assert new in document.level.entities
    document.undo()
    assert (document.level, document.undo_text) == (level, None)


def test_variants_are_previewed_and_replace_an_edited_one_only_when_told_to(open_window, settle):
    mine = replace(HOPS, id="mine", variant_of="hops", variant_slip=0.4)
    pack = only(HOPS, variants=(mine,))
    workbench = open_window(pack, features=["design"])
    document, review = workbench.document, proposals_of(workbench)
    document.open_level("mine")
    panel = run(workbench, settle, "tune.variants")
    assert document.pack == pack
    assert [panel.tabs.tabText(index) for index in (0, 1)] == ["For expert", "For novice"]
    panel.tabs.setCurrentIndex(1)
    novices = workbench.canvas.preview
    assert (novices.variant_slip, review.difference) == (0.4, Difference.between(HOPS, novices))
    assert panel.details.figures["hero"][1].text() == percent(*difficulties(novices, [HERO], 0.4))
    assert panel.apply_button.text() == "Replace"
    QTest.mouseClick(panel.apply_button, Qt.MouseButton.LeftButton)
    assert {each.id: each.variant_slip for each in document.pack.variants} == {
        "mine": 0.4,
        "hops-expert": 0.1,
    }
    assert document.pack.level("mine").rows == novices.rows != mine.rows
    document.undo()
    assert document.pack == pack


def test_variants_of_a_level_that_was_edited_meanwhile_cannot_be_added(open_window, settle):
    workbench = open_window(only(HOPS), features=["design"])
    workbench.actions["tune.variants"].trigger()
    workbench.document.edit_level("Paint", HOPS.with_tiles({(5, 0): "o"}))
    settle(workbench)
    proposals_of(workbench).apply()
    assert (workbench.document.pack.variants, workbench.document.undo_text) == ((), "Paint")


def test_a_variant_opens_at_its_own_skill_with_its_differences_marked(open_window):
    workbench = open_window(WORLD, features=["design"], start_solver=False)
    canvas, shown = workbench.canvas, []
    for level_id in ("level-3-novice", "level-3-expert", "level-3", "level-3-novice"):
        workbench.document.open_level(level_id)
        shown.append(workbench.view.skill.name)
    assert shown == ["novice", "expert", "regular", "novice"]
    marked, corner = canvas.grab().toImage(), canvas.view.point(13, 11).toPoint()
    workbench.actions["tune.differences"].trigger()
    assert marked.pixel(corner) != canvas.grab().toImage().pixel(corner)


def test_a_tuning_to_the_curve_is_out_of_date_once_its_target_moves(open_window, settle):
    curve = TargetCurve(((0, 0.4), (1, 0.6)))
    pack = Pack(levels=(HOPS, replace(HOPS, id="next")), characters=(HERO,), target=curve)
    workbench = open_window(pack, features=["design"])
    panel, review = run(workbench, settle, "tune.curve"), proposals_of(workbench)
    for change, holds in (
        ({"target": TargetCurve(((0, 0.4), (1, 0.9)))}, True),
        ({"target": TargetCurve(((0, 0.1), (1, 0.6)))}, False),
        ({"target": None}, False),
        ({"levels": pack.levels[::-1]}, False),
    ):
        workbench.document.apply("Change", replace(pack, **change))
        assert (review.applicable, panel.again_button.isVisible()) == (holds, not holds)
