"""Where a character can come to stand alive with no way left to win."""

from dataclasses import replace

import numpy as np

from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.clusters import bounds, clusters
from solver_core.analysis.findings import Mask, Trap
from solver_core.analysis.grids import grounded
from solver_core.analysis.reach import visits
from solver_core.analysis.stranding import find_stranding
from solver_core.counting.distances import NEVER, distances_from
from solver_core.counting.graph import build_graph
from solver_core.counting.grouping import group
from solver_core.model import Cell
from solver_core.movement.state import WIN, pack, unpack
from solver_core.runtime.job import Job


def find_traps(analysis: CharacterAnalysis, job: Job) -> list[Trap]:
    """Reachable grounded states with no win even with no enemies, full hearts and no budget.

    A character that cannot win has none. Expensive checks run only on the remaining candidates.
    """
    if not analysis.can_win:
        return []
    graph, standing = analysis.graph, grounded(analysis.graph)
    if len(graph.switches.records):
        stuck, free = find_stranding(analysis, job)
    else:
        stuck = _hopeless(analysis, standing, job)
        if not stuck.any():
            return []
        standing &= visits(analysis, job).nodes
        stuck, free = standing & stuck, standing & ~stuck
    free_cells = _cells(analysis, free)
    return [
        Trap(tuple(cells), bounds(cells), always=not free_cells.issuperset(cells))
        for cells in clusters(_cells(analysis, stuck), within=3)
    ]


def _hopeless(analysis: CharacterAnalysis, nodes: Mask, job: Job) -> Mask:
    graph, to_win = analysis.graph, analysis.graph.to_win
    if analysis.can_stomp:  # Leave out the ways that need an enemy to bounce on.
        arrivals = group([(graph.targets, graph.sources)], len(graph.states), job)
        to_win = distances_from(WIN, arrivals, job)
    stuck: Mask = nodes & (to_win == NEVER)
    return stuck & ~_saved_by_hearts(analysis, stuck, job)


def _saved_by_hearts(analysis: CharacterAnalysis, candidates: Mask, job: Job) -> Mask:
    states, full = analysis.graph.states, analysis.character.hearts
    hurt = candidates & (analysis.graph.field("hearts") < full)
    if hurt.any():
        healed = np.asarray(pack(unpack(states[hurt])._replace(hearts=full)))
        bare = build_graph(
            replace(analysis.level, enemies=()), analysis.character, job, healed.tolist()
        )
        assert bare is not None
        hurt[hurt.copy()] = np.isin(healed, bare.states[bare.to_win != NEVER])
    return hurt


def _cells(analysis: CharacterAnalysis, nodes: Mask) -> set[Cell]:
    states = unpack(analysis.graph.states[nodes])
    return set(zip(states.x.tolist(), states.y.tolist(), strict=True))
