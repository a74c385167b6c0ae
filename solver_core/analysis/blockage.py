"""For a character that cannot win: how near it gets, and what stops it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count, takewhile
from typing import NamedTuple

import numpy as np

from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.clusters import bounds
from solver_core.analysis.findings import Blockage, Mask, Obstacle, is_tall
from solver_core.analysis.goal_distance import GoalDistance
from solver_core.analysis.grids import grounded
from solver_core.analysis.reach import visits
from solver_core.analysis.scores import enemy_distance
from solver_core.counting.budget import automatic_budget
from solver_core.counting.distances import NEVER, distances_from
from solver_core.counting.graph import MoveGraph
from solver_core.counting.grouping import Groups
from solver_core.counting.jump_reach import jump_reach
from solver_core.counting.shortest import shortest_win
from solver_core.model import (
    DOORS,
    FLOORS,
    HAZARDS,
    KEYS,
    TILES,
    Cause,
    Cell,
    Character,
    Enemy,
    Level,
    Rect,
    Tile,
)
from solver_core.model.limits import MAX_MOVES
from solver_core.movement.state import ENDINGS, unpack
from solver_core.phrasing import plural
from solver_core.runtime.job import Job

_NEAR = 3
"""Only a tile within this many steps along the way can be named as the obstacle."""
_LOOK_AHEAD = 24
"""How many ticks along the shortest route to look for the enemy in the way."""


class NamedObstacle(NamedTuple):
    obstacle: Obstacle
    area: Rect
    why: str


@dataclass
class ObstacleExplainer:
    """Names the terrain that stops a character at `place` from following `way` to the goal."""

    level: Level
    character: Character
    place: Cell
    way: list[Cell]
    keys_found: int
    """The keys that it can pick up somewhere, as bits."""

    def __post_init__(self) -> None:
        x, y = self.place
        self._heading = next((column - x for column, _ in self.way if column != x), 0)
        self._ahead = x + self._heading, y
        self._highest_wall = height = jump_reach(self.character).highest_wall
        who = self.character.label
        self._jump_text = f"{who} jumps {height}" if height else f"{who} can't jump"

    def name(self) -> NamedObstacle:
        checks = (self._door, self._ability, self._spikes, self._roof, self._wall, self._gap)
        for check in (*checks, self._height):
            if named := check():
                return named
        return _at(self.place, Obstacle.OTHER, "no move leads on from here")

    def _door(self) -> NamedObstacle | None:
        for cell in self.way[:_NEAR]:
            if (door := self.level.tile(cell)) not in DOORS:
                continue
            bit = DOORS.index(door)
            if not self.level.find(KEYS[bit]):
                trouble = "the level has no key for it"
            elif self.keys_found >> bit & 1:
                trouble = "its key can't be brought here"
            else:
                trouble = "its key is out of reach"
            return _at(cell, Obstacle.DOOR, f"door {door} is locked; {trouble}")
        return None

    def _ability(self) -> NamedObstacle | None:
        character, who, y = self.character, self.character.label, self.place[1]
        if character.forward_only and self._heading < 0:
            return _at(self.place, Obstacle.ABILITY, f"the way leads left; {who} only goes forward")
        for cell in self.way[:_NEAR]:
            tile = self.level.tile(cell)
            if tile is Tile.LADDER and cell[1] != y and not character.climb:
                return _at(cell, Obstacle.ABILITY, f"a ladder; {who} doesn't climb")
            if tile is Tile.PLATFORM and cell[1] > y and not character.drop_through:
                return _at(cell, Obstacle.ABILITY, f"a platform; {who} can't drop through")
        return None

    def _spikes(self) -> NamedObstacle | None:
        def spiked(cell: Cell) -> bool:
            return self.level.tile(cell) in HAZARDS

        x, y = self._ahead
        first = next(filter(spiked, (*self.way[:_NEAR], (x, y), (x, y + 1))), None)
        if first is None:
            return None
        row = _run(first, (self._heading or 1, 0), spiked)
        why = "spikes in the way" if len(row) == 1 else f"{len(row)} spikes in a row"
        return NamedObstacle(Obstacle.SPIKES, bounds(row), why)

    def _roof(self) -> NamedObstacle | None:
        if self.character.height == 2:
            for x, y in self.way[:_NEAR]:
                if not self._solid((x, y)) and self._solid((x, y - 1)) and self._solid((x, y + 1)):
                    why = f"a passage 1 high; {self.character.label} is 2 tall"
                    return _at((x, y - 1), Obstacle.LOW_ROOF, why)
        return None

    def _wall(self) -> NamedObstacle | None:
        """A wall straight ahead, or else the one that encloses the goal."""
        sealing = next(filter(self._solid, self.way[:_NEAR]), None)
        wall = _run(self._ahead, (0, -1), self._solid)
        cells = wall or ([sealing] if sealing else [])
        if not cells:
            return None
        if sealing and self.level.tile(sealing) is Tile.BRICK:
            why = f"bricks close the way; {self.character.label} doesn't smash"
        elif sealing:
            why = "a wall closes the way" if wall else "solid ground closes the way"
        elif len(wall) <= self._highest_wall:
            return None
        else:
            why = f"wall of {len(wall)}; {self._jump_text}"
        return NamedObstacle(Obstacle.WALL, bounds(cells), why)

    def _gap(self) -> NamedObstacle | None:
        (x, y), heading = self._ahead, self._heading
        climb = max(self._highest_wall, 1)

        # The top of a roof above the character does not count as a place to land.
        headroom = _run(
            self.place, (0, -1), lambda cell: y - cell[1] < climb and not self._solid(cell)
        )
        rows = range(y - len(headroom) + 1, self.level.height)

        def bottomless(cell: Cell) -> bool:
            return self.level.contains((cell[0], 0)) and not any(
                self._footing((cell[0], row)) for row in rows
            )

        gap = _run((x, y + 1), (heading, 0), bottomless) if heading else []
        if not gap:
            return None
        widest, far = jump_reach(self.character).widest_gap, gap[-1][0] + heading
        rise = len(_run((far, y), (0, -1), self._solid))
        if len(gap) > widest:
            why = f"gap of {len(gap)}; {self.character.label} clears {widest}"
        elif any(self._solid((column, y - up)) for column, _ in gap for up in range(climb + 1)):
            why = f"gap of {len(gap)} under a low roof"
        elif rise:
            why = f"gap of {len(gap)} to a ledge {rise} higher; {self._jump_text}"
        else:
            return None
        return NamedObstacle(Obstacle.GAP, bounds(gap), why)

    def _height(self) -> NamedObstacle | None:
        """The next place to stand on the way is higher up."""
        for x, y in self.way:
            rise = self.place[1] - y
            if rise > 0 and (self._footing((x, y + 1)) or self.level.tile((x, y)) is Tile.GOAL):
                why = f"the way on is {plural(rise, 'row')} up"
                if rise > self._highest_wall:
                    why += f"; {self._jump_text}"
                elif across := abs(x - self.place[0]):
                    why += f" and {across} across"
                return _at((x, y), Obstacle.HEIGHT, why)
        return None

    def _solid(self, cell: Cell) -> bool:
        return TILES[self.level.tile(cell)].is_solid(self.character)

    def _footing(self, cell: Cell) -> bool:
        tile, above = self.level.tile(cell), self.level.tile((cell[0], cell[1] - 1))
        return (tile in FLOORS or TILES[tile].top_is_floor) and above not in HAZARDS


def _at(cell: Cell, obstacle: Obstacle, why: str) -> NamedObstacle:
    return NamedObstacle(obstacle, Rect(*cell, 1, 1), why)


def _run(first: Cell, step: Cell, belongs: Callable[[Cell], bool]) -> list[Cell]:
    line = ((first[0] + n * step[0], first[1] + n * step[1]) for n in count())
    return list(takewhile(belongs, line))


def find_blockage(analysis: CharacterAnalysis, job: Job) -> Blockage | None:
    """None if the character can win."""
    if analysis.can_win:
        return None
    if analysis.result.cause is Cause.TERRAIN:
        return _by_terrain(analysis, job)
    nodes = _footholds(analysis.graph, visits(analysis, job).nodes)
    node = int(nodes[np.argmin(analysis.graph.to_win[nodes])])
    if analysis.result.cause is Cause.MOVES:
        return _by_budget(analysis, _place(analysis.graph, node), job)
    enemy = _enemy_in_the_way(analysis, node)
    why = "a spiky enemy is in the way" if enemy.spiky else "an enemy is in the way"
    named = NamedObstacle(Obstacle.ENEMY, Rect.spanning(enemy.at, enemy.to), why)
    return _stopped(analysis, _place(analysis.graph, node), named)


def _by_terrain(analysis: CharacterAnalysis, job: Job) -> Blockage:
    """Ignores the budget and the enemies, since changing them would not help."""
    graph, level, character = analysis.graph, analysis.level, analysis.character
    reached = distances_from(graph.start, Groups(graph.first_move, graph.targets), job) != NEVER
    if analysis.can_stomp:
        reached |= visits(analysis, job).nodes
    nodes = _footholds(graph, reached)
    states = unpack(graph.states[nodes])
    distance = GoalDistance(level, character, job)
    if distance.at(states.x, states.y).min() == NEVER:
        distance = GoalDistance(level, character, job, through_walls=True)
    ranked = nodes[np.lexsort((-states.keys, distance.at(states.x, states.y)))]
    places = (_place(graph, node) for node in ranked)
    safe = (place for place in places if level.tile(place) not in HAZARDS)
    place = next(safe, _place(graph, ranked[0]))
    keys = np.bitwise_or.reduce(unpack(graph.states[ENDINGS:][reached[ENDINGS:]]).keys)
    explainer = ObstacleExplainer(level, character, place, distance.way_from(place), int(keys))
    return _stopped(analysis, place, explainer.name())


def _by_budget(analysis: CharacterAnalysis, place: Cell, job: Job) -> Blockage:
    solver, level = analysis.solver, analysis.level
    alone = solver.explore(analysis.character.id, job).shortest_without_enemies or 0
    fewest = shortest_win(analysis.graph, min(4 * max(alone, analysis.budget), MAX_MOVES), job)
    needed = fewest or alone
    wins = [solver.explore(id_, job).shortest_without_enemies for id_ in solver.meant_for]
    automatic_suffices = level.moves is not None and automatic_budget(level, wins) >= needed
    return Blockage(
        place,
        Obstacle.BUDGET,
        Rect(*place, 1, 1),
        where=f"runs out of time at {_line(analysis, place)}",
        why=f"needs {'' if fewest else 'at least '}{plural(needed, 'tick')}; "
        f"the budget is {analysis.budget:,}",
        enough_moves=None if automatic_suffices else automatic_budget(level, [needed]),
    )


def _enemy_in_the_way(analysis: CharacterAnalysis, node: int) -> Enemy:
    """The first enemy that the shortest route from `node` meets, or else the one nearest to it."""
    graph = analysis.graph
    way: list[Cell] = []
    while node >= ENDINGS and len(way) < _LOOK_AHEAD:
        way.append(_place(graph, node))
        targets = graph.targets[graph.first_move[node] : graph.first_move[node + 1]]
        node = int(targets[np.argmin(graph.to_win[targets])])
    ahead = way[1:] or way

    def nearest_pass(enemy: Enemy) -> tuple[int, int]:
        return min((enemy_distance(enemy, cell), tick) for tick, cell in enumerate(ahead))

    return min(analysis.level.enemies, key=nearest_pass)


def _footholds(graph: MoveGraph, reached: Mask) -> np.ndarray:
    """The reached nodes that are grounded, or the start if the character never lands."""
    nodes = np.flatnonzero(reached & grounded(graph))
    return nodes if len(nodes) else np.array([graph.start])


def _place(graph: MoveGraph, node: int) -> Cell:
    state = unpack(int(graph.states[node]))
    return state.x, state.y


def _stopped(analysis: CharacterAnalysis, place: Cell, named: NamedObstacle) -> Blockage:
    where = f"can't get past {_line(analysis, place)}"
    return Blockage(place, named.obstacle, named.area, where, named.why)


def _line(analysis: CharacterAnalysis, place: Cell) -> str:
    return f"row {max(place[1], 0)}" if is_tall(analysis.level) else f"column {place[0]}"
