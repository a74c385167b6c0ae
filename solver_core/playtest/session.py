"""A play that is fed its inputs one tick at a time."""

import numpy as np

from solver_core.analysis.route import Route
from solver_core.counting.explore import MOVE
from solver_core.errors import InvalidValueError
from solver_core.model import Cell, Character, Level, Rect
from solver_core.model.attempts import RecordedAttempt
from solver_core.model.limits import MAX_MOVES
from solver_core.movement.legs import WHOLE_LEVEL, legs_of
from solver_core.movement.simulator import Simulator
from solver_core.movement.state import GROUNDED, RISE, WIN, State, unpack


def fits_at_checkpoints(level: Level, character: Character) -> bool:
    """False if there are none."""
    if not level.checkpoints:
        return False
    simulator = Simulator(level, character)
    return all(simulator.begin(each.at, each.key_bits) for each in level.checkpoints)


class Session:
    """It needs no move graph, so a level that is too large to analyse can still be played."""

    def __init__(
        self,
        level: Level,
        character: Character,
        budget: int | None,
        start: Cell | None = None,
        leg_index: int | None = None,
    ) -> None:
        """With a `leg_index` it plays that leg. Otherwise checkpoints have no effect."""
        self.level, self.character, self.leg_index = level, character, leg_index
        self.leg = WHOLE_LEVEL if leg_index is None else legs_of(level)[leg_index]
        self.budget = budget
        """The time limit in ticks, if there is one."""
        start = start or self.leg.start(level, character.id)
        if start is None:
            raise InvalidValueError("The level has no start. Place one, or play from the cursor.")
        x, y = self.start = start
        if not level.contains(start):
            raise InvalidValueError(f"Column {x}, row {y} is outside the level.")
        self._simulator = Simulator(level, character, self.leg)
        first = self._simulator.begin(self.start, self.leg.keys)
        if first is None:
            raise InvalidValueError(f"{character.label} does not fit in column {x}, row {y}.")
        self._first = first
        self.restart()

    def restart(self) -> None:
        self._states = np.full(MAX_MOVES + 1, self._first, np.int64)
        self._moves = np.zeros(MAX_MOVES, MOVE)
        self.route = Route(self._states[:1], self._moves[:0], self._simulator.tracks)
        """The play so far."""

    @property
    def over(self) -> bool:
        return self.route.ending is not None or self.route.ticks >= (self.budget or MAX_MOVES)

    @property
    def ending(self) -> int | None:
        """None if time ran out, or the play goes on."""
        return self.route.ending

    @property
    def won(self) -> bool:
        return self.ending == WIN

    @property
    def attempt(self) -> RecordedAttempt:
        """A play that ran out of time, or is not over, is a loss with no place of death."""
        level, died_at = self.level, None
        if self.ending not in (None, WIN):
            x, y = self.route.place(self.route.ticks)
            died_at = x, min(max(y, 0), level.height - 1)
        return RecordedAttempt(level.id, self.character.id, self.won, self.leg_index, died_at)

    @property
    def grounded(self) -> bool:
        return bool(self._state.phase == GROUNDED)

    @property
    def rising(self) -> bool:
        """In the part of a jump that letting go of the button cuts short."""
        return bool(RISE <= self._state.phase < self._simulator.body.descent)

    @property
    def at_doorway(self) -> bool:
        state, character = self._state, self.character
        body = Rect(state.x, state.y + 1 - character.height, character.width, character.height)
        doorways = (portal.at for portal in self.level.portals if not portal.touch)
        return self.grounded and any(map(body.covers, doorways))

    def cells(self, tick: int) -> set[Cell]:
        """Those that the body touched during a tick, the first being 1."""
        return {
            (x + right, y - up)
            for x, y in self.route.track(tick)
            for right in range(self.character.width)
            for up in range(self.character.height)
        }

    def can_use(self, action: int) -> bool:
        return self._simulator.can_use(self._state, action)

    def step(self, direction: int, action: int) -> None:
        """Play one tick, unless the play is over."""
        if self.over:
            return
        tick = self.route.ticks + 1
        played = self._simulator.play_tick(self._states[tick - 1], tick, direction, action)
        self._states[tick], self._moves[tick - 1] = played.result, (played.track, direction, action)
        self.route = Route(self._states[: tick + 1], self._moves[:tick], self._simulator.tracks)

    @property
    def _state(self) -> State:
        return unpack(int(self.route.states[-1]))
