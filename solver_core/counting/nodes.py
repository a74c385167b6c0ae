"""Puts the rows of an exploration in the order in which sweeps want their nodes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.distances import distances_from
from solver_core.counting.explore import MOVE, Exploration
from solver_core.counting.grouping import Ids, group
from solver_core.movement.state import WIN
from solver_core.movement.step import MAX_DEGREE
from solver_core.runtime.compiled import kernel, slices
from solver_core.runtime.job import Job

_ONE = np.uint64(1)
_RANKS = np.arange(MAX_DEGREE + 2, dtype=np.uint8)


class Nodes(NamedTuple):
    """The arrays of a `MoveGraph` that come straight from the exploration."""

    states: NDArray[np.int64]
    main_node: Ids
    earliest: NDArray[np.int32]
    to_win: NDArray[np.int32]
    first_move: Ids
    sources: Ids
    targets: Ids
    moves: NDArray[np.void]
    contacts: NDArray[np.void]


def sorted_by_degree(
    found: Exploration, degrees: NDArray[np.uint8], to_win: NDArray[np.int32], job: Job
) -> tuple[Nodes, Ids, NDArray[np.int64]]:
    """Make a node of each row. Also returns the node of each row, and `first_of_degree`."""
    one_row_each, ranks = len(degrees) == len(found.states), degrees
    if not one_row_each:
        rows = np.diff(found.first_row)
        ranks = np.where(np.repeat(rows > 1, rows), np.uint8(MAX_DEGREE + 1), degrees)
    order = np.argsort(ranks, kind="stable")
    job.check()
    degrees = degrees[order]
    node_of_row = np.empty(len(order), np.uint32)
    node_of_row[order] = np.arange(len(order), dtype=np.uint32)
    node_of_state = node_of_row if one_row_each else node_of_row.take(found.first_row[:-1])
    job.check()
    first_move = np.zeros_like(found.first_move)
    np.cumsum(degrees, dtype=np.uint32, out=first_move[1:])
    nodes = Nodes(
        states=np.empty(len(order), np.int64),
        main_node=np.empty(len(order), np.uint32),
        earliest=np.empty(len(order), np.int32),
        to_win=np.empty(len(order), np.int32),
        first_move=first_move,
        sources=np.empty(first_move[-1], np.uint32),
        targets=np.empty(first_move[-1], np.uint32),
        moves=np.empty(first_move[-1], MOVE),
        contacts=np.empty_like(found.contacts),
    )
    contacts = np.zeros(2, np.int64)
    for start, stop in slices(len(found.states), job, cost=60):
        _renumber(found, to_win, node_of_row, node_of_state, nodes, start, stop, contacts)
    nodes = nodes._replace(contacts=nodes.contacts[: contacts[1]])
    return nodes, node_of_row, np.searchsorted(ranks[order], _RANKS)


@kernel
def _renumber(
    old: Exploration,
    to_win: NDArray[np.int32],
    node_of_row: Ids,
    node_of: Ids,
    new: Nodes,
    start: int,
    stop: int,
    contacts: NDArray[np.int64],
) -> None:
    """Copy the rows of a range of states. `contacts` counts those read and those written."""
    read, written = contacts[0], contacts[1]
    for state in range(np.uint64(start), np.uint64(stop)):
        for row in range(np.uint64(old.first_row[state]), np.uint64(old.first_row[state + _ONE])):
            node = node_of_row[row]
            new.states[node], new.earliest[node] = old.states[state], old.earliest[state]
            new.main_node[node], new.to_win[node] = node_of[state], to_win[state]
            first, last = old.first_move[row], old.first_move[row + _ONE]
            shift = np.int64(new.first_move[node]) - np.int64(first)
            kept = new.first_move[node] != new.first_move[node + _ONE]
            for old_move in range(first, last if kept else first):
                move = np.uint64(old_move + shift)
                new.sources[move], new.targets[move] = node, node_of[old.targets[old_move]]
                new.moves[move] = old.moves[old_move]
            while read < len(old.contacts) and old.contacts[read]["move"] < last:
                before, after = old.contacts[read], new.contacts[written]
                after["move"] = before["move"] + shift
                after["plain"] = node_of[before["plain"]]
                after["harmed"] = node_of[before["harmed"]]
                after["stomped"] = node_of[before["stomped"]]
                read, written = read + 1, written + kept
    contacts[0], contacts[1] = read, written


def ticks_to_win(found: Exploration, job: Job) -> NDArray[np.int32]:
    """By state, with the moves of all its rows."""
    first_move, edges = found.first_move.take(found.first_row), []
    for start, stop in slices(len(found.states), job, cost=40):  # `repeat` holds the GIL.
        firsts = first_move[start : stop + 1]
        sources = np.repeat(np.arange(start, stop, dtype=np.uint32), np.diff(firsts))
        edges.append((found.targets[firsts[0] : firsts[-1]], sources))
    # Harm opens no way that its absence would not, but a stomp may.
    stomps = found.contacts[found.contacts["stomped"] != found.contacts["plain"]]
    stompers = np.searchsorted(first_move, stomps["move"], "right").astype(np.uint32) - 1
    edges.append((stomps["stomped"].copy(), stompers))
    return distances_from(WIN, group(edges, len(found.states), job), job)
