from collections import defaultdict
from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from solver_core.analysis.blockage import find_blockage
from solver_core.analysis.chokes import find_chokes
from solver_core.analysis.flow import find_flow
from solver_core.analysis.jumps import find_jumps
from solver_core.analysis.reach import find_reach
from solver_core.analysis.route_tree import build_route_tree
from solver_core.analysis.take_offs import fewest_take_offs
from solver_core.analysis.traps import find_traps
from solver_core.model import Cause, Character, Checkpoint, Enemy, Lift
from solver_core.runtime.job import Job
from tests.reference import ACTIONS, DIRECTIONS, GROUNDED, Game, State
from tests.solver_core.analysis.brute_force import HERO, Case, cases, cells_of, few, level_of

HOLE = Case(level_of("S...G", "##.##", "##.##", "##.##", "#####", moves=8), HERO)
# The enemy is too slow to be landed on in time, so the bounce that the graph holds never comes.
MISSED_STOMP = Case(
    level_of("......", "......", "S....G", "######", moves=3, enemies=[Enemy((5, 2), (1, 2), 1)]),
    Character("hero", jump_height=1, jump_distance=2, stomp=True),
)
LADDER_HOP = Case(
    level_of(".G", ".H", "SH", "##", moves=4), Character("hero", jump_height=1, jump_distance=2)
)
THREE_LEGS = Case(
    level_of(
        "........",
        "S..^...G",
        "#.###.##",
        moves=9,
        checkpoints=[Checkpoint((2, 1)), Checkpoint((4, 1))],
    ),
    HERO,
)
# The lift comes down once, too fast to be boarded again.
ONE_WAY_LIFT = Case(
    level_of(
        "S....G",
        "##..##",
        "##..##",
        "##..##",
        "##..##",
        "######",
        moves=12,
        lifts=[Lift((2, 1), (2, 4), speed=8, repeat="restart", gone=3)],
    ),
    replace(HERO, jump_height=1, jump_distance=3),
)
# The lifts repeat only long after the budget. The pit's floor is a trap unless a lift serves it.
SLOW_LIFTS = [
    Case(replace(ONE_WAY_LIFT.level, moves=6, lifts=[lift]), ONE_WAY_LIFT.character)
    for lift in (Lift((2, 1), (2, 4), speed=0.5), Lift((2, 1), (3, 1), speed=0.2))
]


@few
@given(cases())
@example(MISSED_STOMP)
def test_reach(case):
    reach = find_reach(case.study, Job())
    survived = [track for *_, track, end in case.made() if end not in ("spikes", "enemy")]
    places = {place for track in survived for place in track if place[1] < case.level.height}
    touched = {cell for place in places for cell in case.game.body(place)}
    assert cells_of(reach.cells) == set(filter(case.level.contains, touched))
    standing = {foot for state in case.standing() for foot in case.game.feet(state.place)}
    assert cells_of(reach.standing) == set(filter(case.level.contains, standing))


@few
@given(cases())
@example(HOLE)
@example(ONE_WAY_LIFT)
@example(SLOW_LIFTS[0])
@example(SLOW_LIFTS[1])
def test_traps(case):
    can_win = case.game.fewest_moves(case.budget) is not None
    assume(not can_win or case.game.period * len(case.study.graph.states) < 8_000)
    stuck = case.stuck() if can_win else ()
    found = {cell for trap in find_traps(case.study, Job()) for cell in trap.cells}
    assert found == {state.place for state in stuck}


@few
@given(cases(), st.sampled_from([0, 0.25, 1]))
@example(THREE_LEGS, 0.25)
def test_danger_and_traffic(case, slip):
    flow, legs = find_flow(case.study, slip, Job()), case.legs()
    chances = [leg.game.clear_chance(leg.budget, slip) for leg in legs]
    tries = [1 / chance if len(legs) > 1 else 1 for chance in chances]
    plays = 1 + sum(count - 1 for count in tries)
    cleared, timed_out = 1 / plays if len(legs) > 1 else chances[0], 0
    expected = defaultdict(lambda: np.zeros_like(flow.pits))
    for leg, chance, count in zip(legs, chances, tries, strict=True):
        endings, late, visits = leg.crowd(slip)
        timed_out += late * count / plays
        for (ending, cell), share in endings.items():
            if cell:
                expected[ending][cell[::-1]] += share * count / plays
        for cell in filter(case.level.contains, visits):
            expected["traffic"][cell[::-1]] += visits[cell] / (chance or 1)
    assert flow.leg_chances == pytest.approx(chances if len(legs) > 1 else [])

    grids = {"pit": flow.pits, "spikes": flow.spikes, "enemy": flow.enemies}
    for name, grid in (grids | {"traffic": flow.traffic}).items():
        assert grid == pytest.approx(expected[name], rel=1e-6, abs=1e-12), name
    assert (flow.timed_out, flow.cleared) == pytest.approx((timed_out, cleared), rel=1e-6)
    assert sum(flow.losses) == pytest.approx(1, rel=1e-12)


