"""For a character that cannot win: how near it gets, and what stops it."""

from dataclasses import replace

import numpy as np

from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.findings import Blockage, Mask, Obstacle, is_tall
from solver_core.analysis.goal_distance import GoalDistance
from solver_core.analysis.grids import along_tracks, covered, grounded
from solver_core.analysis.obstacles import NamedObstacle, ObstacleExplainer
from solver_core.analysis.reach import visits
from solver_core.analysis.scores import enemy_distance
from solver_core.analysis.visits import visits_within
from solver_core.counting.budget import automatic_budget
from solver_core.counting.distances import NEVER, distances_from
from solver_core.counting.graph import MoveGraph
from solver_core.counting.grouping import Groups
from solver_core.counting.shortest import shortest_win
from solver_core.model import (
    TILES,
    Cause,
    Cell,
    Enemy,
    Rect,
)
from solver_core.model.limits import MAX_MOVES
from solver_core.movement.state import ENDINGS, unpack
from solver_core.phrasing import plural
from solver_core.runtime.job import Job

_LOOK_AHEAD = 24
"""How many ticks along the shortest route to look for the enemy in the way."""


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
    named = NamedObstacle(Obstacle.ENEMY, enemy.bounds, why)
    return _stopped(analysis, _place(analysis.graph, node), named)


def _by_terrain(analysis: CharacterAnalysis, job: Job) -> Blockage:
    """Ignores the budget and the enemies, since changing them would not help."""
    graph, level, character = analysis.graph, analysis.level, analysis.character
    if len(graph.switches.records):  # Lifts keep time, so plays are followed for a generous while.
        ticks = min(4 * max(analysis.budget, automatic_budget(level, [])), MAX_MOVES)
        reached = visits_within(graph, ticks, job, with_enemies=False).nodes
    else:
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
    safe = (place for place in places if not TILES[level.tile(place)].harms(character))
    place = next(safe, _place(graph, ranked[0]))
    keys = np.bitwise_or.reduce(unpack(graph.states[ENDINGS:][reached[ENDINGS:]]).keys)
    feet = covered(along_tracks(graph, reached[graph.sources], job, sky=1) > 0, character.width)
    explainer = ObstacleExplainer(
        level,
        character,
        place,
        way=distance.way_from(place),
        keys_found=int(keys),
        distance=distance,
        feet={(x, y - 1) for y, x in np.argwhere(feet).tolist()},
        standing={
            (x + foot, y)
            for x, y in zip(states.x.tolist(), states.y.tolist(), strict=True)
            for foot in range(character.width)
        },
    )
    note = "A bounce off an enemy may open a way, given more time." if analysis.can_stomp else ""
    return replace(_stopped(analysis, place, explainer.name()), note=note)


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
