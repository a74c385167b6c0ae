"""The rooms of a joined world that a character cannot enter, or cannot leave.

Only a foothold counts as being in a room. A jump that pokes into the room above and falls back
neither enters that room nor leaves this one.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.clusters import bounds
from solver_core.analysis.findings import Mask
from solver_core.analysis.grids import grounded
from solver_core.analysis.reach import explored
from solver_core.analysis.visits import Visits
from solver_core.counting.graph import MoveGraph
from solver_core.counting.grouping import Groups, Ids, group
from solver_core.model import Level, Rect, Room
from solver_core.model.editing.shapes import bounds as level_bounds
from solver_core.model.editing.shapes import overlap
from solver_core.model.grid import describe_area
from solver_core.model.rooms import in_order_of_precedence
from solver_core.movement.state import ENDINGS, WIN, unpack
from solver_core.phrasing import listed
from solver_core.runtime.compiled import SLICE, kernel
from solver_core.runtime.job import Job

RoomNumbers = NDArray[np.int32]
"""Indexes into a level's rooms."""
_NO_ROOM, _SEVERAL = -1, -2
_MOST_NAMES = 30


class RoomFault(NamedTuple):
    text: str
    """It follows the names of the characters."""
    place: Rect | None


def room_faults(analysis: CharacterAnalysis, job: Job) -> Iterator[RoomFault]:
    level, graph, visited = analysis.level, analysis.graph, explored(analysis, job)
    room_of = _rooms_of_nodes(level, graph)
    footholds = grounded(graph) & (room_of != _NO_ROOM)
    entered = _entered(graph, room_of, footholds, visited)
    yield from _not_entered(level, entered)
    if len(level.rooms) > 1:
        stuck = _destinations(graph, room_of, footholds, job) == room_of
        yield from _not_left(analysis, room_of, footholds & visited.nodes, stuck)


def _rooms_of_nodes(level: Level, graph: MoveGraph) -> RoomNumbers:
    grid = np.full((level.height, level.width), _NO_ROOM, np.int32)
    numbers = {room: number for number, room in enumerate(level.rooms)}
    for room in reversed(in_order_of_precedence(level.rooms)):
        if inside := overlap(room.area, level_bounds(level)):
            x, y, width, height = inside
            grid[y : y + height, x : x + width] = numbers[room]
    # Clipping takes care of the sky, and of the endings, which have no place.
    at = np.ravel_multi_index((graph.field("y"), graph.field("x")), grid.shape, mode="clip")
    found: RoomNumbers = grid.take(at)
    found[:ENDINGS] = _NO_ROOM
    return found


def _entered(graph: MoveGraph, room_of: RoomNumbers, footholds: Mask, visited: Visits) -> set[int]:
    """Those with a foothold, a win or the start, and shafts that lead on to another room."""
    left, reached = room_of[graph.sources[visited.moves]], graph.targets[visited.moves]
    crossing = (left != room_of[reached]) & (room_of[reached] != _NO_ROOM)
    ways = set(zip(left[crossing].tolist(), room_of[reached[crossing]].tolist(), strict=True))
    shafts = {room for came, room in ways for start, on in ways if start == room and on != came}
    held = np.unique(room_of[footholds & visited.nodes]).tolist()
    return {int(room_of[graph.start]), *held, *left[reached == WIN].tolist(), *shafts}


def _not_entered(level: Level, entered: set[int]) -> Iterator[RoomFault]:
    """Each room at the edge of what is entered, and then those further on together."""
    open_areas = [room.area for number, room in enumerate(level.rooms) if number in entered]
    beyond: list[Room] = []
    for room in (it for number, it in enumerate(level.rooms) if number not in entered):
        x, y, width, height = room.area
        wider, taller = Rect(x - 1, y, width + 2, height), Rect(x, y - 1, width, height + 2)
        if any(overlap(wider, area) or overlap(taller, area) for area in open_areas):
            yield RoomFault(f"cannot enter {room.name}", room.area)
        else:
            beyond.append(room)
    if beyond:
        names = [room.name for room in beyond]
        if more := names[_MOST_NAMES + 1 :] and names[_MOST_NAMES:]:
            names[_MOST_NAMES:] = [f"{len(more):,} more"]
        yield RoomFault(f"cannot get as far as {listed(names)}", beyond[0].area)


def _not_left(
    analysis: CharacterAnalysis, room_of: RoomNumbers, stood: Mask, stuck: Mask
) -> Iterator[RoomFault]:
    states = unpack(analysis.graph.states)
    free = set(np.unique(room_of[stood & ~stuck]).tolist())
    stuck = stood & stuck
    for number in np.unique(room_of[stuck]).tolist():
        room = analysis.level.rooms[number]
        # As with traps, a want of hearts is not the room's fault.
        there = stuck & (room_of == number) & (states.hearts >= analysis.character.hearts)
        if number not in free:
            yield RoomFault(f"cannot leave {room.name}", room.area)
        elif there.any() and not analysis.can_win:  # Otherwise it is reported as a trap.
            area = bounds(
                list(zip(states.x[there].tolist(), states.y[there].tolist(), strict=True))
            )
            yield RoomFault(f"can get stuck in {room.name}, at {describe_area(area)}", area)


def _destinations(graph: MoveGraph, room_of: RoomNumbers, footholds: Mask, job: Job) -> RoomNumbers:
    """By node: the one room in which it can come to a foothold, or several, as a win counts too."""
    sources, count = graph.main_node[graph.sources], len(graph.states)
    stomps = graph.contacts[graph.contacts["stomped"] != graph.contacts["plain"]]
    edges = [(graph.targets, sources), (stomps["stomped"].copy(), sources[stomps["move"]])]
    arrivals = group(edges, count, job)
    found = np.where(footholds, room_of, _NO_ROOM).astype(np.int32)
    found[WIN] = _SEVERAL
    seeds = np.flatnonzero(found != _NO_ROOM)
    queue = np.empty(2 * count, np.uint32)  # A node changes at most twice.
    queue[: len(seeds)] = seeds
    head, tail = 0, len(seeds)
    while head < tail:
        job.check()
        head, tail = _spread_back(arrivals, found, queue, head, tail)
    return found[graph.main_node]


@kernel
def _spread_back(
    arrivals: Groups, found: RoomNumbers, queue: Ids, head: int, tail: int
) -> tuple[int, int]:
    stop = head + SLICE // 40
    while head < min(tail, stop):
        node = queue[head]
        head += 1
        for edge in range(arrivals.first[node], arrivals.first[node + 1]):
            source = arrivals.values[edge]
            if found[source] != found[node] and found[source] != _SEVERAL:
                found[source] = found[node] if found[source] == _NO_ROOM else _SEVERAL
                queue[tail] = source
                tail += 1
    return head, tail
