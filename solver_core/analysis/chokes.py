"""Choke points: columns (rows, in a tall level) that all paths cross within a few cells."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.findings import WIDEST_CHOKE, Choke, Mask, is_tall
from solver_core.analysis.grids import SKY, along_tracks
from solver_core.counting.chance import Chances, ChanceTable
from solver_core.counting.graph import MoveGraph
from solver_core.counting.timeline import Timeline, seek, timeline_of
from solver_core.movement.state import ENDINGS, WIN, unpack
from solver_core.runtime.compiled import kernel
from solver_core.runtime.job import Job

_ABSENT = 30_000


class _PathCoverage(NamedTuple):
    used: Mask
    """By move: some winning play makes it."""
    lines: NDArray[np.int16]
    """By move: the column or row in which it ends."""
    extents: NDArray[np.int16]
    """By tick parity and node: the range of lines that every path arriving there has covered so
    far. Stored as (highest line, negated lowest line), so that `min` intersects two ranges."""


def find_chokes(analysis: CharacterAnalysis, job: Job) -> list[Choke]:
    """Each line that every win enters, and in which all wins together use at most three places."""
    if not analysis.can_win:
        return []
    graph, tall = analysis.graph, is_tall(analysis.level)
    states = unpack(graph.states)
    lines = states.y if tall else states.x
    paths = _PathCoverage(
        used=np.zeros(len(graph.moves), np.bool_),
        lines=graph.move_ends()[tall],
        extents=np.full((2, len(graph.states), 2), _ABSENT, np.int16),
    )
    paths.extents[1, graph.start] = lines[graph.start], -lines[graph.start]
    # With no slips, the chance is 1 where a win is still possible and 0 elsewhere.
    table, timeline = ChanceTable(graph, analysis.budget, 0, job.part(0, 0.4)), timeline_of(graph)
    for tick in analysis.ticks(job.part(0.4, 1)):
        _follow_wins(graph, timeline, paths, table.at(tick + 1, job), tick)

    places = along_tracks(graph, paths.used, job) > 0
    places[states.y[graph.start] + SKY, states.x[graph.start]] = True
    by_line = places[SKY:] if tall else places.T
    highest, lowest_negated = paths.extents[:, WIN].min(axis=0).tolist()
    chokes = []
    for line in np.flatnonzero(by_line.sum(axis=1) <= WIDEST_CHOKE).tolist():
        if -lowest_negated <= line <= highest:
            along = np.flatnonzero(by_line[line]).tolist()
            chokes.append(Choke(line, tuple((n, line) if tall else (line, n - SKY) for n in along)))
    return chokes


@kernel
def _follow_wins(
    graph: MoveGraph, timeline: Timeline, paths: _PathCoverage, later: Chances, tick: int
) -> None:
    seek(graph, timeline, tick)
    before, after = paths.extents[tick & 1], paths.extents[~tick & 1]
    for node in range(ENDINGS, len(before)):
        high, low = before[node, 0], before[node, 1]
        if high == _ABSENT:
            continue
        before[node, 0] = before[node, 1] = _ABSENT
        for move in range(graph.first_move[node], graph.first_move[node + 1]):
            target, line = timeline.targets[move], paths.lines[move]
            if later[target] > 0:
                paths.used[move] = True
                after[target, 0] = min(after[target, 0], max(high, line))
                after[target, 1] = min(after[target, 1], max(low, -line))
