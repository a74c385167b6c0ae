from dataclasses import replace

import pytest

from editor.widgets import Theme
from editor.widgets.physics_form import PhysicsForm
from solver_core.fitting import fitted_character
from solver_core.model import Character, Physics
from tests.solver_core.fitting.games import FLAME, PIRATE


@pytest.fixture
def form(qtbot, qapp):
    theme = Theme(dark=False)
    form = PhysicsForm(theme, None)
    theme.setParent(form)
    qtbot.addWidget(form)
    return form


@pytest.fixture
def type_in(form, qtbot):
    def type_in(**texts):
        for key, text in texts.items():
            form.fields[key].selectAll()
            qtbot.keyClicks(form.fields[key], text or " ")

    return type_in


def test_the_jump_appears_once_enough_is_typed(form, type_in):
    type_in(tile="16", run="150", jump_height="56,5")
    assert form.fit is None
    empty = form.plot.grab().toImage()
    type_in(time_to_apex="0.375")
    typed = Physics(tile=16, run=150, jump_height=56.5, time_to_apex=0.375)
    assert form.fit.character.physics == typed
    assert form.plot.grab().toImage() != empty
    assert "9.375 tiles a second becomes 9" in form.notes.toPlainText()
    gravity = form.fields["gravity"]
    assert (gravity.isEnabled(), gravity.placeholderText()) == (False, "≈ 803.56")
    type_in(time_to_apex="")
    assert gravity.isEnabled()


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (
            {"gravity": "1,300"},
            "Gravity is 1,300, which could be 1300 or 1.300; type one of those.",
        ),
        ({"run": "fast"}, "Run speed is not a number."),
        ({"max_fall": "0"}, "Top fall speed is 0; it must be above 0."),
    ],
)
def test_a_bad_number_is_named_and_leaves_no_old_plot(form, type_in, texts, message):
    form.show_character(fitted_character(Character("a"), PIRATE), "#e69f00")
    type_in(**texts)
    assert (form.fit, form.plot.fit, form.status.text()) == (None, None, message)


def test_typing_survives_other_edits_but_not_another_character(form, type_in):
    hero = Character("a")
    form.show_character(hero, "#e69f00")
    type_in(tile="8")
    form.show_character(replace(hero, hearts=2), "#e69f00")
    assert form.fields["tile"].text() == "8"
    form.show_character(fitted_character(Character("b"), FLAME), "#e69f00")
    assert form.fit.character.physics == FLAME
