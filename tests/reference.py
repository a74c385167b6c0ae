"""docs/rules.md, sentence by sentence and slowly. It shares no code with the engine."""

import math
from collections import Counter, defaultdict
from contextlib import suppress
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
    late_jump: bool
    dash_ready: bool
    keys: frozenset
    hearts: int


class Ended(Exception):
    """The move stops here, as a win or in the pit."""


class WentThrough(Exception):
    """The move skips to its next settling."""


def rounded(number):
    return math.floor(number + Fraction(1, 2))


def ramp(height, n):
    depths = [rounded(Fraction(height * k * k, n * n)) for k in range(n + 1)]
    return sorted(b - a for a, b in pairwise(depths))


def line(a, b):
    n = max(abs(b[0] - a[0]), abs(b[1] - a[1]))
    return [
        tuple(rounded(a[axis] + Fraction(k * (b[axis] - a[axis]), n)) for axis in (0, 1))
        for k in range(1, n + 1)
    ]


@cache
def cycle(mover):
    way = [mover.at]
    for point in (*mover.via, mover.to):
        way += line(way[-1], point)
    if mover.repeat == "bounce":
        rest = way + [mover.to] * mover.wait + way[::-1][1:-1]
    elif mover.repeat == "loop":
        rest = (way + line(mover.to, mover.at))[:-1] or way
    else:
        rest = way + [None] * mover.gone
    return [mover.at] * mover.wait + rest


def cells(mover, position):
    if position is None:
        return set()
    x, y = position
    return {(x + right, y - up) for right in range(mover.width) for up in range(mover.height)}


_REMEMBERED = (
    *("_moves", "outcomes", "covered", "lift_positions", "lift_cells", "lift_steps"),
    *("feet", "below", "body", "fits", "afloat", "supported", "wins_at"),
    *("tile", "tiles", "touched", "harms", "beside_wall", "spring_under"),
)


