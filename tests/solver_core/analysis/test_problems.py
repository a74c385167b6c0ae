from dataclasses import replace

import pytest

from solver_core.analysis.inspection import level_problems
from solver_core.analysis.pack_inspection import pack_problems
from solver_core.analysis.problems import ProblemKind, figure_problems
from solver_core.counting import explore
from solver_core.counting.solver import LevelSolver
from solver_core.model import (
    RUNNER,
    STARTER_CHARACTERS,
    TANK,
    LevelAnalysis,
    Pack,
    Rect,
    Result,
    Status,
    TargetCurve,
)
from solver_core.runtime.job import Job
from tests.solver_core.analysis.brute_force import level_of

FLAT = level_of("S..G", "####")
GAP = level_of("S..........G", "###......###")


def texts(level, characters=(TANK, RUNNER)):
    return [problem.text for problem in level_problems(LevelSolver(level, characters), Job())]


def rated(*difficulties, **settings):
    """The problems of a pack whose levels have these difficulties for Tank and Runner."""
    levels = tuple(replace(FLAT, id=str(n)) for n in range(len(difficulties)))
    analyses = {}
    for level, pair in zip(levels, difficulties, strict=True):
        results = {
            id_: Result(status=Status.UNBEATABLE if d == 1 else Status.OK, clear={0.25: 1 - d})
            for id_, d in zip(
                ("tank", "runner"), pair if type(pair) is tuple else (pair,) * 2, strict=True
            )
        }
        analyses[level.id] = LevelAnalysis(
            level_id=level.id, moves=40, meant_for=tuple(results), results=results
        )
    pack = Pack(levels=levels, characters=(TANK, RUNNER), **settings)
    return [(p.level_id, p.kind, *p.characters) for p in figure_problems(pack, analyses, 0.25)]


def test_a_beatable_level_never_reads_as_impossible():
    results = {
        id_: Result(status=Status.OK, clear={0.25: chance})
        for id_, chance in (("tank", 1e-30), ("runner", 0.5))
    }
    analysis = LevelAnalysis(level_id=FLAT.id, moves=40, meant_for=tuple(results), results=results)
    [problem] = figure_problems(Pack(levels=(FLAT,)), {FLAT.id: analysis}, 0.25)
    assert problem.text.startswith("Difficulty is >99.9% for Tank and 50% for Runner")


def test_only_those_that_a_level_is_meant_for_have_problems():
    assert texts(GAP) == ["Tank can't get past column 2: gap of 6; Tank clears 4."]
    assert texts(replace(GAP, characters=("runner",))) == []


def test_what_a_draft_lacks_is_said_once():
    assert texts(replace(FLAT, start=None, rows=("o...", "####"))) == [
        "The level has no start and no goal."
    ]


def test_a_start_in_a_wall_is_a_click_away():
    [problem] = level_problems(
        LevelSolver(replace(FLAT, starts={"tank": (1, 1)}), [TANK, RUNNER]), Job()
    )
    assert problem.text.startswith("Tank: The body does not fit")
    assert problem.place == Rect(1, 1, 1, 1)


def test_too_large(monkeypatch):
    monkeypatch.setattr(explore, "MAX_STATES", 5)
    assert [each.kind for each in level_problems(LevelSolver(FLAT, [TANK]), Job())] == [
        ProblemKind.TOO_LARGE
    ]


def test_characters_share_a_trap():
    level = level_of("S....G", *["##..##"] * 5, "######")
    assert texts(level, STARTER_CHARACTERS) == [
        "Tank and Runner can get stuck at columns 2–3, row 5."
    ]


def test_a_prize_is_a_problem_only_if_nobody_reaches_it():
    rows = ("ooo....b...G", "............", "....o.......", *["." * 12] * 2, "...........G")
    assert texts(level_of(*rows, "S..........G", "#" * 12)) == [
        "Tank and Runner skip key B: the level has no door B.",
        "Nobody can reach the goal at column 11, row 0.",
        "Nobody can reach key B at column 7, row 0.",
        "Nobody can reach 3 coins at columns 0–2, row 0.",
    ]


def test_scattered_coins_make_a_short_list_that_leaves_none_out():
    found = texts(level_of("o...." * 8, "#" * 40, "S" + "." * 38 + "G", "#" * 40))
    assert [text.split()[3] for text in found] == ["1", "1", "1", "1", "4"]


def test_a_gap_is_flagged_above_the_limit_unless_the_target_asks_for_it():
    assert rated((0.5, 0.1)) == [("0", "gap", "tank", "runner")]
    assert rated((0.5, 0.1), gap_limit=0.45) == []
    assert rated((0.5, 0.1), target=TargetCurve(((0, 0.1),), offsets={"tank": 0.4})) == []


@pytest.mark.parametrize(
    ("difficulties", "spikes"),
    [
        ((0.1, 0.5, 0.2), ["1"]),
        ((0.1, 0.5, 0.4), []),
        ((0.1, 0.2, 0.6), ["2"]),
        ((0.1, 1, 0.5, 0.1), ["2"]),
        ((0.9,), []),
    ],
)
def test_spikes(difficulties, spikes):
    assert rated(*difficulties) == [(id_, "spike") for id_ in spikes]


def test_a_peak_on_target_is_no_spike():
    assert rated(0.1, 0.5, 0.1, target=TargetCurve(((0, 0.1), (0.5, 0.5), (1, 0.1)))) == []


def test_the_band_holds_for_the_mean_and_for_each_offset():
    ramp = TargetCurve(((0, 0.1), (1, 0.3)))
    assert rated(0.14, 0.26, 0.24, target=ramp) == [("1", "off_target"), ("2", "off_target")]
    offset = TargetCurve(((0, 0.2),), offsets={"tank": 0.2})
    assert rated((0.3, 0.3), target=offset) == [("0", "off_target", "tank")]


def test_a_pack_lists_its_variants_last():
    variant = replace(GAP, id="variant", variant_of="flat", variant_slip=0.1)
    levels = (replace(FLAT, id="flat"), replace(FLAT, id="draft", start=None))
    found = pack_problems(Pack(levels=levels, variants=(variant,)), 0.25, Job())
    assert [(p.level_id, p.kind) for p in found] == [
        ("draft", "incomplete"),
        ("variant", "unbeatable"),
    ]
