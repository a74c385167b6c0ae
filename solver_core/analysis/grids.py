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

SKY = 64
"""More rows than any character can rise above a level."""


def letters_of(level: Level) -> NDArray[np.uint8]:
    """The code of each tile's letter."""
    return np.frombuffer("".join(level.rows).encode("ascii"), np.uint8).reshape(level.height, -1)


def tile_mask(level: Level, test: Callable[[TileKind], object]) -> Mask:
    """The cells whose tile passes `test`."""
    return np.isin(letters_of(level), list(map(ord, tiles_where(test))))


def grounded(graph: MoveGraph) -> Mask:
    """By node: whether the character is standing."""
    nodes: Mask = unpack(graph.states).phase == GROUNDED
    nodes[:ENDINGS] = False
    return nodes


def places_of(graph: MoveGraph, nodes: Mask) -> Mask:
    """The cells that these nodes' feet are in. Standing on top of row 0 shows in no cell."""
    states = unpack(graph.states[nodes])
    grid = np.zeros((SKY + graph.height, graph.width), np.bool_)
    grid[np.maximum(states.y + SKY, 0), states.x] = True
    return grid[SKY:]


def along_tracks(graph: MoveGraph, weights: Heat | Mask, job: Job) -> Heat:
    """Each move's weight, added at every place of its track. The first `SKY` rows are the sky."""
    grid = np.zeros((SKY + graph.height + 1, graph.width))
    for start, stop in slices(len(weights), job):
        _add_tracks(graph, weights[start:stop].astype(np.float64), start, grid)
    return grid[:-1]


@kernel
def _add_tracks(graph: MoveGraph, weights: NDArray[np.float64], first: int, grid: Heat) -> None:
    for offset in range(len(weights)):
        if weights[offset] > 0:
            state = unpack(graph.states[graph.sources[first + offset]])
            track = int(graph.moves[first + offset]["track"])
            while track != NO_TRACK:
                across, down, _, track = end_of(graph.tracks, track)
                grid[max(state.y + down + SKY, 0), state.x + across] += weights[offset]
