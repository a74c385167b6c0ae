"""Counts plays one tick at a time, forward from the start, modulo several numbers at once.

A *slice* is where each move leads on one tick. This reads the graph's moves and the level's
enemies, and uses none of the engine's timeline, distances, sweeps or limbs, which it is to check.
"""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.graph import MoveGraph
from solver_core.counting.grouping import Ids
from solver_core.model import Character, Enemy
from solver_core.movement.state import ENDINGS, WIN, unpack
from solver_core.movement.tracks import places_on
from solver_core.runtime.compiled import inlined, kernel
from solver_core.runtime.job import Job

_BITS = 62
"""Of a modulus. The sum of two remainders fits in a signed word."""
_VECTOR = 8
"""A multiple of this many remainders is the quickest to add."""
_MOST_REMAINDERS = 4 << 20
"""Of one tick, in memory at once."""
_REMEMBERED_BYTES = 32 << 20

Remainders = NDArray[np.int64]
Meetings = NDArray[np.uint8]
"""By contact: 0 if it meets no enemy, 1 if it stomps, and 2 if it is harmed."""


class SlicedCounts(NamedTuple):
    fewest_moves: int | None
    winning: int
    total: int
    modulus: int | None
    """The counts are remainders by this, or None if they are whole."""


def count_in_slices(
    graph: MoveGraph, enemies: tuple[Enemy, ...], character: Character, budget: int, job: Job
) -> Iterator[SlicedCounts]:
    """Soon the counts modulo one prime, then modulo ever larger numbers, and last the whole."""
    remembering = lru_cache(_REMEMBERED_BYTES // (len(graph.contacts) + 200))
    meetings_on = remembering(_Meetings(graph, enemies, character).on)
    most_plays = int(np.diff(graph.first_move).max()) ** budget
    winning, total, modulus, coprimes, at_once = 0, 0, 1, _coprimes(), 1
    while modulus <= most_plays:
        moduli = list(islice(coprimes, at_once))
        fewest_moves, plays = _remainders(graph, meetings_on, budget, np.array(moduli), job)
        for each, column in zip(moduli, plays.T, strict=True):
            # The Chinese remainder theorem: keep the earlier remainders, and add this one.
            inverse = pow(modulus, -1, each)
            winning += (int(column[WIN]) - winning) * inverse % each * modulus
            total += (sum(column.tolist()) - total) * inverse % each * modulus
            modulus *= each
        yield SlicedCounts(fewest_moves, winning, total, modulus if modulus <= most_plays else None)
        lacking = (most_plays // modulus).bit_length() // _BITS + 1
        at_once = min(lacking + -lacking % _VECTOR, _MOST_REMAINDERS // len(graph.states))


def _coprimes() -> Iterator[int]:
    """Numbers of which no two have a common factor. The first is a prime."""
    product = 1
    for candidate in count(2**_BITS - 57, -2):
        if math.gcd(candidate, product) == 1:
            product *= candidate
            yield candidate


def _remainders(
    graph: MoveGraph,
    meetings_on: Callable[[int], Meetings],
    budget: int,
    moduli: Remainders,
    job: Job,
) -> tuple[int | None, Remainders]:
    """The shortest win and, by node and modulus, the plays that are there when time is up."""
    plays, after = np.zeros((2, len(graph.states), len(moduli)), np.int64)
    present, reached = np.zeros((2, len(graph.states)), np.bool_)
    start = graph.main_start
    plays[start], present[start] = 1, True
    targets, contacts, fewest_moves = graph.targets.copy(), graph.contacts, None
    outcomes = np.array([contacts["plain"], contacts["stomped"], contacts["harmed"]])
    for tick in range(1, budget + 1):
        job.check()
        targets[contacts["move"]] = meetings_on(tick).choose(outcomes)
        nodes = _nodes_on(graph, tick)
        _advance(graph.first_move, nodes, targets, moduli, present, plays, reached, after)
        plays, after, present, reached = after, plays, reached, present
        if present[WIN]:
            fewest_moves = fewest_moves or tick
    return fewest_moves, plays


@kernel
def _advance(
    first_move: Ids,
    nodes: Ids,
    targets: Ids,
    moduli: Remainders,
    present: NDArray[np.bool_],
    plays: Remainders,
    reached: NDArray[np.bool_],
    after: Remainders,
) -> None:
    """Move every play on by one tick, from `plays`, which is left empty, into `after`."""
    for state in range(np.uint64(len(present))):
        if present[state]:
            node, here = nodes[state], plays[state]
            if state < ENDINGS:
                reached[state] = True
                _add(after[state], here, moduli)
            for move in range(np.uint64(first_move[node]), np.uint64(first_move[node + 1])):
                reached[targets[move]] = True
                _add(after[targets[move]], here, moduli)
            present[state], here[:] = False, 0


@inlined
def _add(sums: Remainders, more: Remainders, moduli: Remainders) -> None:
    for index in range(len(moduli)):
        excess = sums[index] + more[index] - moduli[index]
        sums[index] = excess + (moduli[index] & excess >> 63)  # Adds it back if negative.


def _nodes_on(graph: MoveGraph, tick: int) -> Ids:
    """By main node: the node with the state's moves, as the lifts are on a tick."""
    switches, nodes = graph.switches, np.arange(len(graph.states), dtype=np.uint32)
    zones, records = switches.zones.zones, switches.records
    arrangements = switches.zones.schedules[zones["first_tick"] + (tick - 1) % zones["period"]]
    choices = records["first_choice"] + arrangements[records["zone"]]
    nodes[records["node"]] = switches.choices[choices]
    return nodes


class _Meetings:
    """The rule of harm, applied afresh on each tick to every place of every contact's track."""

    def __init__(self, graph: MoveGraph, enemies: tuple[Enemy, ...], character: Character) -> None:
        self._enemies, self._character, self._count = enemies, character, len(graph.contacts)
        moves = graph.contacts["move"]
        before, tracks = unpack(graph.states[graph.sources[moves]]), graph.moves["track"][moves]
        places = [np.zeros((4, 0), np.int32)]
        for track in np.unique(tracks).tolist():
            which = np.flatnonzero(tracks == track)
            for across, down, falling, _ in places_on(graph.tracks, track):
                x, y = before.x[which] + across, before.y[which] + down
                stomps = np.full(len(which), falling and character.stomp)
                places.append(np.stack([which, x, y, stomps], dtype=np.int32))
        self._contacts, self._x, y, stomps = np.concatenate(places, axis=1)
        self._top = int(y.min(initial=0))
        self._y, self._stomps = y - self._top, stomps.astype(np.bool_)
        self._shape = int(self._y.max(initial=0)) + 1, graph.width

    def on(self, tick: int) -> Meetings:
        covered, by_spiky = np.zeros((2, *self._shape), np.bool_)
        for enemy in self._enemies:
            first, last = (
                time * enemy.speed_tenths // (10 * self._character.speed)
                for time in (tick - 1, tick)
            )
            for x, y in filter(None, map(enemy.cell_after, range(first, last + 1))):
                # The places at which the body overlaps it.
                top, bottom = y - enemy.height + 1, y + self._character.height
                rows = slice(max(top - self._top, 0), bottom - self._top)
                columns = slice(max(x - self._character.width + 1, 0), x + enemy.width)
                covered[rows, columns] = True
                by_spiky[rows, columns] |= enemy.spiky
        met, spiky = covered[self._y, self._x], by_spiky[self._y, self._x]
        meetings = np.zeros(self._count, np.uint8)
        meetings[self._contacts[met]] = 1
        meetings[self._contacts[spiky | met & ~self._stomps]] = 2
        return meetings
