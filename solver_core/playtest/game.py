"""Runs a session in real time."""

from collections.abc import Hashable
from enum import Enum, auto

from solver_core.analysis.route import Pose
from solver_core.playtest.input_buffer import Button, InputBuffer
from solver_core.playtest.session import Session

LEAD_IN = 0.05
"""Seconds from the first key to the first tick, so that two keys pressed together both count."""


class GameStage(Enum):
    READY = auto()
    RUNNING = auto()
    PAUSED = auto()
    OVER = auto()


class Game:
    """Each tick is played as it begins, and then shown for as long as it lasts."""

    def __init__(self, session: Session, inputs: InputBuffer | None = None) -> None:
        self.session, self.inputs = session, inputs or InputBuffer()
        self.retry()

    def retry(self) -> None:
        self.session.restart()
        self.inputs.restart()
        self.stage = GameStage.READY
        self._time = -LEAD_IN * self.session.character.speed

    @property
    def ticks(self) -> int:
        """The ticks that have been shown in full."""
        return int(max(self._time, 0))

    @property
    def seconds(self) -> float:
        return max(self._time, 0) / self.session.character.speed

    @property
    def pose(self) -> Pose:
        return self.session.route.pose(self._time)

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
        session = self.session
        self._time += seconds * session.character.speed
        while self._time >= session.route.ticks:
            if session.over:
                self._time, self.stage = session.route.ticks, GameStage.OVER
                return
            session.step(*self.inputs.take(session))
