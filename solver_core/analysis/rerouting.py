"""Routes that avoid some cells, or lead into them.

Each is the shortest win of a copy of the graph in which some moves end the play, so it allows for
enemies, lifts and the budget exactly as the verdict does.
"""

from collections.abc import Callable

import numpy as np

from solver_core.analysis.best_routes import shortest_route
from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.findings import Mask
from solver_core.analysis.route import Route
from solver_core.counting.distances import distances_from
from solver_core.counting.grouping import Ids, group
from solver_core.movement.state import CAUGHT, PIT, SPIKED, WIN
from solver_core.runtime.job import Job

_OUTCOMES = ("plain", "harmed", "stomped")


def win_without(analysis: CharacterAnalysis, moves: Mask, job: Job) -> Route | None:
    """The shortest win that makes none of these moves."""
    return _shortest(analysis, moves, lambda chosen, ends: np.where(chosen, PIT, ends), job)


def way_into(analysis: CharacterAnalysis, moves: Mask, job: Job) -> Route | None:
    """The shortest play that makes one of these moves and is not killed in it. It ends there."""

    def redirect(chosen: Mask, ends: Ids) -> Ids:
        survived = chosen & (ends != SPIKED) & (ends != CAUGHT)
        return np.where(survived, WIN, np.where(ends == WIN, PIT, ends))

    return _shortest(analysis, moves, redirect, job)


def _shortest(
    analysis: CharacterAnalysis, moves: Mask, redirect: Callable[[Mask, Ids], Ids], job: Job
) -> Route | None:
    graph = analysis.graph
    targets, contacts = redirect(moves, graph.targets), graph.contacts.copy()
    sources = graph.main_node[graph.sources]
    arrivals = [(targets, sources)]
    for outcome in _OUTCOMES:
        contacts[outcome] = redirect(moves[contacts["move"]], contacts[outcome])
        arrivals.append((contacts[outcome].copy(), sources[contacts["move"]]))
    to_win = distances_from(WIN, group(arrivals, len(graph.states), job), job)[graph.main_node]
    # The movers' bounds on the ticks to a win are about the old wins, so they are dropped.
    near_enemy, near_lift = graph.nearest_to_enemy.copy(), graph.switches.nearest.copy()
    near_enemy[:, 1] = near_lift[:, 1] = 0
    rerouted = graph._replace(
        targets=targets,
        contacts=contacts,
        to_win=to_win,
        nearest_to_enemy=near_enemy,
        switches=graph.switches._replace(nearest=near_lift),
    )
    return shortest_route(rerouted, analysis.budget, job)
