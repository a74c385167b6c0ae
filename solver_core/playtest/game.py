"""Runs a session in real time, turning key presses into one input a tick."""

from collections.abc import Hashable
from enum import Enum, auto

from solver_core.analysis.route import Pose
from solver_core.movement import step as actions
from solver_core.playtest.footing import Footing
from solver_core.playtest.movers import Moment
from solver_core.playtest.session import Session

LEAD_IN = 0.05
"""Seconds from the first key to the first tick, so that two keys pressed together both count."""


class Button(Enum):
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    JUMP = auto()
    DASH = auto()


_DIRECTIONS = {Button.LEFT: -1, Button.RIGHT: 1}
_CLIMBS = {Button.UP: actions.UP, Button.DOWN: actions.DOWN}


class InputBuffer:
    """Remembers each press until a tick has seen it. Of opposite buttons, the later one wins."""

    def __init__(self) -> None:
        self._held: dict[Hashable, Button] = {}
        self._pressed: list[Button] = []
        self._jump_on_landing = False
        self._facing = 1

    def press(self, button: Button, key: Hashable = None) -> None:
        """`key` tells apart several keys for one button. Pressing a held key does nothing."""
        if (key or button) not in self._held:
            self._held[key or button] = button
            self._pressed.append(button)

    def release(self, button: Button, key: Hashable = None) -> None:
        self._held.pop(key or button, None)

    def release_all(self) -> None:
        self._held.clear()
        self._pressed.clear()

    def restart(self) -> None:
        """Forget the last play, but not the keys that are down."""
        self._pressed.clear()
        self._jump_on_landing, self._facing = False, 1

    def take(self, session: Session) -> tuple[int, int]:
        """The direction and the action for the session's next tick."""
        pressed, self._pressed = self._pressed, []
        latest_first = [*self._held.values(), *pressed][::-1]
        direction = next((_DIRECTIONS[each] for each in latest_first if each in _DIRECTIONS), 0)
        self._facing = direction or self._facing

        jumps = self._jumps(session, Button.JUMP in pressed)
        if Button.DASH in pressed:
            if jumps and not session.rising:
                self._pressed.append(Button.DASH)  # One action a tick: it follows the take-off.
            elif session.can_use(actions.DASH):
                return self._facing, actions.DASH
        if jumps:
            return direction, actions.JUMP
        climbs = (_CLIMBS[each] for each in latest_first if each in _CLIMBS)
        action = next(climbs, actions.NO_ACTION)
        if action == actions.UP and session.at_doorway:
            # One press is one trip, or a doorway at the exit would lead straight back.
            self._held = {key: each for key, each in self._held.items() if each is not Button.UP}
        return direction, action

    def _jumps(self, session: Session, pressed: bool) -> bool:
        """Each press starts one jump at most: at once if it can, or else on landing while held."""
        held = Button.JUMP in self._held.values()
        if session.rising:
            return pressed or held
        waiting = self._jump_on_landing and held
        jumps = (pressed or (waiting and session.grounded)) and session.can_use(actions.JUMP)
        self._jump_on_landing = (pressed or waiting) and not jumps
        return jumps


class GameStage(Enum):
    READY = auto()
    RUNNING = auto()
    PAUSED = auto()
    OVER = auto()


class Game:
    """Each tick is played as it begins, and then shown for as long as it lasts.

    Winning a leg begins the next at once, and a retry begins the same leg again.
    """

    def __init__(self, session: Session, inputs: InputBuffer | None = None) -> None:
        self.session, self.inputs = session, inputs or InputBuffer()
        self.won_legs: list[Session] = []
        self._footing = Footing(session.level, session.character)
        self.retry()

    def retry(self) -> None:
        self.session.restart()
        self.inputs.restart()
        self.stage = GameStage.READY
        self._time = -LEAD_IN * self.session.character.speed

    def start_over(self) -> None:
        """Give up the checkpoints that have been reached."""
        self.session, self.won_legs = [*self.won_legs, self.session][0], []
        self.retry()

    @property
    def ticks(self) -> int:
        """The ticks that have been shown in full."""
        return int(max(self._time, 0))

    @property
    def seconds(self) -> float:
        return max(self._time, 0) / self.session.character.speed

    @property
    def pose(self) -> Pose:
        return self._footing.pose(self.session.route, Moment(self.seconds))

    def press(self, button: Button, key: Hashable = None) -> None:
        self.inputs.press(button, key)
        self.resume()

    def resume(self) -> None:
        if self.stage is not GameStage.OVER:
            self.stage = GameStage.RUNNING

    def pause(self) -> None:
        if self.stage is GameStage.RUNNING:
            self.stage = GameStage.PAUSED

    def elapse(self, seconds: float) -> None:
        if self.stage is not GameStage.RUNNING:
            return
        self._time += seconds * self.session.character.speed
        while self._time >= (session := self.session).route.ticks:
            if not session.over:
                session.step(*self.inputs.take(session))
            elif session.won and session.leg.ends:
                self._begin_next_leg()
            else:
                self._time, self.stage = session.route.ticks, GameStage.OVER
                return

    def _begin_next_leg(self) -> None:
        self.won_legs.append(won := self.session)
        self._time -= won.route.ticks
        self.session = Session(won.level, won.character, won.budget, leg_index=len(self.won_legs))
