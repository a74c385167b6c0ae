"""Other ways to the Runner's number of paths, and the floor under one clear chance."""

import multiprocessing
import resource
import time

import numba
import numpy as np

from solver_core.counting.chance import clear_chances
from solver_core.counting.exact import exact_count
from solver_core.counting.solver import LevelSolver
from solver_core.errors import TooLargeError
from solver_core.model import REGULAR, RUNNER, STARTER_CHARACTERS, Level
from solver_core.runtime.job import Job
from solver_core.sat.encoding import encode
from solver_core.sat.plays import play_counter
from solver_core.sat.writers import to_dimacs
from tests.reference import Game

PEER_BYTES = 8 << 30

TINY = Level(
    "8×5", ("........", "........", "........", ".......G", "###..###"), start=(0, 3), moves=8
)
"""Small enough for every peer to finish."""


def engine(level, budget):
    graph = LevelSolver(level, [RUNNER]).graph(RUNNER.id, Job())
    return exact_count(graph, budget, Job(), wins_only=True)


def plain_python(level, budget):
    return Game(level, RUNNER).count(budget)[0]


def z3_enumeration(level, _):
    return play_counter(encode(level, RUNNER.id, STARTER_CHARACTERS)).count().models


def ganak(level, _):
    import pyganak

    dimacs = to_dimacs(encode(level, RUNNER.id, STARTER_CHARACTERS))
    header, *lines = (line.split() for line in dimacs.splitlines() if not line.startswith("c"))
    counter = pyganak.Counter()
    counter.new_vars(int(header[2]))
    counter.add_clauses([list(map(int, line[:-1])) for line in lines])
    return counter.count()


def timed(work, *arguments, repeats=1):
    """The result, and the shortest time that it took."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        result = work(*arguments)
        times.append(time.perf_counter() - began)
    return result, min(times)


def _run_peer(peer, level, budget, pipe):
    resource.setrlimit(resource.RLIMIT_AS, (PEER_BYTES, PEER_BYTES))
    engine(TINY, 1)
    pipe.send("warm")
    try:
        pipe.send(timed(peer, level, budget))
    except TooLargeError:
        pipe.send("the formula is too large to write")


def _against(peer, level, budget, paths, ours, timeout):
    here, there = multiprocessing.Pipe(duplex=False)
    spawn = multiprocessing.get_context("spawn")
    child = spawn.Process(target=_run_peer, args=(peer, level, budget, there))
    child.start()
    there.close()
    try:
        here.recv()
        if not here.poll(timeout):
            return f"not done in {timeout:g} s: over {timeout / ours:,.0f}×"
        answer = here.recv()
    except EOFError:
        return f"died, with {PEER_BYTES >> 30} GB allowed"
    finally:
        child.kill()
        child.join()
    if isinstance(answer, str):
        return answer
    assert answer[0] == paths, f"{peer.__name__} counts {answer[0]}, not {paths}"
    return f"{answer[1]:.3f} s: {answer[1] / ours:,.0f}×"


def compare_counts(level, timeout):
    budget = LevelSolver(level, STARTER_CHARACTERS).budget(Job())
    paths, ours = timed(engine, level, budget, repeats=3)
    print(f"{level.id}: the Runner's paths within {budget} ticks, from the level, on one core")
    print(f"  {'engine':15} {1000 * ours:.1f} ms ({len(str(paths))} digits)")
    for peer in (plain_python, z3_enumeration, ganak):
        print(f"  {peer.__name__:15} {_against(peer, level, budget, paths, ours, timeout)}")


@numba.njit
def _gather_and_add(first_move, targets, ticks):
    values = np.zeros((2, len(first_move) - 1))
    for tick in range(ticks):
        now, later = values[tick & 1], values[~tick & 1]
        for node in range(len(now)):
            total = 0.0
            for move in range(first_move[node], first_move[node + 1]):
                total += later[targets[move]]
            now[node] = total
    return values


def compare_with_bare_loop(level):
    solver = LevelSolver(level, STARTER_CHARACTERS)
    budget = solver.budget(Job())
    print(f"{level.id}: one clear chance against a bare loop over the same arrays, {budget} ticks")
    for character in STARTER_CHARACTERS:
        if solver.verdict(character.id, Job()).fewest_moves is None:
            print(f"  {character.id:7} cannot win, so its chance takes no sweep")
            continue
        graph = solver.graph(character.id, Job())
        _, ours = timed(clear_chances, graph, budget, [REGULAR.slip], Job(), repeats=5)
        _, bare = timed(_gather_and_add, graph.first_move, graph.targets, budget, repeats=5)
        print(
            f"  {character.id:7} {len(graph.states):7,} states {len(graph.targets):8,} moves"
            f"  {1000 * ours:8.2f} ms against {1000 * bare:8.2f} ms: {ours / bare:.2f}×"
        )
