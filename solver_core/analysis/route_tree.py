"""The route tree: a level's stretches of floor, joined by flights, climbs and rides."""

from collections import defaultdict
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.clusters import bounds, clusters
from solver_core.analysis.findings import Floor, Mask, RouteTree, is_tall
from solver_core.analysis.flights import Flights
from solver_core.analysis.grids import grounded, merged, tile_mask
from solver_core.analysis.reach import visits
from solver_core.analysis.search import SearchEvent, depth_first
from solver_core.analysis.visits import Visits
from solver_core.counting.distances import NEVER, distances_from
from solver_core.counting.grouping import Groups, Ids, group
from solver_core.model import KEYS, Cell, Rect, Tile
from solver_core.movement.state import ENDINGS, WIN, unpack
from solver_core.movement.tracks import end_of
from solver_core.runtime.job import Job

_NOWHERE = -1


def build_route_tree(analysis: CharacterAnalysis, job: Job) -> RouteTree:
    """Search depth first from the start, trying the next stretch of the quickest win first.

    Ground behind the goal, and ground that is walked again with more keys, stays in the tree only
    if it is a trap or leads on to something else.
    """
    floors, is_goal = _Floors(analysis, job), attrgetter("is_goal")
    children = defaultdict[Floor, list[Floor]](list)
    for step in depth_first(floors.root, floors.choices, is_goal, job).steps:
        if step.below and step.event is SearchEvent.BACKTRACK:
            parent, stretch = step.below.node, step.node
            if stretch in children or floors.is_worth_showing(stretch, parent):
                children[parent].append(stretch)
    flights: dict[Floor, list[Cell]] = {}
    for parent, stretches in children.items():
        flights |= floors.flights(parent, stretches)
    search = depth_first(floors.root, children.__getitem__, is_goal, job)
    return RouteTree(search, search.branches(), flights, frozenset(floors.dead_ends))


