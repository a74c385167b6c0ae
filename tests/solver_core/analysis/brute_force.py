"""The findings worked out slowly from the literal rules, which share no code with the engine."""

from collections import Counter, defaultdict
from functools import cache
from random import Random

from hypothesis import strategies as st

from solver_core.analysis.character_analysis import CharacterAnalysis, NoPlaysError
from solver_core.counting.solver import LevelSolver
from solver_core.model import Character, Checkpoint, Enemy, Level
from solver_core.runtime.job import Job
from tests.effort import examples
from tests.reference import GROUNDED, Game, State, budget_of
from tests.strategies import busy_level, characters, levels

few = examples(15)
HERO = Character("hero", name="Hero", jump_height=2, jump_distance=4)


def level_of(*rows, **more):
    """With `S` for the start."""
    [start] = [(row.index("S"), y) for y, row in enumerate(rows) if "S" in row]
    return Level("drawn", tuple(row.replace("S", ".") for row in rows), start=start, **more)


def analysis_of(level, character=HERO):
    return CharacterAnalysis(LevelSolver(level, [character]), character.id, Job())


@st.composite
def courses(draw):
    """From left to right over holes and walls: won, trapped and blocked more often than noise."""
    heights = draw(st.lists(st.sampled_from([0, 1, 1, 1, 3, 3, 3, 4]), min_size=3, max_size=6))
    heights = [3, *heights, draw(st.integers(1, 3))]
    rows = ["".join("#" if 5 - y <= height else "." for height in heights) for y in range(5)]
    columns = st.integers(1, len(heights) - 2)
    cells = st.tuples(columns, st.integers(0, 3))
    extras = draw(st.dictionaries(cells, st.sampled_from("^^+aAH=#!"), max_size=3))
    enemies = [
        Enemy(at, (draw(columns), at[1]), draw(st.sampled_from([0, 3, 8])), draw(st.booleans()))
        for at in draw(st.lists(cells, max_size=2))
    ]
    level = Level(
        "course",
        rows,
        start=(0, 1),
        enemies=enemies,
        checkpoints=[Checkpoint((x, 4 - heights[x])) for x in draw(st.lists(columns, max_size=1))],
        moves=draw(st.integers(6, 13)),
    )
    character = Character(
        "hero",
        jump_height=draw(st.integers(1, 2)),
        jump_distance=draw(st.integers(2, 4)),
        hearts=draw(st.integers(1, 2)),
        stomp=draw(st.booleans()),
    )
    return level.with_tiles(extras | {(len(heights) - 1, 4 - heights[-1]): "G"}), character


def cases():
    """Those with few enough states for brute force to be quick."""
    busy = st.integers(0, 10**6).map(lambda seed: busy_level(Random(seed)))
    drawn = st.one_of(courses(), busy, st.tuples(levels(version=2), characters(version=2)))
    return drawn.map(lambda case: Case(*case)).filter(
        lambda case: case.study and len(case.study.graph.states) < 600
    )


def cells_of(mask):
    return {(x, y) for y, row in enumerate(mask) for x, marked in enumerate(row) if marked}


class Track(tuple):
    """The places of a reference track. `falling` says which were entered by moving down."""

    def __new__(cls, entries):
        places, falling = zip(*entries, strict=True)
        track = super().__new__(cls, places)
        track.falling = falling
        return track


