"""Finds verdicts that hang on a jump within a quarter of a tile of failing or of working."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from solver_core.analysis.best_routes import shortest_route
from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.clusters import bounds
from solver_core.analysis.grids import grounded
from solver_core.analysis.problems import Problem, ProblemKind
from solver_core.counting.solver import LevelSolver
from solver_core.errors import TooLargeError
from solver_core.fitting import MARGIN, edited_traits, fitted_character
from solver_core.model import Cell, Status
from solver_core.movement.state import ENDINGS, GROUNDED, unpack
from solver_core.runtime.job import Job


def marginal_problem(analysis: CharacterAnalysis, job: Job) -> Problem | None:
    """None unless the character is fitted to its physics, and `MARGIN` would flip its verdict."""
    character, level, wins = analysis.character, analysis.level, analysis.can_win
    if not character.physics or edited_traits(character):
        return None
    changed = fitted_character(character, character.physics, -MARGIN if wins else MARGIN)
    if changed == character:
        return None
    solver = LevelSolver(replace(level, checkpoints=()), [changed])
    if solver.verdict(changed.id, job).status is not (Status.UNBEATABLE if wins else Status.OK):
        return None
    other = CharacterAnalysis(solver, changed.id, job)
    jump = _deciding_jump(analysis, other, job) if wins else _deciding_jump(other, analysis, job)
    which = "its jumps"
    if jump:
        which = "the jump from column {}, row {} to column {}, row {}".format(*jump[0], *jump[1])
    text = (
        f"{character.label} only just wins: a quarter of a tile less would spoil {which}."
        if wins
        else f"{character.label} only just fails: a quarter of a tile more would save {which}."
    )
    area = bounds(jump) if jump else None
    return Problem(ProblemKind.MARGINAL, level.id, text, (character.id,), area)


def _deciding_jump(
    winner: CharacterAnalysis, loser: CharacterAnalysis, job: Job
) -> tuple[Cell, Cell] | None:
    """The take-off and landing of the flight on which the winner leaves the loser behind for good.

    None if the loser can stand in all the same places, and fails only for its timing.
    """
    try:
        route = shortest_route(winner.graph, winner.budget, job)
    except TooLargeError:
        return None
    assert route is not None
    standing = unpack(loser.graph.states[grounded(loser.graph)])

    def loser_gets_to(tick: int) -> bool:
        if route.states[tick] < ENDINGS:
            return (
                loser.solver.explore(loser.character.id, job).shortest_without_enemies is not None
            )
        state = unpack(int(route.states[tick]))
        there = (standing.x == state.x) & (standing.y == state.y) & (standing.keys == state.keys)
        return not tick or bool(np.any(there & (standing.hearts >= state.hearts)))

    def place(tick: int) -> Cell:
        x, y = route.place(tick)
        return x, max(y, 0)

    on_ground = [
        tick for tick in range(1, route.ticks) if unpack(int(route.states[tick])).phase == GROUNDED
    ]
    for take_off, landing in reversed(list(pairwise([0, *on_ground, route.ticks]))):
        if loser_gets_to(take_off) and not loser_gets_to(landing):
            return place(take_off), place(landing)
    return None
