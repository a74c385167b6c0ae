"""The route tree: a level's stretches of floor, joined by the flights and climbs between them."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.clusters import bounds, clusters
from solver_core.analysis.findings import Floor, Mask, RouteTree
from solver_core.analysis.flights import Flights
from solver_core.analysis.goal_distance import GoalDistance
from solver_core.analysis.grids import grounded, tile_mask
from solver_core.analysis.reach import Visits, visits
from solver_core.analysis.search import SearchEvent, depth_first
from solver_core.counting.distances import NEVER
from solver_core.counting.grouping import Groups, Ids, group
from solver_core.model import KEYS, Cell, Rect, Tile
from solver_core.movement.state import ENDINGS, WIN, unpack
from solver_core.movement.tracks import end_of
from solver_core.runtime.job import Job

_NOWHERE = -1


def build_route_tree(analysis: CharacterAnalysis, job: Job) -> RouteTree:
    """Search depth first from the start, trying the stretch nearest to the goal first."""
    floors = _Floors(analysis, job)
    search = depth_first(floors.root, floors.choices, lambda stretch: stretch.is_goal, job)
    children = defaultdict(list)
    for step in search.steps:
        if step.below and step.event is not SearchEvent.BACKTRACK:
            children[step.below.node].append(step.node)
    flights: dict[Floor, list[Cell]] = {}
    for parent, stretches in children.items():
        flights |= floors.flights(parent, stretches)
    return RouteTree(search, search.branches(), flights)


class _Floors:
    """Groups the reachable nodes into stretches of floor. Each winning move gets an extra node."""

    def __init__(self, analysis: CharacterAnalysis, job: Job) -> None:
        self._analysis, self._job = analysis, job
        graph, visited = analysis.graph, visits(analysis, job)
        self._states = unpack(graph.states)
        self._wins = np.flatnonzero(visited.moves & (graph.targets == WIN) & analysis.can_win)
        self._stretches: list[Floor] = []
        self._members: dict[Floor, Ids] = {}
        self._distances: dict[Floor, tuple[int, int]] = {}
        self._stretch_of = np.full(len(graph.states) + len(self._wins), _NOWHERE, np.int32)
        self._to_goal = GoalDistance(analysis.level, analysis.character, job, through_walls=True)
        self._add_floors(visited.nodes & grounded(graph) & ~self._on_rungs())
        if self._stretch_of[graph.start] == _NOWHERE:
            self._add_run(np.array([graph.start], np.uint32))
        self._add_goals()
        self.root = self._stretches[self._stretch_of[graph.start]]
        self._flights = Flights(self._edges(visited), self._stretch_of != _NOWHERE)

    def choices(self, stretch: Floor) -> list[Floor]:
        return sorted(self._landings(stretch), key=self._distances.__getitem__)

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

    def _on_rungs(self) -> Mask:
        """By node: in a ladder, with no floor under it."""
        level = self._analysis.level
        rungs = np.zeros((level.height + 1, level.width), np.bool_)  # Row 0 is the sky.
        rungs[1:] = tile_mask(level, lambda kind: kind.afloat_with)
        rungs[1:-1] &= ~tile_mask(level, lambda kind: kind.floor)[1:]
        # Clipping takes care of the sky, and of the endings, which have no place.
        at = np.ravel_multi_index((self._states.y + 1, self._states.x), rungs.shape, mode="clip")
        hanging: Mask = rungs.take(at)
        return hanging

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
        steps = int(self._to_goal.at(self._states.x[nodes], self._states.y[nodes]).min())
        area = Rect.spanning(self._place(nodes[0]), self._place(nodes[-1]))
        self._add(Floor(area, keys, leads_to_goal=ticks != NEVER), nodes, (ticks, steps))

    def _add_goals(self) -> None:
        goals = clusters(self._analysis.level.find(Tile.GOAL))
        goal_at = {cell: number for number, cells in enumerate(goals) for cell in cells}
        nodes = defaultdict(list)
        for node in range(len(self._analysis.graph.states), len(self._stretch_of)):
            x, y = self._place(node)
            nodes[goal_at.get((x, y), goal_at.get((x, y - 1), 0))].append(node)
        for number, members in nodes.items():
            self._add(Floor(bounds(goals[number]), is_goal=True), np.array(members), (0, 0))

    def _add(self, stretch: Floor, nodes: NDArray[np.uint32], distance: tuple[int, int]) -> None:
        self._stretch_of[nodes] = len(self._stretches)
        self._stretches.append(stretch)
        self._members[stretch], self._distances[stretch] = nodes, distance

    def _edges(self, visited: Visits) -> Groups:
        """The moves that plays make, between the states that plays reach."""
        graph, contacts = self._analysis.graph, self._analysis.graph.contacts
        outcomes = [(np.arange(len(graph.targets), dtype=np.uint32), graph.targets)]
        outcomes += [(contacts["move"], contacts[name]) for name in ("harmed", "stomped")]
        winning = np.arange(len(graph.states), len(self._stretch_of), dtype=np.uint32)
        pairs = [(graph.sources[self._wins], winning)]
        for moves, targets in outcomes:
            real = visited.moves[moves] & visited.nodes[targets] & (targets >= ENDINGS)
            pairs.append((graph.sources[moves[real]], targets[real]))
        return group(pairs, len(self._stretch_of), self._job)

    def _place(self, node: int) -> Cell:
        graph = self._analysis.graph
        if node < len(graph.states):
            return int(self._states.x[node]), int(self._states.y[node])
        move = self._wins[node - len(graph.states)]
        x, y = self._place(graph.sources[move])
        end = end_of(graph.tracks, graph.moves[move]["track"])
        return x + end.across, y + end.down
