"""Small random levels, and slow answers for them that use no move graph."""

import math
import random
from functools import cache
from statistics import fmean

from solver_core.counting.graph import build_graph
from solver_core.model import STARTER_CHARACTERS, Character, Enemy, Level
from solver_core.runtime.job import Job
from tests.reference import ACTIONS, Game

CLIMBER = Character("climber", height=2, drop_through=True, stomp=True, hearts=2, air_jumps=1)
CHARACTERS = (*STARTER_CHARACTERS, CLIMBER)
BUDGET = 11
FLAT = Level("flat", ("." * 9,) * 3 + ("........G", "#" * 9), start=(0, 3))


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
    """The definitions, by recursion over the literal rules."""

    def __init__(self, level, character, slip):
        self.game, self.slip = Game(level, character), slip
        self.start = self.game.start()
        self.game.moves = cache(self.game.moves)
        for name in ("outcomes", "chance", "fewest"):
            setattr(self, name, cache(getattr(self, name)))

    def outcomes(self, state, tick):
        return self.game.outcomes(state, tick)

    def after(self, state, tick, direction, action):
        """The track and the outcome of one input."""
        move = self.game.move(state, direction, ACTIONS[action], tick)
        return move[0], self.game.outcome(state, move, tick)

    def chance(self, state, tick):
        if isinstance(state, str) or tick > BUDGET:
            return float(state == "win")
        chances = [self.chance(each, tick + 1) for each in self.outcomes(state, tick)]
        return (1 - self.slip) * max(chances) + self.slip * fmean(chances)

    def best(self, state, tick):
        outcomes = self.outcomes(state, tick)
        best = max(self.chance(each, tick + 1) for each in outcomes)
        return [each for each in outcomes if self.chance(each, tick + 1) >= best * (1 - 1e-9)]

    def fewest(self, state, tick, only_best):
        if isinstance(state, str) or tick > BUDGET:
            return 0 if state == "win" else math.inf
        outcomes = self.best(state, tick) if only_best else self.outcomes(state, tick)
        return 1 + min(self.fewest(each, tick + 1, only_best) for each in outcomes)


def buttons_for(direction, action):
    """The names of the buttons that a person would press for this input."""
    names = ("LEFT", None, "RIGHT")[direction + 1], (None, "JUMP", "UP", "DOWN", "DASH")[action]
    return [name for name in names if name]
