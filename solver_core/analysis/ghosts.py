"""The plays that ghosts replay."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from solver_core.analysis.best_routes import safest_route, shortest_route
from solver_core.analysis.crowd import sample_crowd
from solver_core.analysis.route import Route
from solver_core.counting.chance import ChanceTable
from solver_core.counting.solver import LevelSolver
from solver_core.errors import TooLargeError
from solver_core.model import Character, Status
from solver_core.phrasing import percent, ticks, verdict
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
    teams = []
    for character in characters:
        try:
            teams.append(_team(solver, character, kind, slip, size, seed, job))
        except TooLargeError:
            teams.append(Team(character, (), "too large to analyse"))
    return teams


def _team(
    solver: LevelSolver,
    character: Character,
    kind: Kind,
    slip: float,
    size: int,
    seed: int,
    job: Job,
) -> Team:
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
    crowd = sample_crowd(table, size, seed, job)
    wins = sum(route.won for route in crowd)
    return Team(character, tuple(crowd), f"{wins} of these {size} clear ({expected} of all plays)")


def _single(character: Character, win: Route | None) -> Team:
    assert win is not None, "the level is beatable"
    return Team(character, (win,), f"wins in {ticks(win.ticks, character.speed)}")
