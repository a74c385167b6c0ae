"""Choke points: columns (rows, in a tall level) that all paths cross within a few cells."""

import numpy as np
from numpy.typing import NDArray

from solver_core.analysis.character_analysis import CharacterAnalysis, each_tick
from solver_core.analysis.findings import WIDEST_CHOKE, Choke, Mask, is_tall
from solver_core.analysis.grids import along_tracks
from solver_core.analysis.reach import moves_of_wins
from solver_core.counting.graph import MoveGraph
from solver_core.counting.timeline import Timeline, seek, timeline_of
from solver_core.movement.state import ENDINGS, WIN, unpack
from solver_core.movement.tracks import NO_TRACK, end_of
from solver_core.runtime.compiled import kernel, slices
from solver_core.runtime.job import Job

LineSets = NDArray[np.int64]
"""Sets of lines, one bit for each. The sign bit is never a line's."""

_LINES_PER_PASS = 63
_NO_PLAY = -1
"""Has every bit, so that it drops out of an intersection."""


def find_chokes(analysis: CharacterAnalysis, job: Job) -> list[Choke]:
    """Each line that every win enters, and in which all wins together use at most three places."""
    if not analysis.can_win:
        return []
    graph, tall = analysis.graph, is_tall(analysis.level)
    used = moves_of_wins(analysis, job.part(0, 0.7))
    start = unpack(int(graph.states[graph.start]))
    # A track may pass one row above its end, as when a lift takes back a step up a slope.
    sky = 1 - int(graph.move_ends()[1].min(initial=0))
    places = along_tracks(graph, used, job, sky) > 0
    places[start.y + sky, start.x] = True
    by_line = places[sky:] if tall else places.T
    widths = by_line.sum(axis=1)
    narrow = np.flatnonzero((widths > 0) & (widths <= WIDEST_CHOKE))
    chokes = []
    for first in range(0, len(narrow), _LINES_PER_PASS):
        lines = narrow[first : first + _LINES_PER_PASS]
        bits = np.zeros(len(by_line), np.int64)
        bits[lines] = 1 << np.arange(len(lines))
        entered = _entered_by_every_win(analysis, used, bits, job.silent())
        for line in np.flatnonzero(bits & entered).tolist():
            along = np.flatnonzero(by_line[line]).tolist()
            chokes.append(Choke(line, tuple((n, line) if tall else (line, n - sky) for n in along)))
    return chokes


def _entered_by_every_win(analysis: CharacterAnalysis, used: Mask, bits: LineSets, job: Job) -> int:
    """`bits` gives each line's bit. A portal lets a win skip lines, so a range would not do."""
    graph, tall = analysis.graph, is_tall(analysis.level)
    by_move = np.zeros(len(used), np.int64)
    for first, stop in slices(len(used), job):
        _mark_lines(graph, used, bits, tall, by_move, first, stop)
    entered = np.full((2, len(graph.states)), _NO_PLAY, np.int64)
    start = unpack(int(graph.states[graph.start]))
    entered[1, graph.start] = bits[start.y if tall else start.x]
    timeline = timeline_of(graph)
    for tick in each_tick(analysis.budget, job):
        _intersect_lines(graph, timeline, used, by_move, entered, tick)
    return int(entered[0, WIN] & entered[1, WIN])


@kernel
def _mark_lines(
    graph: MoveGraph,
    used: Mask,
    bits: LineSets,
    tall: bool,
    by_move: LineSets,
    first: int,
    stop: int,
) -> None:
    for move in range(first, stop):
        state = unpack(graph.states[graph.sources[move]])
        track = int(graph.moves[move]["track"])
        while used[move] and track != NO_TRACK:
            across, down, _, track = end_of(graph.tracks, track)
            line = state.y + down if tall else state.x + across
            if 0 <= line < len(bits):
                by_move[move] |= bits[line]


@kernel
def _intersect_lines(
    graph: MoveGraph,
    timeline: Timeline,
    used: Mask,
    by_move: LineSets,
    entered: LineSets,
    tick: int,
) -> None:
    """`entered[tick % 2]` holds, by node, the lines common to all plays there before that tick."""
    seek(graph, timeline, tick)
    before, after = entered[tick & 1], entered[~tick & 1]
    for node in range(ENDINGS, len(before)):
        lines, before[node] = before[node], _NO_PLAY
        if lines != _NO_PLAY:
            for move in range(graph.first_move[node], graph.first_move[node + 1]):
                if used[move]:
                    after[timeline.targets[move]] &= lines | by_move[move]
