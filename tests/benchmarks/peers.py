"""Other ways to the Runner's number of paths, and the floor under one clear chance."""

import multiprocessing
import resource
import time

import numba
import numpy as np

from solver_core.counting.chance import clear_chances
from solver_core.counting.exact import exact_count
from solver_core.counting.lanes import store, sum_of
from solver_core.counting.solver import LevelSolver
from solver_core.errors import TooLargeError
from solver_core.model import REGULAR, RUNNER, STARTER_CHARACTERS, Level
from solver_core.movement.step import MAX_DEGREE
from solver_core.runtime.job import Job
from solver_core.runtime.parallel import limited_threads
from solver_core.sat.encoding import encode
from solver_core.sat.plays import play_counter
from solver_core.sat.writers import to_dimacs
from tests.reference import Game

PEER_BYTES = 8 << 30

TINY = Level(
    "8×5", ("........", "........", "........", ".......G", "###..###"), start=(0, 3), moves=8
)
"""Small enough for every peer to finish."""


@limited_threads(1)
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
def _gather_and_add(graph, ticks):
    """Only reads each move's target and the value there, with the engine's written-out sums."""
    values = np.zeros((2, len(graph.states)))
    for tick in range(ticks):
        now, later = values[tick & 1], values[~tick & 1]
        for degree in range(1, MAX_DEGREE + 1):
            low, high = graph.first_of_degree[degree], graph.first_of_degree[degree + 1]
            move = np.int64(graph.first_move[low])
            for node in range(low, high):
                store(now, node, sum_of(later, graph.targets, move, degree))
                move += degree
    return values


def _moves_swept(graph, budget):
    """Those of the nodes that a sweep visits, over all its ticks."""
    ticks = np.maximum(budget + 1 - graph.earliest.astype(np.int64) - graph.nearest_win, 0)
    return int(ticks @ np.diff(graph.first_move))


@limited_threads(1)
def compare_with_bare_loop(level):
    solver = LevelSolver(level, STARTER_CHARACTERS)
    budget = solver.budget(Job())
    print(f"{level.id}: a clear chance against a bare loop over the same arrays, on one core")
    for character in STARTER_CHARACTERS:
        if solver.verdict(character.id, Job()).fewest_moves is None:
            print(f"  {character.id:7} cannot win, so its chance takes no sweep")
            continue
        graph = solver.graph(character.id, Job())
        _, ours = timed(clear_chances, graph, budget, [REGULAR.slip], Job(), repeats=9)
        _, bare = timed(_gather_and_add, graph, budget, repeats=9)
        ours, bare = ours / _moves_swept(graph, budget), bare / (budget * len(graph.targets))
        print(
            f"  {character.id:7} {len(graph.states):7,} states {len(graph.targets):8,} moves"
            f"  {1e9 * ours:.2f} ns a move against {1e9 * bare:.2f}: {ours / bare:.2f}×"
        )
