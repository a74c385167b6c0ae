import threading
from collections import Counter

import pytest

from editor.features.insight.overlays import Overlays
from editor.features.insight.problems_panel import ProblemsPanel
from editor.features.playtest.ghosts.replay import Replay
from editor.state.query import Query
from solver_core.counting import solver as level_solver
from solver_core.errors import InvalidValueError
from solver_core.model import RUNNER, TANK, Pack
from tests.editor.samples import beatable, pit


@pytest.fixture
def workbench(open_scripted):
    return open_scripted(Pack(characters=(TANK,), levels=(pit("one", 2),)), features=[])


def rate(workbench):
    workbench.figures.solver.answer("one", {"tank": beatable(0.5)})


def test_a_query_waits_for_the_cards_and_answers_only_the_last_question(workbench, settle):
    query, ran = Query(workbench.jobs, "Work"), []
    for number in (1, 2, 3, 3):
        query.ask(number, lambda _, number=number: ran.append(number) or 10 * number)
    settle(workbench)
    assert (ran, query.stale) == ([], True)
    rate(workbench)
    settle(workbench)
    assert (ran, query.value, query.answered, query.stale) == ([3], 30, 3, False)
    query.ask(3, lambda _: 0)
    assert not query.stale
    query.ask(4, lambda _: 40)
    assert (query.value, query.note) == (30, "updating…")


def test_reach_waits_only_for_the_chosen_verdict_and_danger_for_the_cards(open_scripted, settle):
    workbench = open_scripted(Pack(characters=(TANK, RUNNER), levels=(pit("one", 2),)), ["insight"])
    overlays = workbench.findChild(Overlays)
    overlays.show("reach")
    settle(workbench)
    assert overlays.query.stale
    rate(workbench)
    settle(workbench)
    assert overlays.query.value.marks
    overlays.show("danger")
    settle(workbench)
    assert overlays.query.stale


def test_an_overtaken_answer_is_never_shown(workbench, settle):
    query, release, shown = Query(workbench.jobs, "Work", immediate=True), threading.Event(), []
    query.changed.connect(lambda: shown.append(query.value))
    query.ask(1, lambda _: release.wait(60) and "old")
    query.ask(2, lambda _: "new")
    release.set()
    settle(workbench)
    assert shown == [None, "new"]


def test_a_query_stops_and_resumes_with_the_counts(workbench, settle):
    query = Query(workbench.jobs, "Work")
    query.ask(1, lambda _: "done")
    workbench.figures.solver.stop()
    settle(workbench)
    assert (query.value, query.note) == (None, "stopped")
    workbench.figures.solver.resume()
    rate(workbench)
    settle(workbench)
    assert (query.value, query.note) == ("done", "")


@pytest.mark.parametrize(("kind", "is_bug"), [(InvalidValueError, False), (ValueError, True)])
def test_an_error_replaces_the_value_and_only_a_bug_gets_a_notice(workbench, settle, kind, is_bug):
    def fail(_):
        raise kind("no goal")

    query = Query(workbench.jobs, "Work", immediate=True)
    for work in (lambda _: "fine", fail):
        query.ask(work, work)
        settle(workbench)
    assert (query.value, query.error_text, query.stale) == (None, "no goal", False)
    assert bool(workbench.notices.shown) == is_bug


def test_a_figure_that_nobody_read_is_still_shown_as_stale_after_an_edit(workbench):
    rate(workbench)
    workbench.document.edit_level("Spike", lambda level: level.with_tiles({(0, 0): "^"}))
    figure = workbench.figures.figure("one", "tank", lambda result: result.clear.get(0.25))
    assert (figure.value, figure.stale) == (beatable(0.5).clear[0.25], True)


def test_cards_overlays_problems_and_ghosts_share_one_graph_for_each_edit(
    open_window, settle, monkeypatch
):
    built, build = Counter(), level_solver.build_graph

    def counted(level, character, job):
        graph = build(level, character, job)
        built[level.rows, character.id] += 1
        return graph

    pack = Pack(characters=(TANK, RUNNER), levels=(pit("one", 2), pit("two", 3)))
    workbench = open_window(pack, ["characters", "insight", "playtest"])
    for action in ("overlay.danger", "ghosts.race"):
        workbench.actions[action].trigger()
    settle(workbench)
    monkeypatch.setattr(level_solver, "build_graph", counted)
    workbench.document.edit_level("Widen", pit("one", 5))
    settle(workbench)

    rows = workbench.document.level.rows
    assert built == {(rows, "tank"): 1, (rows, "runner"): 1}
    assert workbench.findChild(Overlays).query.answered.level.rows == rows
    assert [bool(team.routes) for team, _ in workbench.findChild(Replay).ghosts.teams] == [0, 1]
    [(problem, stale), *_] = workbench.window.findChild(ProblemsPanel).listed
    assert (problem.level_id, problem.kind, stale) == ("one", "unbeatable", False)
