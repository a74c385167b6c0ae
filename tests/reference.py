"""docs/rules.md, sentence by sentence and slowly. It shares no code with the engine."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

GROUNDED = ("grounded", 0)
DIRECTIONS = (-1, 0, 1)
ACTIONS = ("none", "jump", "up", "down", "dash")


class State(NamedTuple):
    place: tuple
    phase: tuple
    air_jumps: int
    dash_ready: bool
    keys: frozenset
    hearts: int


class Ended(Exception):
    """The move stops here, as a win or in the pit."""


def ramp(height, n):
    depths = [math.floor(Fraction(height * k * k, n * n) + Fraction(1, 2)) for k in range(n + 1)]
    return sorted(b - a for a, b in pairwise(depths))


class Game:
    """One character on one level."""

    def __init__(self, level, character, enemies=None):
        self.level, self.character = level, character
        self.enemies = level.enemies if enemies is None else enemies
        height, distance = character.jump_height, character.jump_distance
        self.arcs = {
            "rise": ramp(height, distance // 2)[::-1] if height else [],
            "descent": ramp(height, distance - distance // 2) if height else [1],
            "spring": [2, 2, 2, 1, 1],
        }
        self.drop = ("descent", next(i for i, rows in enumerate(self.arcs["descent"]) if rows))
        self.moves = cache(self.moves)
        self.covered = cache(self.covered)

    def tile(self, x, y):
        inside = 0 <= x < self.level.width and 0 <= y < self.level.height
        return self.level.rows[y][x] if inside else "."

    def solid(self, x, y, keys):
        tile = self.tile(x, y)
        if tile in "ABC":
            return tile.lower() not in keys
        return tile in "#!" or (tile == "%" and not self.character.smash)

    def body(self, place):
        return [(place[0], place[1] - up) for up in range(self.character.height)]

    def fits(self, place, keys):
        return not any(
            self.solid(x, y, keys)
            or not 0 <= x < self.level.width
            or (self.level.ceiling and y < 0)
            for x, y in self.body(place)
        )

    def supported(self, place, keys):
        x, y = place
        own, below = self.tile(x, y), self.tile(x, y + 1)
        return (
            self.solid(x, y + 1, keys)
            or below in "=%"
            or (below == "H" and own != "H")
            or (own == "H" and self.character.climb)
        )

    def start(self):
        """The first state, or None if the level has no plays."""
        who, place = self.character, self.level.start_of(self.character.id)
        if place is None or not self.fits(place, ()):
            return None
        phase = GROUNDED if self.supported(place, ()) else self.drop
        return State(place, phase, who.air_jumps, who.dash > 0, frozenset(), who.hearts)

    def moves(self, state):
        """The distinct (track, result) pairs. A result is a state, "win" or "pit"."""
        directions = (0, 1) if self.character.forward_only else DIRECTIONS
        return {self.move(state, *given) for given in product(directions, ACTIONS)}

    def move(self, state, direction, action):
        track = []
        try:
            result = self._move(state, direction, action, track)
        except Ended as ending:
            result = ending.args[0]
        return tuple(track or [state.place]), result

    def _move(self, state, direction, action, track):
        who = self.character
        (x, y), phase, air_jumps, dash_ready, keys, hearts = state
        beside_wall = self.solid(x - 1, y, keys) or self.solid(x + 1, y, keys)
        on_spring = phase == GROUNDED and self.tile(x, y + 1) == "!"
        falling = phase[0] == "descent"

        def enter(dx, dy):
            nonlocal x, y
            if not self.fits((x + dx, y + dy), keys):
                return False
            x, y = x + dx, y + dy
            track.append((x, y))
            if y >= self.level.height:
                raise Ended("pit")
            if any(self.tile(*cell) == "G" for cell in self.body((x, y))):
                raise Ended("win")
            return True

        if action == "dash" and direction and phase != GROUNDED and dash_ready:
            for _ in range(who.dash):
                if not enter(direction, 0):
                    break
            dash_ready, phase = False, self.drop
        else:
            if direction:
                enter(direction, 0)

            jump = action == "jump" and who.jump_height > 0
            if on_spring:
                phase = ("spring", 0)
            elif jump and (phase == GROUNDED or (falling and who.wall_jump and beside_wall)):
                phase = ("rise", 0)
            elif jump and falling and air_jumps:
                phase, air_jumps = ("rise", 0), air_jumps - 1
            elif phase[0] == "rise" and not jump:  # noqa: SIM114
                phase = self.drop
            elif phase == GROUNDED and not self.supported((x, y), keys):
                phase = self.drop

            if phase == GROUNDED:
                below = self.tile(x, y + 1)
                may_descend = who.drop_through if below == "=" else below != "%" and who.climb
                if action == "up" and who.climb and self.tile(x, y) == "H":
                    enter(0, -1)
                elif action == "down" and may_descend:
                    enter(0, 1)
            else:
                name, index = phase
                if index + 1 < len(self.arcs[name]):
                    phase = (name, index + 1)
                elif name != "descent":
                    phase = ("descent", 0)
                for _ in range(self.arcs[name][index]):
                    if name == "descent":
                        if self.supported((x, y), keys) or not enter(0, 1):
                            break
                    elif not enter(0, -1):
                        phase = ("descent", 0)
                        break

        if phase[0] in ("grounded", "descent") and self.supported((x, y), keys):
            phase, air_jumps, dash_ready = GROUNDED, who.air_jumps, who.dash > 0
        elif phase == GROUNDED:
            phase = self.drop

        touched = {self.tile(*cell) for place in track or [(x, y)] for cell in self.body(place)}
        hearts = who.hearts + 1 if "+" in touched else hearts
        return State((x, y), phase, air_jumps, dash_ready, keys | touched & set("abc"), hearts)

    def covered(self, tick):
        """The (cell, spiky) pairs of every enemy during a tick."""
        found = set()
        for enemy in self.enemies:
            (x0, y0), (x1, y1) = enemy.at, enemy.to
            xs = range(x0, x1 + 1) if x0 <= x1 else range(x0, x1 - 1, -1)
            ys = range(y0, y1 + 1) if y0 <= y1 else range(y0, y1 - 1, -1)
            out = list(product(xs, ys))
            loop = out + out[-2:0:-1]
            first, last = (t * enemy.speed // self.character.speed for t in (tick - 1, tick))
            found |= {(loop[steps % len(loop)], enemy.spiky) for steps in range(first, last + 1)}
        return found

    def outcome(self, state, move, tick):
        """A move's result after harm: a state, "win", or a loss: "pit", "spikes" or "enemy"."""
        track, result = move
        harms, met = set(), False
        for before, place in pairwise((state.place, *track)):
            for cell in self.body(place):
                if self.tile(*cell) == "^":
                    harms.add("spikes")
                if (cell, True) in self.covered(tick):
                    harms.add("enemy")
                if (cell, False) in self.covered(tick):
                    if self.character.stomp and place[1] > before[1]:
                        met = True
                    else:
                        harms.add("enemy")
        loss = "spikes" if "spikes" in harms else "enemy"
        if result == "pit":
            return result
        if result == "win":
            return loss if harms and state.hearts < 2 else result
        if harms:
            return result._replace(hearts=result.hearts - 1) if result.hearts > 1 else loss
        return result._replace(phase=("spring", 3)) if met else result

    def outcomes(self, state, tick):
        return [self.outcome(state, move, tick) for move in self.moves(state)]

    def count(self, budget):
        """(winning, total)."""
        plays, ended = Counter({self.start(): 1}), Counter()
        for tick in range(1, budget + 1):
            before, plays = plays, Counter()
            for state, ways in before.items():
                for outcome in self.outcomes(state, tick):
                    (plays if isinstance(outcome, State) else ended)[outcome] += ways
        return ended["win"], ended.total() + plays.total()

    def frontiers(self, budget):
        """For each tick from 0, the set of outcomes that some play has then."""
        found = {self.start()}
        for tick in range(1, budget + 2):
            yield found
            found = {o for s in found if isinstance(s, State) for o in self.outcomes(s, tick)}

    def fewest_moves(self, budget):
        return next((t for t, found in enumerate(self.frontiers(budget)) if "win" in found), None)

    def shortest_without_enemies(self):
        empty = Game(self.level, self.character, enemies=())
        seen, frontier, ticks = set(), {self.start()} - {None}, 0
        while frontier:
            if "win" in frontier:
                return ticks
            seen |= frontier
            frontier = {o for s in frontier if isinstance(s, State) for o in empty.outcomes(s, 1)}
            frontier, ticks = frontier - seen, ticks + 1
        return None

    def clear_chance(self, budget, slip):
        chances = {}
        for tick, states in reversed(list(enumerate(self.frontiers(budget - 1), start=1))):
            later, chances = chances | {"win": 1.0}, {}
            for state in states:
                if isinstance(state, State):
                    q = [later.get(outcome, 0.0) for outcome in self.outcomes(state, tick)]
                    chances[state] = (1 - slip) * max(q) + slip * sum(q) / len(q)
        return chances[self.start()]

    def cause(self, budget):
        shortest = self.shortest_without_enemies()
        if shortest is None:
            return "terrain"
        if shortest > budget or self.fewest_moves(min(4 * budget, 20_000)):
            return "moves"
        return "enemies"


def budget_of(level, characters):
    if level.moves is not None:
        return level.moves
    games = [Game(level, each) for each in characters if level.is_meant_for(each.id)]
    wins = [ticks for game in games if (ticks := game.shortest_without_enemies())]
    longest = max(wins) if wins else level.width + level.height
    return min(math.ceil((2 * longest + 30) / 20) * 20, 20_000)
