"""A level that is slow to analyse gets a shorter search, which says so."""

from dataclasses import replace

import pytest

from solver_core.design.tune import effort
from solver_core.design.tune.goals import TuningMode, to_difficulty
from solver_core.design.tune.offers import tune_level
from solver_core.design.tune.trials import Trials
from solver_core.model import AGILE, RUNNER, TANK
from solver_core.runtime.job import Job
from tests.solver_core.design.generate.checks import assert_valid, difficulties
from tests.solver_core.design.tune.levels import DRAWN, PACK

ALL_THREE = replace(PACK, characters=(TANK, RUNNER, AGILE))


@pytest.fixture
def allow(monkeypatch):
    """Sets the bound to so many trials, and gives the list of those made of every character."""
    made, measure = [], Trials._measure

    def counted(self, edits, job):
        made.extend([edits] * (len(self.ids) == 3))
        return measure(self, edits, job)

    def allow(count):
        work = Trials(DRAWN, ALL_THREE.characters, 0.25, Job()).work
        monkeypatch.setattr(effort, "ALLOWED", count * work)
        monkeypatch.setattr(Trials, "_measure", counted)
        return made

    return allow


def test_a_bounded_search_is_short_true_and_the_same_on_any_number_of_threads(allow):
    made = allow(40)
    offer, met = tune_level(ALL_THREE, "drawn", TuningMode.EASIER, workers=1)
    assert met
    assert len(made) <= 40
    assert offer.limits == "This level is slow to analyse, so the search was cut short."
    for each in offer.proposals:
        assert each.after.difficulties(0.25) == difficulties(each.level, ALL_THREE.characters)
        assert_valid(each.level, ALL_THREE.characters)
    assert tune_level(ALL_THREE, "drawn", TuningMode.EASIER, workers=3).offer == offer


def test_with_no_effort_to_spare_it_tries_a_little_and_says_whose_figures_it_went_by(allow):
    made = allow(0)
    offer, _ = tune_level(ALL_THREE, "drawn", TuningMode.EASIER)
    assert offer.proposals
    assert len(made) <= 6
    assert offer.note.endswith(" for Runner.")
    offer, met = tune_level(ALL_THREE, "drawn", to_difficulty(ALL_THREE, "drawn", 0.95))
    assert not met
    assert offer.limits.startswith("This level is slow to analyse, so the search was cut short. ")
    assert "for Runner alone" in offer.limits
