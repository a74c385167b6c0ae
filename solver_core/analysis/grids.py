"""Lays a graph's nodes and moves out on the level's grid."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from solver_core.analysis.findings import Heat, Mask
from solver_core.counting.graph import MoveGraph
from solver_core.model import Level
from solver_core.model.tiles import TileKind, tiles_where
from solver_core.movement.state import ENDINGS, GROUNDED, unpack
from solver_core.movement.tracks import NO_TRACK, end_of
from solver_core.runtime.compiled import kernel, slices
from solver_core.runtime.job import Job
from solver_core.tile_art import letters_of


def tile_mask(level: Level, test: Callable[[TileKind], object]) -> Mask:
    """The cells whose tile passes `test`."""
    return np.isin(letters_of(level), list(map(ord, tiles_where(test))))


def grounded(graph: MoveGraph) -> Mask:
    """By node: whether the character is standing."""
    nodes: Mask = graph.field("phase") == GROUNDED
    nodes[:ENDINGS] = False
    return nodes


def merged(graph: MoveGraph, nodes: Mask) -> Mask:
    """The main nodes of these nodes: one for each state, wherever the lifts are."""
    main = np.zeros_like(nodes)
    main[graph.main_node[nodes]] = True
    return main


def places_of(graph: MoveGraph, nodes: Mask) -> Mask:
    """These nodes' places. Standing on top of row 0 shows in no cell."""
    states = unpack(graph.states[nodes])
    grid = np.zeros((1 + graph.height, graph.width), np.bool_)
    grid[np.maximum(states.y + 1, 0), states.x] = True
    return grid[1:]


def covered(places: Mask, width: int, height: int = 1) -> Mask:
    """The cells that a body of this size covers at any of these places."""
    cells = places.copy()
    for _ in range(width - 1):
        cells[:, 1:] |= cells[:, :-1].copy()
    for _ in range(height - 1):
        cells[:-1] |= cells[1:].copy()
    return cells


def along_tracks(graph: MoveGraph, weights: Heat | Mask, job: Job, sky: int = 0) -> Heat:
    """Each move's weight, added at every place of its track, with `sky` rows above row 0."""
    grid = np.zeros((sky + graph.height, graph.width))
    for start, stop in slices(len(weights), job):
        _add_tracks(graph, weights[start:stop].astype(np.float64), start, grid)
    return grid


def touching(graph: MoveGraph, cells: Mask, job: Job) -> Mask:
    """By move: the body covers one of these cells somewhere on its track."""
    turned = covered(cells[::-1, ::-1], graph.body.width, graph.body.height)
    places, moves = turned[::-1, ::-1].copy(), np.zeros(len(graph.moves), np.bool_)
    for first, stop in slices(len(moves), job):
        _find_entries(graph, places, moves, first, stop)
    return moves


@kernel
def _find_entries(graph: MoveGraph, places: Mask, moves: Mask, first: int, stop: int) -> None:
    for move in range(first, stop):
        state = unpack(graph.states[graph.sources[move]])
        track = int(graph.moves[move]["track"])
        while track != NO_TRACK:
            across, down, _, track = end_of(graph.tracks, track)
            if 0 <= state.y + down < graph.height:
                moves[move] |= places[state.y + down, state.x + across]


@kernel
def _add_tracks(graph: MoveGraph, weights: NDArray[np.float64], first: int, grid: Heat) -> None:
    sky = len(grid) - graph.height
    for offset in range(len(weights)):
        if weights[offset] > 0:
            state = unpack(graph.states[graph.sources[first + offset]])
            track = int(graph.moves[first + offset]["track"])
            while track != NO_TRACK:
                across, down, _, track = end_of(graph.tracks, track)
                if -sky <= state.y + down < graph.height:
                    grid[state.y + down + sky, state.x + across] += weights[offset]
