"""Small random levels, and slow answers for them that use no move graph."""

import random
from functools import cache
from itertools import product
from statistics import fmean

from solver_core.counting.graph import build_graph
from solver_core.job import Job
from solver_core.model import STARTER_CHARACTERS, Character, Enemy, Level
from solver_core.movement.state import ENDINGS, WIN, unpack
from solver_core.movement.tick import ACTIONS, step
from solver_core.movement.walker import Walker

CLIMBER = Character("climber", height=2, drop_through=True, stomp=True, hearts=2, air_jumps=1)
CHARACTERS = (*STARTER_CHARACTERS, CLIMBER)
BUDGET = 11


def world(seed):
    """A level of 8×5 with some of everything, a character, and its graph."""
    rng = random.Random(seed)
    air = ["".join(rng.choices(".#%=H^+aA", [30, 2, 1, 2, 2, 2, 1, 1, 1], k=8)) for _ in range(4)]
    floor = "".join(rng.choices("#.!=", [6, 4, 1, 1], k=8))
    enemies = [
        Enemy((rng.randrange(2, 8), y), (rng.randrange(2, 8), y), rng.randrange(9), y == 2)
        for y in rng.choices([2, 3, 3], k=rng.randrange(3))
    ]
    level = Level("world", (*air, floor), start=(0, 3), enemies=tuple(enemies), moves=BUDGET)
    level = level.with_tiles({(0, 2): ".", (0, 3): ".", (0, 4): "#", (7, rng.randrange(4)): "G"})
    character = CHARACTERS[seed % len(CHARACTERS)]
    return level, character, build_graph(level, character, Job())


class BruteForce:
    """The definitions in the rules, by recursion over every input."""

    def __init__(self, level, character, slip):
        self.walker, self.slip = Walker(level, character), slip
        self.start = self.walker.begin(level.start)
        for name in ("_distinct", "moves", "chance", "fewest"):
            setattr(self, name, cache(getattr(self, name)))

    def _distinct(self, state):
        walker = self.walker
        inputs = product((-1, 0, 1), range(ACTIONS))
        found = {
            step(walker.places, walker.body, unpack(state), *each)[:3]: each for each in inputs
        }
        return list(found.values())

    def moves(self, state, tick):
        return [self.walker.stride(state, tick, *each).result for each in self._distinct(state)]

    def chance(self, state, tick):
        if state < ENDINGS or tick > BUDGET:
            return float(state == WIN)
        chances = [self.chance(result, tick + 1) for result in self.moves(state, tick)]
        return (1 - self.slip) * max(chances) + self.slip * fmean(chances)

    def best_moves(self, state, tick):
        results = self.moves(state, tick)
        best = max(self.chance(result, tick + 1) for result in results)
        return [each for each in results if self.chance(each, tick + 1) >= best * (1 - 1e-9)]

    def fewest(self, state, tick, only_best):
        if state < ENDINGS or tick > BUDGET:
            return 0 if state == WIN else float("inf")
        results = self.best_moves(state, tick) if only_best else self.moves(state, tick)
        return 1 + min(self.fewest(result, tick + 1, only_best) for result in results)
