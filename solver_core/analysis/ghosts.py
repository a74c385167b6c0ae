"""The plays that ghosts replay: the shortest win, the safest, or a random crowd."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from solver_core.analysis.best_routes import best_move_threshold, safest_route, shortest_route
from solver_core.analysis.route import Route
from solver_core.counting.chance import Chances, ChanceTable
from solver_core.counting.graph import MoveGraph
from solver_core.counting.grouping import Ids
from solver_core.counting.solver import LevelSolver
from solver_core.counting.timeline import Timeline, seek, timeline_of
from solver_core.errors import TooLargeError
from solver_core.model import Character, Status
from solver_core.movement.state import ENDINGS
from solver_core.phrasing import percent, ticks, verdict
from solver_core.runtime.compiled import kernel
from solver_core.runtime.job import Job

Kind = Literal["shortest", "safest", "crowd"]

_CROWD_SIZE, _MIN_CROWD_SIZE = 60, 10


@dataclass(frozen=True, slots=True)
class Team:
    """One character's ghosts."""

    character: Character
    routes: tuple[Route, ...]
    summary: str
    """How they do, or why there are none."""

    @property
    def seconds(self) -> float:
        return max((route.ticks for route in self.routes), default=0) / self.character.speed


def find_teams(
    solver: LevelSolver, ids: Iterable[str], kind: Kind, slip: float, seed: int, job: Job
) -> list[Team]:
    characters = [solver.characters[id_] for id_ in ids]
    size = max(_CROWD_SIZE // len(characters), _MIN_CROWD_SIZE)

    def team(character: Character) -> Team:
        result = solver.verdict(character.id, job)
        if result.status is Status.TOO_LARGE:
            raise TooLargeError(result.detail)
        graph, budget = solver.graph(character.id, job), solver.budget(job)
        if result.status is not Status.OK or graph is None:
            return Team(character, (), result.detail or f"can't win: {verdict(result)}")
        if kind == "shortest":
            return _single(character, shortest_route(graph, budget, job))
        table = ChanceTable(graph, budget, slip, job)
        if kind == "safest":
            return _single(character, safest_route(table, job))
        expected = percent(min(table.at(1, job)[graph.start], 1))
        crowd = tuple(sample_crowd(table, size, seed, job))
        wins = sum(route.won for route in crowd)
        how = " in one life, without checkpoints" if result.legs else ""
        summary = f"{wins} of these {size} clear{how} ({expected} of all plays)"
        return Team(character, crowd, summary)

    teams = []
    for character in characters:
        try:
            teams.append(team(character))
        except TooLargeError:
            teams.append(Team(character, (), "too large to analyse"))
    return teams


def _single(character: Character, win: Route | None) -> Team:
    assert win is not None, "the level is beatable"
    return Team(character, (win,), f"wins in {ticks(win.ticks, character.speed)}")


def sample_crowd(table: ChanceTable, size: int, seed: int, job: Job) -> list[Route]:
    """Random plays by the modelled player at the table's slip. A seed always gives one crowd."""
    graph, random = table.graph, np.random.default_rng(seed)
    timeline = timeline_of(graph)
    nodes = np.full((table.budget + 1, size), graph.start, np.uint32)
    moves = np.zeros((table.budget, size), np.uint32)
    lengths = np.zeros(size, np.int64)
    for tick in range(1, table.budget + 1):
        job.check()
        playing = nodes[tick - 1] >= ENDINGS
        if not playing.any():
            break
        lengths += playing
        nodes[tick] = nodes[tick - 1]
        seek(graph, timeline, tick)
        slips, picks = random.random(size) < table.slip, random.random(size)
        _move(graph, timeline, table.at(tick + 1, job), slips, picks, nodes[tick], moves[tick - 1])
    return [
        Route(
            graph.states[nodes[: length + 1, player]],
            graph.moves[moves[:length, player]],
            graph.tracks,
        )
        for player, length in enumerate(lengths)
    ]


@kernel
def _move(
    graph: MoveGraph,
    timeline: Timeline,
    later: Chances,
    slips: NDArray[np.bool_],
    picks: NDArray[np.float64],
    nodes: Ids,
    moves: Ids,
) -> None:
    """Advance each player in `nodes` by one of its best moves, or by any move if it slips."""
    for player in range(len(nodes)):
        node = nodes[player]
        if node < ENDINGS:
            continue
        threshold = 0.0 if slips[player] else best_move_threshold(graph, timeline, later, node)
        first, last = graph.first_move[node], graph.first_move[node + 1]
        choices = 0
        for move in range(first, last):
            choices += later[timeline.targets[move]] >= threshold
        to_pass = int(picks[player] * choices)
        for move in range(first, last):
            to_pass -= later[timeline.targets[move]] >= threshold
            if to_pass < 0:
                nodes[player], moves[player] = timeline.targets[move], move
                break