class Game:
    """One character on one level, or on its leg from one checkpoint to another."""

    def __init__(self, level, character, enemies=None, begins=None, ends=None):
        self.level, self.character, self.begins, self.ends = level, character, begins, ends
        self.enemies = level.enemies if enemies is None else enemies
        height, distance = character.jump_height, character.jump_distance
        if character.descent:
            rise, descent = character.rise or [], character.descent
        else:
            rise = ramp(height, distance // 2)[::-1] if height else []
            descent = ramp(height, distance - distance // 2) if height else [1]
        self.arcs = {"rise": rise, "descent": descent, "air_rise": character.air_rise}
        self.drop = ("descent", next(i for i, rows in enumerate(descent) if rows))
        for name in _REMEMBERED:
            setattr(self, name, cache(getattr(self, name)))

    @property
    def period(self):
        """The ticks after which all lifts repeat."""
        lifts, speed = self.level.lifts, self.character.speed
        rounds = (len(cycle(it)) * speed / Fraction(str(it.speed)) for it in lifts if it.speed)
        return math.lcm(*(each.numerator for each in rounds))

    def legs(self):
        ends = (None, *self.level.checkpoints, None) if self.level.checkpoints else ()
        return [Game(self.level, self.character, None, *pair) for pair in pairwise(ends)]

    def tile(self, x, y):
        inside = 0 <= x < self.level.width and 0 <= y < self.level.height
        return self.level.rows[y][x] if inside else "."

    def solid(self, x, y, keys):
        tile = self.tile(x, y)
        if tile in "ABC":
            return tile.lower() not in keys
        return tile in "#!/" or (tile == "%" and not self.character.smash)

    def feet(self, place):
        return tuple((place[0] + right, place[1]) for right in range(self.character.width))

    def below(self, place):
        return self.feet((place[0], place[1] + 1))

    def tiles(self, cells):
        return {self.tile(*cell) for cell in cells}

    def body(self, place):
        rows = range(self.character.height)
        return tuple((x, y - up) for x, y in self.feet(place) for up in rows)

    def touched(self, track):
        return {self.tile(*cell) for place, _ in track for cell in self.body(place)}

    def beside_wall(self, place, keys):
        x, y = place
        return any(self.solid(side, y, keys) for side in (x - 1, x + self.character.width))

    def spring_under(self, place):
        """The height of the highest, or None."""
        heights = {spring.at: spring.height for spring in self.level.springs}
        springs = (cell for cell in self.below(place) if self.tile(*cell) == "!")
        return max((heights.get(cell, 8) for cell in springs), default=None)

    def fits(self, place, keys):
        return not any(
            self.solid(x, y, keys)
            or not 0 <= x < self.level.width
            or (self.level.ceiling and y < 0)
            for x, y in self.body(place)
        )

    def afloat(self, place):
        tiles = self.tiles(self.feet(place))
        return ("H" in tiles and self.character.climb) or ("~" in tiles and self.character.swim)

    def supported(self, place, keys, lift_cells=()):
        return self.afloat(place) or any(
            self.solid(x, y, keys)
            or self.tile(x, y) in "=%"
            or (x, y) in lift_cells
            or (self.tile(x, y) == "H" and self.tile(x, y - 1) != "H")
            for x, y in self.below(place)
        )

    def positions(self, mover, tick):
        """At each entry from n(tick - 1) to n(tick)."""
        pace = Fraction(str(mover.speed)) / self.character.speed
        first, last = (mover.offset + math.floor(t * pace) for t in (tick - 1, tick))
        return tuple(cycle(mover)[n % len(cycle(mover))] for n in range(first, last + 1))

    def lift_positions(self, tick):
        return tuple(self.positions(lift, tick) for lift in self.level.lifts)

    def lift_cells(self, positions, index):
        lifts = zip(self.level.lifts, positions, strict=True)
        return frozenset(cell for lift, passed in lifts for cell in cells(lift, passed[index]))

    def lift_steps(self, positions):
        """For each lift, its steps of a tick as (its cells before, right, down)."""
        return [
            [
                (cells(lift, before), after[0] - before[0], after[1] - before[1])
                for before, after in pairwise(passed)
                if before is not None and after is not None and before != after
            ]
            for lift, passed in zip(self.level.lifts, positions, strict=True)
        ]

    def wins_at(self, place, keys):
        if self.ends:
            return self.ends.at in self.body(place) and keys.issuperset(self.ends.keys)
        return "G" in self.tiles(self.body(place))

    def start(self):
        """The first state, or None if there are no plays."""
        who = self.character
        place = self.begins.at if self.begins else self.level.start_of(who.id)
        keys = frozenset(self.begins.keys if self.begins else "")
        if place is None or not self.fits(place, keys):
            return None
        lifts = self.lift_cells(self.lift_positions(1), 0)
        phase = GROUNDED if self.supported(place, keys, lifts) else self.drop
        return State(place, phase, who.air_jumps, who.late_jump, who.dash > 0, keys, who.hearts)

    def moves(self, state, tick=1):
        """The distinct (track, result) pairs. A result is a state, "win" or "pit".

        A track holds (place, whether it was entered by moving down) pairs.
        """
        return self._moves(state, self.lift_positions(tick))

    def _moves(self, state, lifts):
        directions = (0, 1) if self.character.forward_only else DIRECTIONS
        return {Tick(self, state, lifts).play(*given) for given in product(directions, ACTIONS)}

    def move(self, state, direction, action, tick=1):
        return Tick(self, state, self.lift_positions(tick)).play(direction, action)

    def covered(self, tick):
        """The (cell, spiky) pairs of every enemy during a tick."""
        return {
            (cell, enemy.spiky)
            for enemy in self.enemies
            for position in self.positions(enemy, tick)
            for cell in cells(enemy, position)
        }

    def harms(self, track, tick):
        """What hurts along a track, and whether it stomps an enemy."""
        harms, met = set(), False
        for place, moving_down in track:
            for cell in self.body(place):
                if self.tile(*cell) == "^" or (self.tile(*cell) == "~" and not self.character.swim):
                    harms.add("spikes")
                if (cell, True) in self.covered(tick):
                    harms.add("enemy")
                if (cell, False) in self.covered(tick):
                    if self.character.stomp and moving_down:
                        met = True
                    else:
                        harms.add("enemy")
        return harms, met

    def outcome(self, state, move, tick):
        """A move's result after harm: a state, "win", or a loss: "pit", "spikes" or "enemy"."""
        track, result = move
        harms, met = self.harms(track, tick)
        loss = "spikes" if "spikes" in harms else "enemy"
        if result == "pit":
            return result
        if result == "win":
            return loss if harms and state.hearts < 2 else result
        if harms:
            return result._replace(hearts=result.hearts - 1) if result.hearts > 1 else loss
        return result._replace(phase=("thrown", self.character.bounce)) if met else result

    def outcomes(self, state, tick):
        return [self.outcome(state, move, tick) for move in self.moves(state, tick)]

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
        empty = Game(self.level, self.character, (), self.begins, self.ends)
        lifts, period = self.level.lifts, self.period
        seen, frontier, ticks = defaultdict(set), {self.start()} - {None}, 0
        while frontier and (ticks <= 20_000 or not lifts):
            if "win" in frontier:
                return ticks
            seen[ticks % period] |= frontier
            ticks += 1
            states = (each for each in frontier if isinstance(each, State))
            frontier = {o for s in states for o in empty.outcomes(s, ticks)} - seen[ticks % period]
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


class Tick:
    """One move in the making."""

    def __init__(self, game, state, lift_positions):
        self.game, self.who, self.state, self.lifts = game, game.character, state, lift_positions
        self.place, self.phase, self.air_jumps, self.late_jump, self.dash_ready = state[:5]
        self.lift_cells = game.lift_cells(lift_positions, 0)
        self.track = []

    def play(self, direction, action):
        try:
            with suppress(WentThrough):
                self.act(direction, action)
            self.settle()
            if self.phase[0] in ("grounded", "descent"):
                with suppress(WentThrough):
                    self.ride()
                self.lift_cells = self.game.lift_cells(self.lifts, -1)
                self.settle()
        except Ended as ending:
            return tuple(self.track), ending.args[0]
        track = tuple(self.track or [(self.place, False)])
        touched = self.game.touched(track)
        keys = self.state.keys | touched & set("abc")
        hearts = self.who.hearts + 1 if "+" in touched else self.state.hearts
        flight = self.phase, self.air_jumps, self.late_jump, self.dash_ready
        return track, State(self.place, *flight, keys, hearts)

    def beside(self, right, down):
        return self.place[0] + right, self.place[1] + down

    def fits(self, place):
        return self.game.fits(place, self.state.keys)

    def supported(self, place):
        return self.game.supported(place, self.state.keys, self.lift_cells)

    def arrive(self, place, moving_down=False):
        self.place = place
        self.track.append((place, moving_down))
        if place[1] >= self.game.level.height:
            raise Ended("pit")
        if self.game.wins_at(place, self.state.keys):
            raise Ended("win")

    def enter(self, place, moving_down=False):
        if not self.fits(place):
            return False
        self.arrive(place, moving_down)
        if self.game.level.portals:
            entered = set(self.game.body(place)) - set(self.game.body(self.state.place))
            self.use_portal(entered, True)
        return True

    def use_portal(self, cells, touch):
        for portal in self.game.level.portals:
            if portal.touch == touch and portal.at in cells and self.fits(portal.to):
                self.arrive(portal.to)
                self.phase = self.game.drop
                raise WentThrough

    def act(self, direction, action):
        if action == "up" and self.phase == GROUNDED:
            self.use_portal(self.game.body(self.place), False)
        if action == "dash" and direction and self.phase != GROUNDED and self.dash_ready:
            self.dash_ready, self.phase = False, self.game.drop
            for _ in range(self.who.dash):
                if not self.enter(self.beside(direction, 0)):
                    break
            return
        if direction:
            self.move_sideways(direction)
        self.choose_phase(action == "jump" and bool(self.game.arcs["rise"]))
        if self.phase == GROUNDED:
            self.climb(action)
        else:
            self.fly()

    def move_sideways(self, direction):
        game, grounded = self.game, self.phase == GROUNDED
        above, ahead, below = (self.beside(direction, down) for down in (-1, 0, 1))
        if grounded and "/" in game.tiles(game.feet(ahead)) and self.fits(above):
            self.enter(above)
        elif (
            grounded
            and "/" in game.tiles(game.below(self.place))
            and not (self.fits(ahead) and self.supported(ahead))
            and (self.fits(below) and self.supported(below))
        ):
            self.enter(below)
        else:
            self.enter(ahead)

    def choose_phase(self, jump):
        game, who, origin = self.game, self.who, self.state.place
        grounded, falling = self.phase == GROUNDED, self.phase[0] == "descent"
        if grounded and (spring := game.spring_under(origin)) is not None:
            self.phase, self.late_jump = ("thrown", spring), False
        elif jump and (grounded or (falling and self.late_jump)):
            self.phase, self.late_jump = ("rise", 0), False
        elif jump and falling and who.wall_jump and game.beside_wall(origin, self.state.keys):
            self.phase = ("rise", 0)
        elif jump and falling and self.air_jumps:
            self.phase = ("air_rise" if who.air_rise else "rise", 0)
            self.air_jumps -= 1
        elif self.phase[0] in ("rise", "air_rise") and not jump:  # noqa: SIM114
            self.phase = game.drop
        elif grounded and not self.supported(self.place):
            self.phase = game.drop

    def climb(self, action):
        game, who, below = self.game, self.who, self.game.below(self.place)
        if "%" in game.tiles(below):
            may_descend = False
        elif "=" in game.tiles(below) or self.lift_cells.intersection(below):
            may_descend = who.drop_through
        else:
            may_descend = who.climb or (who.swim and "~" in game.tiles(game.feet(self.place)))
        if action == "up" and game.afloat(self.place):
            self.enter(self.beside(0, -1))
        elif action == "down" and may_descend:
            self.enter(self.beside(0, 1), True)

    def fly(self):
        name, number = self.phase
        if name == "thrown":
            rows = 2 if number >= 4 else 1
            self.phase = ("thrown", number - rows) if number > rows else ("descent", 0)
        else:
            rows = self.game.arcs[name][number]
            if number + 1 < len(self.game.arcs[name]):
                self.phase = (name, number + 1)
            elif name != "descent":
                self.phase = ("descent", 0)
        for _ in range(rows):
            if name == "descent":
                if self.supported(self.place) or not self.enter(self.beside(0, 1), True):
                    break
            elif not self.enter(self.beside(0, -1)):
                self.phase = ("descent", 0)
                break

    def settle(self):
        who = self.who
        if self.phase[0] in ("grounded", "descent") and self.supported(self.place):
            self.phase, self.air_jumps = GROUNDED, who.air_jumps
            self.late_jump, self.dash_ready = who.late_jump, who.dash > 0
        elif self.phase == GROUNDED:
            self.phase = self.game.drop

    def ride(self):
        def on_tiles():
            return self.game.supported(self.place, self.state.keys)

        for steps in self.game.lift_steps(self.lifts):
            carried = False
            for cells_before, right, down in steps:
                is_below = cells_before.intersection(self.game.below(self.place))
                if is_below and (down < 0 or not on_tiles()):
                    carried = True
                    if right:
                        self.enter(self.beside(right, 0))
                    if down < 0 or (down > 0 and not on_tiles()):
                        self.enter(self.beside(0, down))
            if carried:
                return


def budget_of(level, characters, begins=None, ends=None):
    if level.moves is not None:
        return level.moves
    games = [Game(level, it, None, begins, ends) for it in characters if level.is_meant_for(it.id)]
    wins = [ticks for game in games if (ticks := game.shortest_without_enemies())]
    longest = max(wins) if wins else level.width + level.height
    return min(math.ceil((2 * longest + 30) / 20) * 20, 20_000)
