from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver_core.analysis.best_routes import shortest_route
from solver_core.analysis.inspection import level_problems
from solver_core.analysis.intent import intent_faults
from solver_core.analysis.problems import INTENT_KINDS, MARK_KINDS, MarkState, mark_state
from solver_core.counting.solver import LevelSolver
from solver_core.model import AcceptedProblem, Checkpoint, Enemy, Lift, Mark, MarkRule, Portal, Rect
from solver_core.runtime.job import Job
from tests.solver_core.analysis.brute_force import HERO, analysis_of, cases, few, level_of

REQUIRED, SECRET, CLOSED, NOTE = MarkRule
WREN = replace(HERO, id="wren", name="Wren", air_jumps=1)
GATE = level_of("......#..", "......#..", "a.S...A.G", "#########")
LEDGE = level_of("....", "#...", "#...", "#...", "#S.G", "####")


def marked(level, rule, *area, **more):
    return replace(level, marks=(*level.marks, Mark(rule, Rect(*area), **more)))


def found(level, *characters):
    problems = level_problems(LevelSolver(level, characters or (HERO, WREN)), Job(), INTENT_KINDS)
    return [f"{problem.kind}: {problem.text}" for problem in problems]


@few
@given(cases(), st.data())
def test_marks_against_brute_force(case, data):
    level, game = case.level, case.game
    x, y = (data.draw(st.integers(0, side - 1)) for side in (level.width, level.height))
    area = Rect(x, y, data.draw(st.integers(1, 2)), data.draw(st.integers(1, 3)))
    cells = set(filter(level.contains, area.cells()))

    def touches(places):
        return any(cells & set(game.body(place)) for place in places if place[1] < level.height)

    is_pick_up = area[2:] == (1, 1) and game.tile(x, y) in "abco+"
    starts = touches([level.start]) and not is_pick_up
    wins = case.wins(starts, lambda seen, _, track: seen or touches(track))
    made = [
        (tick, state, track)
        for tick, state, track, end in case.made()
        if end not in ("spikes", "enemy")
    ]
    expected = {"closed"} if starts or any(touches(track) for *_, track in made) else set()
    if False in wins:
        expected.add("required")
    if wins:
        main = shortest_route(case.study.graph, case.budget, Job())
        if True not in wins or starts or any(map(touches, main.tracks)):
            expected.add("secret")

    study = analysis_of(
        replace(level, marks=tuple(Mark(it, area) for it in MarkRule)), case.character
    )
    faults = intent_faults(study, Job(), MARK_KINDS)
    assert {fault.kind for fault in faults} == expected
    for fault in (each for each in faults if each.route):
        plays = {(game.start(), False)}
        for tick, (_, place) in enumerate(pairwise(fault.route), 1):
            plays = {
                (end, seen or touches(track))
                for state, seen in plays
                if not isinstance(state, str)
                for track, end in case.options(state, tick)
                if track[-1] == place
            }
        shown = ("win", False) in plays if fault.kind == "required" else any(s for _, s in plays)
        assert shown or starts


def test_a_key_that_can_be_skipped_is_reported_once_whether_marked_or_not():
    text = "Wren skips key A by hopping the gate at column 6, above the top of the level."
    assert found(GATE) == [f"skipped_key: {text}"]
    assert found(marked(GATE, REQUIRED, 0, 2, 1, 1)) == [f"required: {text}"]
    assert found(marked(GATE, REQUIRED, 0, 2, 3, 1)) == [f"skipped_key: {text}"]
    assert found(marked(GATE, SECRET, 0, 2, 1, 1, characters=("wren",))) == []
    assert found(replace(GATE, ceiling=True)) == []


def test_either_key_of_a_letter_will_do():
    assert found(level_of("a.S.aAG", "#######", ceiling=True)) == []


@pytest.mark.parametrize(
    ("level", "text"),
    [
        (level_of("a.S.G", "#####"), "Hero and Wren skip key A: the level has no door A."),
        (level_of("Aa.S.G", "######"), "Hero and Wren skip key A: no door A is in the way."),
        (
            level_of("aS.A.G", "######", ceiling=True, portals=[Portal((2, 0), (4, 0))]),
            "Hero and Wren skip key A by taking the portal at column 2, row 0.",
        ),
        (
            marked(level_of("S.o.G", "#####"), REQUIRED, 2, 0, 1, 1),
            "Hero and Wren skip the required coin at column 2, row 0 by passing over it.",
        ),
        (
            marked(LEDGE, CLOSED, 0, 0, 1, 1),
            "Wren gets to the closed area at column 0, row 0 with an air jump.",
        ),
        (
            marked(LEDGE, SECRET, 0, 0, 1, 1),
            "Hero can't get to the secret area at column 0, row 0.",
        ),
        (
            marked(LEDGE, SECRET, 2, 4, 1, 1, characters=("hero",)),
            "The shortest route of Hero passes through the secret area at column 2, row 4.",
        ),
        (
            marked(level_of(".S.G", *[".###"] * 3, "####"), SECRET, 0, 3, 1, 1),
            "Hero can get to the secret area at column 0, row 3, "
            "but not win afterwards within 40 ticks.",
        ),
    ],
)
def test_wording(level, text):
    assert [each.partition(": ")[2] for each in found(level)] == [text]


def test_the_proof_allows_for_enemies_lifts_and_the_budget():
    corridor = marked(level_of("....S.G", "#######", ceiling=True), CLOSED, 0, 0, 1, 1)
    assert found(corridor, HERO)
    assert not found(replace(corridor, moves=3), HERO)
    assert not found(replace(corridor, enemies=[Enemy((2, 0), (2, 0))]), HERO)
    tower = marked(LEDGE, CLOSED, 0, 0, 1, 1)
    [text] = found(replace(tower, lifts=[Lift((1, 5), (1, 1), speed=8)]), HERO)
    assert text.endswith("by riding a lift.")


def test_a_mark_holds_only_if_it_was_proved():
    def state(level):
        problems = level_problems(LevelSolver(level, (HERO, WREN)), Job())
        return mark_state(level.marks[0], level, (HERO, WREN), problems), problems

    level = marked(GATE, REQUIRED, 0, 2, 1, 1)
    broken, [problem] = state(level)
    assert broken is MarkState.BROKEN
    accepted = (AcceptedProblem(problem.kind, problem.text, "For speed runs"),)
    assert state(replace(level, accepted=accepted))[0] is MarkState.ACCEPTED
    assert state(replace(level, ceiling=True))[0] is MarkState.HOLDS
    assert state(replace(level, moves=2))[0] is MarkState.UNPROVED
    assert state(replace(level, start=None))[0] is MarkState.UNPROVED


def test_checkpoints_change_no_proof():
    level = marked(marked(GATE, REQUIRED, 0, 2, 1, 1), CLOSED, 5, 0, 1, 1)
    level = marked(marked(level, SECRET, 1, 1, 1, 1), REQUIRED, 4, 2, 1, 1)
    level = replace(level, moves=24)
    assert len(found(level)) > 2
    for keys in ("", "a"):  # A checkpoint may hand out the key, or lie past the gate without it.
        for at in ((3, 2), (7, 2)):
            assert found(replace(level, checkpoints=[Checkpoint(at, keys)])) == found(level)
