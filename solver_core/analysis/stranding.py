"""Traps among lifts, where a state may have a way to win on one tick and none on another."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from solver_core.analysis.character_analysis import CharacterAnalysis, each_tick
from solver_core.analysis.findings import Mask
from solver_core.analysis.grids import grounded
from solver_core.counting.distances import NEVER
from solver_core.counting.graph import MoveGraph, build_graph
from solver_core.counting.grouping import Ids
from solver_core.counting.lift_zones import LAST_TICK
from solver_core.counting.switches import copy_to_main_nodes
from solver_core.counting.timeline import Timeline, seek, timeline_of
from solver_core.movement.state import ENDINGS, WIN, pack, unpack
from solver_core.runtime.compiled import SLICE, kernel
from solver_core.runtime.job import Job

_MOST_NODE_TICKS = 1 << 26
"""For the lifts' period × the nodes. Past it, only states that no timing saves are found."""
_WINS, _MAY_WIN, _LASTS, _MAY_LAST = 1, 2, 4, 8
_Outlook = NDArray[np.uint8]
"""By node, those bits: whether some play from there wins, and whether one stays alive for ever."""


def find_stranding(analysis: CharacterAnalysis, job: Job) -> tuple[Mask, Mask]:
    """By node: some play stands there stranded, and some play stands there otherwise.

    A stranded player can stay alive for ever but never win. One whom a lift is about to drop
    into a pit has merely lost. If nobody can be stranded, both are left empty.
    """
    graph, standing = analysis.graph, grounded(analysis.graph)
    bare, counterpart = _healed_without_enemies(analysis, standing, job)
    stranded = _stranded_by_tick(bare, analysis.budget + 1, job)
    present, found = np.zeros((2, 2, len(graph.states)), np.bool_)
    if not np.asarray(stranded.any(axis=0))[counterpart[standing]].any():
        return found[1], found[0]
    present[1, graph.start] = True
    timeline = timeline_of(graph)
    for tick in each_tick(analysis.budget + 1, job):
        now = stranded[(tick - 1) % len(stranded)]
        _sort_plays(graph, timeline, present, now, counterpart, found, tick)
    return found[1] & standing, found[0] & standing


def _healed_without_enemies(
    analysis: CharacterAnalysis, nodes: Mask, job: Job
) -> tuple[MoveGraph, Ids]:
    """A graph to play on without enemies, and for these nodes its main node with full hearts."""
    graph, character = analysis.graph, analysis.character
    if character.hearts == 1 and not analysis.can_stomp:
        return graph, graph.main_node
    states = unpack(graph.states[nodes])
    healed = np.asarray(pack(states._replace(hearts=np.maximum(states.hearts, character.hearts))))
    bare = build_graph(replace(analysis.level, enemies=()), character, job, healed.tolist())
    assert bare is not None
    order = np.argsort(bare.states)
    counterpart = np.zeros(len(graph.states), np.uint32)
    counterpart[nodes] = bare.main_node[order[np.searchsorted(bare.states, healed, sorter=order)]]
    return bare, counterpart


def _stranded_by_tick(graph: MoveGraph, ticks: int, job: Job) -> Mask:
    """By tick from the first, up to `ticks` or the lifts' period, then by main node."""
    period, count = graph.switches.period, len(graph.states)
    if period >= LAST_TICK or period * count > _MOST_NODE_TICKS:
        return np.asarray(graph.to_win == NEVER)[None]
    table = np.zeros((min(period, ticks), count), np.uint8)
    # The period may be thousands of ticks, and looking a little way ahead mostly settles it.
    horizon, bounds = 2 * ticks, _timeless_outlook(graph)
    while horizon < period:
        _rewind_from(horizon, bounds, graph, table, job)
        stranded: Mask = table & (_LASTS | _MAY_WIN) == _LASTS
        if np.array_equal(stranded, table & (_MAY_LAST | _WINS) == _MAY_LAST):
            return stranded
        horizon *= 2
    table[0] = bounds & (_WINS | _MAY_LAST)
    while True:
        before = table[0].copy()
        _rewind_from(period, before, graph, table, job)
        if np.array_equal(before, table[0]):
            return np.asarray(table == _MAY_LAST)


def _timeless_outlook(graph: MoveGraph) -> _Outlook:
    """What is known of each node wherever the lifts are."""
    waits = np.zeros(len(graph.states), np.bool_)
    waits[graph.sources[graph.sources == graph.targets]] = True
    waits[graph.switches.records["node"]] = False
    outlook = np.array(_MAY_LAST | _LASTS * waits | _MAY_WIN * (graph.to_win != NEVER), np.uint8)
    outlook[:ENDINGS], outlook[WIN] = 0, _WINS | _MAY_WIN
    return outlook


def _rewind_from(last: int, after: _Outlook, graph: MoveGraph, table: _Outlook, job: Job) -> None:
    """Fill `table` from the outlook `after` the `last` tick."""
    rows, step = np.array([after, after]), max(SLICE // len(graph.targets), 1)
    for latest in range(last, 0, -step):
        job.check()
        _rewind(graph, rows, table, latest, max(latest - step, 0))


@kernel
def _rewind(graph: MoveGraph, rows: _Outlook, table: _Outlook, latest: int, stop: int) -> None:
    """A node has each prospect that one of its moves has on the next tick."""
    for tick in range(latest, stop, -1):
        now, later = rows[tick & 1], rows[~tick & 1]
        for node in range(ENDINGS, len(now)):
            outlook = 0
            for move in range(graph.first_move[node], graph.first_move[node + 1]):
                outlook |= later[graph.targets[move]]
            now[node] = outlook
        copy_to_main_nodes(graph.switches, now, tick)
        for node in range(len(now) if tick <= len(table) else 0):
            table[tick - 1, node] = now[node]


@kernel
def _sort_plays(
    graph: MoveGraph,
    timeline: Timeline,
    present: Mask,
    stranded: Mask,
    counterpart: Ids,
    found: Mask,
    tick: int,
) -> None:
    """Note in `found[1]` or `found[0]` whether each play is stranded, then play the tick."""
    seek(graph, timeline, tick)
    before, after = present[tick & 1], present[~tick & 1]
    for node in range(ENDINGS, len(before)):
        if before[node]:
            before[node] = False
            found[int(stranded[counterpart[node]]), node] = True
            for move in range(graph.first_move[node], graph.first_move[node + 1]):
                after[timeline.targets[move]] = True