class _Floors:
    """Groups the reachable nodes into stretches of floor. Each winning move gets an extra node."""

    def __init__(self, analysis: CharacterAnalysis, job: Job) -> None:
        self._analysis, self._job = analysis, job
        graph, visited = analysis.graph, visits(analysis, job)
        visited = visited._replace(nodes=merged(graph, visited.nodes))
        start = graph.main_start
        self._states = unpack(graph.states)
        self._wins = np.flatnonzero(visited.moves & (graph.targets == WIN) & analysis.can_win)
        self._stretches: list[Floor] = []
        self._members: dict[Floor, Ids] = {}
        self._stretch_of = np.full(len(graph.states) + len(self._wins), _NOWHERE, np.int32)
        self._add_floors(visited.nodes & grounded(graph) & self._on_floor())
        if self._stretch_of[start] == _NOWHERE:
            self._add_run(np.array([start], np.uint32))
        self._add_goals()
        self.root = self._stretches[self._stretch_of[start]]
        edges = self._edges(visited)
        self._flights = Flights(edges, self._stretch_of != _NOWHERE)
        ticks = distances_from(start, edges, job)
        self._arrivals = {each: int(ticks[nodes].min()) for each, nodes in self._members.items()}
        wins = ticks.astype(np.int64) + np.append(graph.to_win, np.zeros(len(self._wins), np.int32))
        self._wins_through = {each: int(wins[nodes].min()) for each, nodes in self._members.items()}
        self.dead_ends: set[Floor] = set()
        self._first_keys: dict[Cell, str] = {}
        for stretch in sorted(self._stretches, key=self._arrivals.__getitem__, reverse=True):
            self._first_keys |= dict.fromkeys(stretch.area.cells(), stretch.keys)
        axis = int(is_tall(analysis.level))
        lines = [cell[axis] for cell in analysis.level.find(Tile.GOAL)]
        self._axis, self._goal_lines = axis, (min(lines), max(lines))

    def choices(self, stretch: Floor) -> list[Floor]:
        """Not those that can be reached sooner than `stretch`: going there is going back."""
        now = self._arrivals[stretch]
        onward = [to for to in self._landings(stretch) if to.is_goal or self._arrivals[to] > now]
        if not onward:
            self.dead_ends.add(stretch)
        return sorted(onward, key=lambda to: (self._wins_through[to], self._arrivals[to]))

    def is_worth_showing(self, stretch: Floor, parent: Floor) -> bool:
        is_trap = parent.leads_to_goal and not stretch.leads_to_goal
        if stretch.is_goal or is_trap or stretch.keys != parent.keys:
            return True
        is_new = any(self._first_keys[cell] == stretch.keys for cell in stretch.area.cells())
        return is_new and not (self._analysis.can_win and self._is_behind_goal(stretch.area))

    def _is_behind_goal(self, area: Rect) -> bool:
        (first, last), axis = self._goal_lines, self._axis
        start = self._place(self._analysis.graph.start)[axis]
        low, high = area[axis], area[axis] + area[axis + 2] - 1
        return start < last < low or high < first < start

    def flights(self, origin: Floor, stretches: list[Floor]) -> dict[Floor, list[Cell]]:
        landings = self._landings(origin)
        ways = {stretch: self._flights.way_to(landings[stretch]) for stretch in stretches}
        return {stretch: list(map(self._place, way)) for stretch, way in ways.items()}

    def _landings(self, stretch: Floor) -> dict[Floor, int]:
        """For each stretch that one flight leads to, the node on it that is reached soonest."""
        found = self._flights.explore(self._members[stretch], self._job)
        found = found[self._stretch_of[found] != _NOWHERE]
        numbers, firsts = np.unique(self._stretch_of[found], return_index=True)
        return {self._stretches[n]: int(found[i]) for n, i in zip(numbers, firsts, strict=True)}

    def _on_floor(self) -> Mask:
        """By node: a tile is under a foot. Ladders, water and lifts lie between floors."""
        level = self._analysis.level
        ladders = tile_mask(level, lambda kind: kind.top_is_floor)
        floors = np.zeros((level.height + 2, level.width), np.bool_)  # By the row above, from -2.
        floors[1:-1] = ladders
        floors[2:-1] &= ~ladders[:-1]
        floors[1:-1] |= tile_mask(level, lambda kind: kind.floor)
        for _ in range(self._analysis.character.width - 1):
            floors[:, :-1] |= floors[:, 1:].copy()
        # Clipping takes care of the sky, and of the endings, which have no place.
        at = np.ravel_multi_index((self._states.y + 2, self._states.x), floors.shape, mode="clip")
        on_floor: Mask = floors.take(at)
        return on_floor

    def _add_floors(self, on_floor: Mask) -> None:
        nodes = np.flatnonzero(on_floor).astype(np.uint32)
        x, y, keys = (field[nodes] for field in (self._states.x, self._states.y, self._states.keys))
        order = np.lexsort((x, y, keys))
        ends = (np.diff(x[order]) > 1) | (np.diff(y[order]) != 0) | (np.diff(keys[order]) != 0)
        for run in np.split(nodes[order], np.flatnonzero(ends) + 1) if len(nodes) else ():
            self._add_run(run)

    def _add_run(self, nodes: Ids) -> None:
        held = self._states.keys[nodes[0]]
        keys = "".join(key.upper() for bit, key in enumerate(KEYS) if held >> bit & 1)
        ticks = int(self._analysis.graph.to_win[nodes].min())
        area = Rect.spanning(self._place(nodes[0]), self._place(nodes[-1]))
        self._add(Floor(area, keys, leads_to_goal=ticks != NEVER), nodes)

    def _add_goals(self) -> None:
        goals = clusters(self._analysis.level.find(Tile.GOAL))
        goal_at = {cell: number for number, cells in enumerate(goals) for cell in cells}
        nodes, body = defaultdict(list), self._analysis.graph.body
        for node in range(len(self._analysis.graph.states), len(self._stretch_of)):
            x, y = self._place(node)
            cells = ((x + i, y - j) for j in range(body.height) for i in range(body.width))
            nodes[next(goal_at[cell] for cell in cells if cell in goal_at)].append(node)
        for number, members in nodes.items():
            self._add(Floor(bounds(goals[number]), is_goal=True), np.array(members))

    def _add(self, stretch: Floor, nodes: NDArray[np.uint32]) -> None:
        self._stretch_of[nodes] = len(self._stretches)
        self._stretches.append(stretch)
        self._members[stretch] = nodes

    def _edges(self, visited: Visits) -> Groups:
        """The moves that plays make, between the states that plays reach."""
        graph, contacts = self._analysis.graph, self._analysis.graph.contacts
        outcomes = [(np.arange(len(graph.targets), dtype=np.uint32), graph.targets)]
        outcomes += [(contacts["move"], contacts[name]) for name in ("harmed", "stomped")]
        winning = np.arange(len(graph.states), len(self._stretch_of), dtype=np.uint32)
        sources = graph.main_node[graph.sources]
        pairs = [(sources[self._wins], winning)]
        for moves, targets in outcomes:
            real = visited.moves[moves] & visited.nodes[targets] & (targets >= ENDINGS)
            pairs.append((sources[moves[real]], targets[real]))
        return group(pairs, len(self._stretch_of), self._job)

    def _place(self, node: int) -> Cell:
        graph = self._analysis.graph
        if node < len(graph.states):
            return int(self._states.x[node]), int(self._states.y[node])
        move = self._wins[node - len(graph.states)]
        x, y = self._place(graph.sources[move])
        end = end_of(graph.tracks, graph.moves[move]["track"])
        return x + end.across, y + end.down
