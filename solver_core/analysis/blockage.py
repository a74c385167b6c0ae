"""For a character that cannot win: how near it gets, and what stops it."""

import numpy as np

from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.findings import Blockage, Mask, Obstacle, is_tall
from solver_core.analysis.grids import grounded
from solver_core.analysis.nearness import GoalDistance
from solver_core.analysis.obstacles import NamedObstacle, ObstacleExplainer
from solver_core.analysis.reach import visits
from solver_core.analysis.scores import enemy_distance
from solver_core.counting.budget import automatic_budget
from solver_core.counting.distances import NEVER, distances_from
from solver_core.counting.graph import MoveGraph
from solver_core.counting.grouping import Groups
from solver_core.counting.shortest import shortest_win
from solver_core.model import Cause, Cell, Enemy, Rect, Tile
from solver_core.model.limits import MAX_MOVES
from solver_core.movement.state import ENDINGS, unpack
from solver_core.phrasing import plural
from solver_core.runtime.job import Job

_LOOK_AHEAD = 24
"""The ticks of the way on in which to look for the enemy to blame."""


def find_blockage(study: CharacterAnalysis, job: Job) -> Blockage | None:
    """None if the character can win."""
    if study.can_win:
        return None
    if study.result.cause is Cause.TERRAIN:
        return _by_terrain(study, job)
    nodes = _footholds(study.graph, visits(study, job).nodes)
    node = int(nodes[np.argmin(study.graph.to_win[nodes])])
    if study.result.cause is Cause.MOVES:
        return _by_budget(study, _place(study.graph, node), job)
    enemy = _enemy_in_the_way(study, node)
    why = "a spiky enemy is in the way" if enemy.spiky else "an enemy is in the way"
    named = NamedObstacle(Obstacle.ENEMY, Rect.spanning(enemy.at, enemy.to), why)
    return _stopped(study, _place(study.graph, node), named)


def _by_terrain(study: CharacterAnalysis, job: Job) -> Blockage:
    """Time and enemies are set aside, as mending them would not help."""
    graph, level, character = study.graph, study.level, study.character
    reached = distances_from(graph.start, Groups(graph.first_move, graph.targets), job) != NEVER
    if study.can_stomp:
        reached |= visits(study, job).nodes
    nodes = _footholds(graph, reached)
    states = unpack(graph.states[nodes])
    nearness = GoalDistance(level, character, job)
    if nearness.at(states.x, states.y).min() == NEVER:
        nearness = GoalDistance(level, character, job, through_walls=True)
    ranked = nodes[np.lexsort((-states.keys, nearness.at(states.x, states.y)))]
    places = (_place(graph, node) for node in ranked)
    safe = (place for place in places if level.tile(place) is not Tile.SPIKES)
    place = next(safe, _place(graph, ranked[0]))
    keys = np.bitwise_or.reduce(unpack(graph.states[ENDINGS:][reached[ENDINGS:]]).keys)
    impasse = ObstacleExplainer(level, character, place, nearness.way_from(place), int(keys))
    return _stopped(study, place, impasse.name())


def _by_budget(study: CharacterAnalysis, place: Cell, job: Job) -> Blockage:
    solver, level = study.solver, study.level
    alone = solver.explore(study.character.id, job).shortest_without_enemies or 0
    fewest = shortest_win(study.graph, min(4 * max(alone, study.budget), MAX_MOVES), job)
    needed = fewest or alone
    wins = [solver.explore(id_, job).shortest_without_enemies for id_ in solver.meant_for]
    automatic_will_do = level.moves is not None and automatic_budget(level, wins) >= needed
    return Blockage(
        place,
        Obstacle.BUDGET,
        Rect(*place, 1, 1),
        where=f"runs out of time at {_line(study, place)}",
        why=f"needs {'' if fewest else 'at least '}{plural(needed, 'tick')}; "
        f"the budget is {study.budget:,}",
        enough_moves=None if automatic_will_do else automatic_budget(level, [needed]),
    )


def _enemy_in_the_way(study: CharacterAnalysis, node: int) -> Enemy:
    """The first enemy whose route the shortest way on comes to, or else the nearest to it."""
    graph = study.graph
    way: list[Cell] = []
    while node >= ENDINGS and len(way) < _LOOK_AHEAD:
        way.append(_place(graph, node))
        targets = graph.targets[graph.first_move[node] : graph.first_move[node + 1]]
        node = int(targets[np.argmin(graph.to_win[targets])])
    ahead = way[1:] or way

    def nearest_pass(enemy: Enemy) -> tuple[int, int]:
        return min((enemy_distance(enemy, cell), tick) for tick, cell in enumerate(ahead))

    return min(study.level.enemies, key=nearest_pass)


def _footholds(graph: MoveGraph, reached: Mask) -> np.ndarray:
    """The grounded ones of these nodes, or the start if it never lands."""
    nodes = np.flatnonzero(reached & grounded(graph))
    return nodes if len(nodes) else np.array([graph.start])


def _place(graph: MoveGraph, node: int) -> Cell:
    state = unpack(int(graph.states[node]))
    return state.x, state.y


def _stopped(study: CharacterAnalysis, place: Cell, named: NamedObstacle) -> Blockage:
    where = f"can't get past {_line(study, place)}"
    return Blockage(place, named.obstacle, named.area, where, named.why)


def _line(study: CharacterAnalysis, place: Cell) -> str:
    return f"row {max(place[1], 0)}" if is_tall(study.level) else f"column {place[0]}"
