"""The columns, or the rows of a tall level, where all the ways to win crowd together."""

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


class _WinningShares(NamedTuple):
    used: Mask
    """By move: some winning play makes it."""
    lines: NDArray[np.int16]
    """By move: the column or row in which it ends."""
    extents: NDArray[np.int16]
    """By the parity of the tick and by node, over the winning plays that are there before that
    tick: the least of their highest lines so far, and the least of their lowest ones negated."""


def find_chokes(study: CharacterAnalysis, job: Job) -> list[Choke]:
    """Each line that every win enters, and in which all wins together use at most three places."""
    if not study.can_win:
        return []
    graph, tall = study.graph, is_tall(study.level)
    states = unpack(graph.states)
    lines, moved = (states.y, graph.moves["down"]) if tall else (states.x, graph.moves["across"])
    ways = _WinningShares(
        used=np.zeros(len(graph.moves), np.bool_),
        lines=lines.astype(np.int16)[graph.sources] + moved,
        extents=np.full((2, len(graph.states), 2), _ABSENT, np.int16),
    )
    ways.extents[1, graph.start] = lines[graph.start], -lines[graph.start]
    # With no slips, the chance is 1 where a win is still possible and 0 elsewhere.
    table, timeline = ChanceTable(graph, study.budget, 0, job.part(0, 0.4)), timeline_of(graph)
    for tick in study.ticks(job.part(0.4, 1)):
        _follow_wins(graph, timeline, ways, table.at(tick + 1, job), tick)

    places = along_tracks(graph, ways.used, job) > 0
    places[states.y[graph.start] + SKY, states.x[graph.start]] = True
    by_line = places[SKY:] if tall else places.T
    highest, lowest_negated = ways.extents[:, WIN].min(axis=0).tolist()
    chokes = []
    for line in np.flatnonzero(by_line.sum(axis=1) <= WIDEST_CHOKE).tolist():
        if -lowest_negated <= line <= highest:
            along = np.flatnonzero(by_line[line]).tolist()
            chokes.append(Choke(line, tuple((n, line) if tall else (line, n - SKY) for n in along)))
    return chokes


@kernel
def _follow_wins(
    graph: MoveGraph, timeline: Timeline, ways: _WinningShares, later: Chances, tick: int
) -> None:
    seek(graph, timeline, tick)
    before, after = ways.extents[tick & 1], ways.extents[~tick & 1]
    for node in range(ENDINGS, len(before)):
        high, low = before[node, 0], before[node, 1]
        if high == _ABSENT:
            continue
        before[node, 0] = before[node, 1] = _ABSENT
        for move in range(graph.first_move[node], graph.first_move[node + 1]):
            target, line = timeline.targets[move], ways.lines[move]
            if later[target] > 0:
                ways.used[move] = True
                after[target, 0] = min(after[target, 0], max(high, line))
                after[target, 1] = min(after[target, 1], max(low, -line))
