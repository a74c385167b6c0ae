from dataclasses import replace
from statistics import fmean

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from solver_core.model import TargetCurve
from tests.editor.panels import proposals_of
from tests.solver_core.design.generate.checks import difficulties
from tests.solver_core.design.tune.levels import DRAWN, PACK


def test_tuning_to_the_curve_is_previewed_and_applied_as_one_step(open_window, settle):
    pack = replace(PACK, target=TargetCurve(((0, 0.4),)))
    workbench = open_window(pack, features=["design"])
    document = workbench.document
    QTest.keyClick(workbench.window, Qt.Key.Key_F10)
    settle(workbench)
    assert workbench.canvas.preview is proposals_of(workbench).chosen.level
    assert document.pack == pack
    workbench.actions["proposals.apply"].trigger()
    assert fmean(difficulties(document.level, PACK.characters)) == pytest.approx(0.4, abs=0.05)
    document.undo()
    assert (document.pack, document.undo_text) == (pack, None)


def test_variants_replace_an_edited_one_only_when_told_to(open_window, settle):
    mine = replace(DRAWN, id="mine", variant_of="drawn", variant_slip=0.4)
    pack = replace(PACK, variants=(mine,))
    workbench = open_window(pack, features=["design"])
    document = workbench.document
    document.open_level("mine")
    workbench.actions["tune.variants"].trigger()
    settle(workbench)
    assert document.pack == pack
    [button] = [b for b in workbench.notices.findChildren(QAbstractButton) if b.text() == "Replace"]
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)
    assert {each.id: each.variant_slip for each in document.pack.variants} == {
        "mine": 0.4,
        "drawn-expert": 0.1,
    }
    assert document.level != mine
    document.undo()
    assert document.pack == pack


def test_variants_of_a_level_that_was_edited_meanwhile_are_dropped(open_window, settle):
    workbench = open_window(PACK, features=["design"])
    workbench.actions["tune.variants"].trigger()
    workbench.document.edit_level("Paint", DRAWN.with_tiles({(5, 2): "o"}))
    settle(workbench)
    assert (workbench.document.pack.variants, workbench.document.undo_text) == ((), "Paint")