class Case:
    def __init__(self, level, character, *leg):
        self.level, self.character = level, character
        self.game = Game(level, character, None, *leg)
        self.budget = budget_of(level, [character], *leg)
        self.options = cache(self.options)
        self.chance = cache(self.chance)
        try:
            self.study = None if leg else analysis_of(level, character)
        except NoPlaysError:
            self.study = None

    def __repr__(self):
        return f"Case({self.level!r}, {self.character!r})"

    def legs(self):
        """Those in force, or else the whole level."""
        legs = [Case(self.level, self.character, it.begins, it.ends) for it in self.game.legs()]
        won = all(it.game.start() and it.game.fewest_moves(it.budget) for it in (self, *legs))
        return legs if legs and won else [self]

    def options(self, state, tick):
        """(track, outcome) for each distinct move."""
        moves = self.game.moves(state, tick)
        return [(Track(move[0]), self.game.outcome(state, move, tick)) for move in moves]

    def chance(self, outcome, tick, slip):
        if not isinstance(outcome, State) or tick > self.budget:
            return float(outcome == "win")
        q = [self.chance(after, tick + 1, slip) for _, after in self.options(outcome, tick)]
        return (1 - slip) * max(q) + slip * sum(q) / len(q)

    def made(self, wins_only=False):
        """(tick, state, track, outcome) for each move of some play, or of some winning one."""
        present = {self.game.start()}
        for tick in range(1, self.budget + 1):
            before, present = present, set()
            for state in before:
                for track, outcome in self.options(state, tick):
                    if not wins_only or self.chance(outcome, tick + 1, 0):
                        yield tick, state, track, outcome
                        if isinstance(outcome, State):
                            present.add(outcome)

    def standing(self):
        states = {self.game.start(), *(outcome for *_, outcome in self.made())}
        return {state for state in states if isinstance(state, State) and state.phase == GROUNDED}

    def wins(self, begin, track_on):
        """The distinct values that `track_on(value, state, track)` builds along winning plays."""
        present, found = {(self.game.start(), begin)}, set()
        for tick in range(1, self.budget + 1):
            before, present = present, set()
            for state, value in before:
                for track, outcome in self.options(state, tick):
                    if outcome == "win":
                        found.add(track_on(value, state, track))
                    elif self.chance(outcome, tick + 1, 0):
                        present.add((outcome, track_on(value, state, track)))
        return found

    def crowd(self, slip):
        """Each ending's share by (track, state left, tick), the time-outs, and winners' visits."""
        shares, endings, visits = Counter({self.game.start(): 1.0}), Counter(), Counter()
        for tick in range(1, self.budget + 1):
            before, shares = shares, Counter()
            for state, share in before.items():
                options = self.options(state, tick)
                q = [self.chance(outcome, tick + 1, slip) for _, outcome in options]
                best = [value >= max(q) * (1 - 1e-9) for value in q]
                for (track, outcome), value, is_best in zip(options, q, best, strict=True):
                    taken = share * (slip / len(q) + (1 - slip) * is_best / sum(best))
                    for place in track:
                        visits[place] += taken * value
                    if isinstance(outcome, State):
                        shares[outcome] += taken
                    else:
                        endings[outcome, self._fatal_cell(outcome, state, track, tick)] += taken
        return endings, shares.total(), visits

    def _fatal_cell(self, outcome, state, track, tick):
        if outcome == "pit":
            return track[-1][0], self.level.height - 1
        covered, harmful = self.game.covered(tick), "^" if self.character.swim else "^~"
        for place, falling in zip(track, track.falling, strict=True):
            stomping = self.character.stomp and falling
            for cell in sorted(self.game.body(place), key=lambda cell: cell[::-1], reverse=True):
                met = (cell, True) in covered or ((cell, False) in covered and not stomping)
                if {"spikes": self.game.tile(*cell) in harmful, "enemy": met}.get(outcome):
                    return cell
        return None

    def stuck(self):
        """The standing states with no win even with no enemies, full hearts and no budget.

        Where lifts move, also only those from which a play can last for ever.
        """
        empty, full = Game(self.level, self.character, enemies=()), self.character.hearts
        period = empty.period
        visits = {(self.game.start(), 1), *((end, tick + 1) for tick, *_, end in self.made())}
        healed = {
            (state, tick): (state._replace(hearts=max(state.hearts, full)), tick % period)
            for state, tick in visits
            if isinstance(state, State) and state.phase == GROUNDED
        }
        queue, sources, ways_on = list(set(healed.values())), defaultdict(set), Counter()
        seen = set(queue)
        for state, tick in queue:
            for outcome in set(empty.outcomes(state, tick or period)):
                after = (outcome, (tick + 1) % period) if isinstance(outcome, State) else outcome
                sources[after].add((state, tick))
                ways_on[state, tick] += isinstance(outcome, State)
                if isinstance(outcome, State) and after not in seen:
                    seen.add(after)
                    queue.append(after)
        doomed = [each for each in seen if not ways_on[each]]
        for each in doomed:
            ways_on.subtract(sources[each])
            doomed += [source for source in sources[each] if not ways_on[source]]
        winning = ["win"]
        for outcome in winning:
            winning += sources.pop(outcome, ())
        lifts_matter = len(self.study.graph.switches.records)
        hopeless = seen.difference(winning, doomed if lifts_matter else ())
        return {state for (state, _), start in healed.items() if start in hopeless}
