from collections import Counter
from dataclasses import replace

import pytest
import z3

from solver_core.errors import InvalidValueError, TooLargeError
from solver_core.model import Character, Level
from solver_core.movement.simulator import Simulator
from solver_core.movement.state import WIN
from solver_core.sat.counter import Count, ModelCounter
from solver_core.sat.encoding import START, encode
from solver_core.sat.plays import play_counter
from solver_core.sat.writers import to_dimacs, to_smtlib, variable_names
from tests.solver_core.sat.cases import MECHANICS, PACK, counts

TANK = Character("tank", jump_height=0, forward_only=True)
CORRIDOR = Level("corridor", ("....", "..G.", "####"), start=(0, 1), moves=5)
FIGURES = pytest.mark.parametrize("figure", ["winning", "total"])


def ganak(dimacs):
    counter = pytest.importorskip("pyganak").Counter()
    header, *lines = (line.split() for line in dimacs.splitlines() if not line.startswith("c"))
    assert header[:2] == ["p", "cnf"]
    assert int(header[3]) == len(lines)
    assert {line[-1] for line in lines} == {"0"}
    counter.new_vars(int(header[2]))
    counter.add_clauses([list(map(int, line[:-1])) for line in lines])
    return counter.count()


@FIGURES
def test_z3_counts_the_worked_cases(figure):
    cases = counts(figure, 1, 60) + counts(figure, 0, 0)[::8]
    assert len(cases) > 20
    for level, character_id, expected in cases:
        encoding = encode(level, character_id, PACK.characters, wins_only=figure == "winning")
        assert play_counter(encoding).count() == Count(expected), (level.id, character_id)


@FIGURES
@pytest.mark.slow
def test_ganak_counts_the_dimacs_file(figure):
    cases = sorted(counts(figure, 100, 5_000), key=lambda case: case[2])
    cases = [cases[0], *[case for case in cases if case[0].enemies][:2]]
    assert len(cases) == 3
    for level, character_id, expected in cases:
        encoding = encode(level, character_id, PACK.characters, wins_only=figure == "winning")
        assert ganak(to_dimacs(encoding)) == expected, (level.id, character_id)


@FIGURES
def test_the_formula_has_the_worked_counts_of_every_mechanic(figure):
    """Counted layer by layer, as most have far too many models to list."""
    cases = counts(figure, 0, 10**9, MECHANICS)
    assert len(cases) > 50
    for level, character_id, expected in cases:
        encoding = encode(level, character_id, MECHANICS.characters, wins_only=figure == "winning")
        plays, going_on = Counter({START: 1}), set()
        for layer in encoding.layers:
            for state, _, result in layer.tolist():
                plays[result] += plays[state]
                going_on.add(state)
        ended = sum(count for state, count in plays.items() if state not in going_on)
        assert ended * bool(encoding.layers) == expected, (level.id, character_id)


@FIGURES
def test_both_files_count_the_plays_among_lifts(figure):
    cases = [case for case in counts(figure, 2, 3_000, MECHANICS) if case[0].lifts]
    assert len(cases) > 2
    for level, character_id, expected in sorted(cases, key=lambda case: case[2])[:3]:
        encoding = encode(level, character_id, MECHANICS.characters, wins_only=figure == "winning")
        assert ganak(to_dimacs(encoding)) == expected, (level.id, character_id)
        assert play_counter(encoding).count() == Count(expected), (level.id, character_id)


@pytest.mark.parametrize(("wins_only", "expected"), [(True, 10), (False, 16)])
def test_the_smtlib_script_has_one_model_a_play_over_all_its_variables(wins_only, expected):
    encoding = encode(CORRIDOR, "tank", [TANK], wins_only=wins_only)
    context = z3.Context()
    variables = [z3.Bool(name, context) for name in variable_names(encoding)[1:]]
    formula = z3.parse_smt2_string(to_smtlib(encoding), ctx=context)
    assert ModelCounter(variables, formula).count() == Count(expected)


def test_each_model_is_a_list_of_inputs_that_wins():
    level, character_id, expected = next(c for c in counts("winning", 20, 900) if c[0].enemies)
    encoding = encode(level, character_id, PACK.characters)
    simulator = Simulator(level, PACK.character(character_id))
    models = play_counter(encoding).models()
    assert len(models) == expected
    for model in models:
        state = simulator.begin(level.start_of(character_id))
        for given in (each for each in encoding.inputs if model[each.name]):
            state = simulator.play_tick(state, given.tick, given.direction, given.action).result
        assert state == WIN


@pytest.mark.parametrize(
    "level", [replace(CORRIDOR, start=None), CORRIDOR.with_tiles({(2, 1): "."})]
)
def test_a_draft_has_no_models(level):
    encoding = encode(level, "tank", [TANK], wins_only=False)
    assert play_counter(encoding).count() == Count(0)
    assert ganak(to_dimacs(encoding)) == 0


def test_an_id_cannot_break_out_of_its_comment():
    encoding = encode(replace(CORRIDOR, id="a\n1 0\n(assert false)"), "tank", [TANK])
    assert ganak(to_dimacs(encoding)) == 10
    assert "\n(assert false)" not in to_smtlib(encoding)


def test_too_large_a_formula_is_refused_by_name():
    with pytest.raises(TooLargeError, match=r"'corridor'.*'tank'.*over 10 moves"):
        encode(CORRIDOR, "tank", [TANK], max_moves=10)


def test_the_early_refusal_agrees_with_the_formula_s_size(monkeypatch):
    size = sum(map(len, encode(CORRIDOR, "tank", [TANK]).layers))
    assert encode(CORRIDOR, "tank", [TANK], max_moves=size).layers
    monkeypatch.delattr("solver_core.sat.encoding.winning_plays")  # It is the slow part.
    with pytest.raises(TooLargeError):
        encode(CORRIDOR, "tank", [TANK], max_moves=size - 1)


def test_an_unknown_character_is_refused():
    with pytest.raises(InvalidValueError, match="no character 'ghost'"):
        encode(CORRIDOR, "ghost", [TANK])