@few
@given(cases())
@example(Case(level_of("#####", "a.SAG", "#####", moves=7), HERO))
@example(Case(level_of("#####", "..S.G", "#####", moves=7), HERO))
def test_chokes(case):
    axis, start = int(case.level.height > case.level.width), case.level.start
    entered = case.wins(
        frozenset([start[axis]]), lambda lines, _, track: lines | {p[axis] for p in track}
    )
    used = {start, *(place for _, _, track, _ in case.made(wins_only=True) for place in track)}
    expected = {}
    for line in frozenset.intersection(*entered) if entered else ():
        places = {place for place in used if place[axis] == line}
        if line >= 0 and len(places) <= 3:
            expected[line] = places
    assert {each.line: set(each.cells) for each in find_chokes(case.study, Job())} == expected


@few
@given(cases())
@example(LADDER_HOP)
def test_fewest_take_offs(case):
    game, fewest, wins = case.game, {case.game.start(): 0}, []
    for tick in range(1, case.budget + 1):
        before, fewest = fewest, {}
        for (state, count), given_ in product(before.items(), product(DIRECTIONS, ACTIONS)):
            if given_[0] < 0 and case.character.forward_only:
                continue
            outcome = game.outcome(state, game.move(state, *given_, tick), tick)
            after = count + (given_[1] == "jump" and state.phase[0] not in ("rise", "air_rise"))
            if outcome == "win":
                wins.append(after)
            elif isinstance(outcome, State):
                fewest[outcome] = min(after, fewest.get(outcome, after))
    assert fewest_take_offs(case.study, Job()) == min(wins, default=None)


@few
@given(cases())
def test_a_blockage_is_somewhere_that_the_character_gets_to(case):
    blockage = find_blockage(case.study, Job())
    assert (blockage is None) == (case.game.fewest_moves(case.budget) is not None)
    if blockage:
        states = case.standing() | {case.game.start()}
        if case.study.result.cause is Cause.TERRAIN:
            empty = Game(case.level, case.character, ())
            if case.level.lifts:
                assume(empty.period <= 24)
            states |= _beyond(empty, [case.game.start()])[0]
        assert blockage.place in {state.place for state in states}


@few
@given(cases())
def test_the_route_tree_has_each_floor_once_and_flights_that_join_them(case):
    tree = build_route_tree(case.study, Job())
    floors = [stretch for stretch in tree.search.visited if not stretch.is_goal]
    listed = [(cell, stretch.keys) for stretch in floors for cell in stretch.area.cells()]

    def on_floor(x, y):
        pairs = [
            (case.game.tile(i, j), case.game.tile(i, j + 1)) for i, j in case.game.feet((x, y))
        ]
        return any(below in "#%=!/ABC" or (below == "H" != own) for own, below in pairs)

    expected = {(s.place, "".join(sorted(s.keys)).upper()) for s in case.standing()}
    expected = {each for each in expected if on_floor(*each[0])} | {(case.level.start, "")}
    assert len(set(listed)) == len(listed)
    assert set(listed) <= expected
    axis = int(case.level.height > case.level.width)
    lines = [cell[axis] for cell in (case.level.start, *case.level.find("G"))]
    before_goal = {place for place, _ in expected if min(lines) <= place[axis] <= max(lines)}
    assert before_goal <= {cell for cell, _ in listed}
    assert bool(tree.search.solutions) == (case.game.fewest_moves(case.budget) is not None)

    hops = {(state.place, track[-1]) for _, state, track, _ in case.made()}
    for step in tree.search.steps[1:-1]:
        flight = tree.flights[step.node]
        assert step.below.node.area.covers(flight[0])
        assert set(pairwise(flight)) <= hops
        assert any(map(step.node.area.covers, case.game.body(flight[-1])))


@few
@given(cases())
def test_jumps(case):
    jumps = find_jumps(case.level, case.character, case.level.start, Job())
    game = Game(replace(case.level, lifts=()), case.character, ())
    start = game.start()
    assert (jumps is not None) == (start.phase == GROUNDED)
    if jumps:
        states, hops = _beyond(game, [start], one_flight=True)
        landed = (state for state in states - {start} if state.phase == GROUNDED)
        landings = {foot for state in landed for foot in game.feet(state.place)}
        assert cells_of(jumps.landings) == set(filter(case.level.contains, landings))
        assert all(set(pairwise(arc)) <= hops for arc in jumps.arcs)


def _beyond(game, frontier, one_flight=False):
    """The states that follow with no limit of time, and the pairs of places one tick apart."""
    period, hops = game.period, set()
    queue = [(state, 1) for state in frontier]
    seen = set(queue)
    for state, tick in queue:
        for move in game.moves(state, tick):
            hops.add((state.place, move[0][-1][0]))
            after = game.outcome(state, move, tick), tick % period + 1
            if isinstance(after[0], State) and after not in seen:
                seen.add(after)
                if not (one_flight and after[0].phase == GROUNDED):
                    queue.append(after)
    return {state for state, _ in seen}, hops
