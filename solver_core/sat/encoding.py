"""A level and character as a formula in Booleans whose models are exactly the plays.

Each tick has a Boolean for each input that a play may give on it, and one for each state or
ending that a play may be in after it. The inputs determine all the rest, so the count is the same
over them alone as over every variable. Of inputs that make the same move, only the simplest is
allowed.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, combinations, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.chance import ChanceTable
from solver_core.counting.graph import MoveGraph
from solver_core.counting.solver import LevelSolver
from solver_core.errors import TooLargeError
from solver_core.model import Character, Level, Status
from solver_core.movement.state import WIN
from solver_core.runtime.job import Job
from solver_core.sat.unrolling import all_plays, plays_through, winning_plays

MAX_MOVES = 2_000_000
"""The most moves, summed over the ticks, in one formula: a file of about 100 MB."""

START = 1
"""The variable for being at the start before the first tick."""

Clause = tuple[int, ...]
"""Variables numbered from 1, negative where negated. At least one must hold."""

_DIRECTIONS = ("left", "stay", "right")
_ACTIONS = ("", "_jump", "_up", "_down", "_dash")


class Input(NamedTuple):
    """A variable that is true when the play gives this input on this tick."""

    variable: int
    tick: int
    direction: int
    action: int

    @property
    def name(self) -> str:
        """Such as "t3_right_jump"."""
        return f"t{self.tick}_{_DIRECTIONS[self.direction + 1]}{_ACTIONS[self.action]}"


@dataclass(frozen=True, slots=True)
class Encoding:
    budget: int
    wins_only: bool
    variables: int = START
    inputs: tuple[Input, ...] = ()
    wins: tuple[tuple[int, int], ...] = ()
    """Each tick on which a play may win, with the variable that is true if it does."""
    layers: tuple[NDArray[np.int32], ...] = ()
    """By tick, a row for each move: the variables of its state, its input and its result."""
    subject: str = ""
    """Names the level and character."""

    def clauses(self, job: Job | None = None) -> Iterator[Clause]:
        yield (START,)
        if not self.layers:
            yield (-START,)
        for tick, layer in enumerate(self.layers):
            if job:
                job.report(tick / len(self.layers))
            yield from _clauses_of_tick(layer.tolist())


def encode(
    level: Level,
    character_id: str,
    characters: Iterable[Character],
    *,
    wins_only: bool = True,
    max_moves: int = MAX_MOVES,
    job: Job | None = None,
) -> Encoding:
    """The formula for one character's winning plays, or for all its plays.

    `characters` are all of the pack's, as they settle the automatic budget. An incomplete level
    has no plays, so its formula has no models. Raises `TooLargeError`.
    """
    job, solver = job or Job(), LevelSolver(level, characters)
    failure, budget = solver.explore(character_id, job).failure, solver.budget(job)
    subject = f"level {level.id!a}, character {character_id!a}"
    subject += " (the whole level, ignoring its checkpoints)" * bool(level.checkpoints)
    if failure and failure.status is Status.INCOMPLETE:
        return Encoding(budget, wins_only, subject=subject)
    try:
        graph = solver.graph(character_id, job)
        assert graph is not None
        if wins_only and budget * len(graph.moves) > max_moves:
            _require_few_winning_moves(graph, budget, max_moves, job)
        return encode_graph(graph, budget, wins_only, max_moves, job, subject)
    except TooLargeError as error:
        raise TooLargeError(f"level {level.id!r}, character {character_id!r}: {error}") from None


def _require_few_winning_moves(graph: MoveGraph, budget: int, max_moves: int, job: Job) -> None:
    """Refuses a large formula early: the engine's sweep is much faster than `winning_plays`."""
    try:
        table = ChanceTable(graph, budget, 0, job)
    except TooLargeError:
        return  # Unrolling has a memory limit of its own.
    layers = plays_through(graph, budget, lambda tick: table.at(tick + 1, job) > 0, job)
    for size in accumulate(len(layer.moves) for layer in layers):
        _require_size(size, budget, max_moves)


def _require_size(size: int, budget: int, max_moves: int) -> None:
    if size > max_moves:
        raise TooLargeError(
            f"the formula for {budget:,} ticks would hold over {max_moves:,} moves, which is "
            "the limit. Use a smaller level or a lower budget"
        )


def encode_graph(
    graph: MoveGraph, budget: int, wins_only: bool, max_moves: int, job: Job, subject: str = ""
) -> Encoding:
    """Raises `TooLargeError` past `max_moves`."""
    numbers = count(START + 1)
    variable_of = np.zeros(len(graph.states), np.int32)
    variable_of[graph.start] = START
    inputs, wins, layers, size = [], [], [], 0
    unroll = winning_plays if wins_only else all_plays
    for tick, (moves, targets) in enumerate(unroll(graph, budget, job), 1):
        size += len(moves)
        _require_size(size, budget, max_moves)
        records = graph.moves[moves]
        pressed = records["action"] * 3 + records["direction"] + 1
        codes, given = np.unique(pressed, return_inverse=True)
        offered = [Input(next(numbers), tick, code % 3 - 1, code // 3) for code in codes.tolist()]
        before = variable_of[graph.sources[moves]]
        reached = np.unique(targets)
        variable_of[reached] = np.fromiter(numbers, np.int32, len(reached))
        if reached[0] == WIN:
            wins.append((tick, int(variable_of[WIN])))
        inputs += offered
        columns = before, offered[0].variable + given, variable_of[targets]
        layers.append(np.stack(columns, axis=1, dtype=np.int32))
    return Encoding(
        budget, wins_only, next(numbers) - 1, tuple(inputs), tuple(wins), tuple(layers), subject
    )


def _clauses_of_tick(moves: list[list[int]]) -> Iterator[Clause]:
    inputs_of: defaultdict[int, list[int]] = defaultdict(list)
    states_with: defaultdict[int, list[int]] = defaultdict(list)
    ways_to: defaultdict[int, dict[int, list[int]]] = defaultdict(dict)
    for state, input_, result in moves:
        inputs_of[state].append(input_)
        states_with[input_].append(state)
        ways_to[result].setdefault(input_, []).append(state)
        yield -state, -input_, result

    # A play that is still going gives exactly one of its state's inputs; one that has ended, none.
    yield from ((-state, *inputs) for state, inputs in inputs_of.items())
    yield from ((-input_, *states) for input_, states in states_with.items())
    yield from ((-one, -other) for one, other in combinations(states_with, 2))

    # A play is in a state only if its move led there.
    for result, ways in ways_to.items():
        yield -result, *ways
        yield from ((-result, -input_, *states) for input_, states in ways.items())
