"""Which ghosts are shown, and the moment that they have reached."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter

from editor.canvas.canvas import ACTORS_Z, RULERS_Z
from editor.canvas.viewport import Viewport
from editor.features.playtest.frames import Frames
from editor.shell.workbench import Workbench
from editor.widgets import badge_of
from solver_core.runtime.job import Job

if TYPE_CHECKING:
    from editor.features.playtest.ghosts.painter import GhostPainter
    from solver_core.analysis.ghosts import Kind, Team

_JOB = "ghosts"
_REST_SECONDS = 1.5
"""Between the end of a replay and its next showing."""
_ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down)


@dataclass(frozen=True, slots=True)
class Choice:
    kind: "Kind" = "shortest"
    race: bool = False
    """All the characters, not just the chosen one."""
    seed: int = 0


class Replay(QObject):
    changed = Signal()
    moved = Signal()
    """Only `seconds` changed."""

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._workbench, self._canvas = workbench, workbench.canvas
        self.shown = self.playing = self.stale = False
        self.following = True
        self.choice = Choice()
        self.seconds = 0.0
        self.troupe: GhostPainter | None = None
        self._asked: object = None
        self._frames = Frames(self)
        self._frames.passed.connect(self.elapse)

        canvas, document = self._canvas, workbench.document
        canvas.add_layer(self._paint, ACTORS_Z + 1)
        canvas.add_layer(self._paint_results, RULERS_Z + 1)
        canvas.installEventFilter(self)
        canvas.mode_changed.connect(self._give_way)
        canvas.preview_changed.connect(self._find)
        document.level_opened.connect(self._start_over)
        for signal in (
            document.changed,
            workbench.view.skill_changed,
            workbench.view.character_changed,
        ):
            signal.connect(self._find)
        workbench.closing.connect(lambda: self.show(False))

    @property
    def duration(self) -> float:
        return self.troupe.seconds if self.troupe else 0

    def show(self, shown: bool) -> None:
        if shown:
            self._canvas.end_mode()
        else:
            self._workbench.jobs.cancel(_JOB)
        self.shown = self.playing = self.following = shown
        self._start_over()

    def start_race(self) -> None:
        self.choice = replace(self.choice, race=True)
        self.show(True)

    def choose(self, **changes: Any) -> None:
        """Change fields of `choice`."""
        self.choice = replace(self.choice, **changes)
        self._start_over()

    def play(self, playing: bool) -> None:
        self.playing = playing
        if playing and self.seconds >= self.duration:
            self.seek(0)
        self._announce()

    def follow(self, following: bool) -> None:
        self.following = following
        self.seek(self.seconds)
        self._announce()

    def seek(self, seconds: float) -> None:
        self.seconds = seconds
        if self.following and self.troupe and (leader := self.troupe.leader(seconds)):
            self._canvas.follow(*leader)
        self._canvas.update()
        self.moved.emit()

    def elapse(self, seconds: float) -> None:
        later = self.seconds + seconds
        self.seek(later if later < self.duration + _REST_SECONDS else 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The level must not slide about under a brush.
        if self.shown and self.following and _takes_the_camera(event):
            self.follow(False)
        return False

    def _give_way(self) -> None:
        if self.shown and self._canvas.mode:
            self.show(False)

    def _start_over(self) -> None:
        self.troupe, self._asked, self.seconds = None, None, 0
        self._find()
        self._announce()

    def _find(self) -> None:
        workbench, level, choice = self._workbench, self._canvas.level, self.choice
        pack, skill = workbench.document.pack, workbench.view.skill
        ids = [each.id for each in (pack.characters if choice.race else [workbench.view.character])]
        asked = level, pack.characters, ids, skill
        if not self.shown or asked == self._asked:
            return
        self._asked, self.stale = asked, True

        def work(task: Job) -> "list[Team]":
            from solver_core.analysis.ghosts import find_teams
            from solver_core.counting.solver import LevelSolver

            solver = LevelSolver(level, pack.characters)
            return find_teams(solver, ids, choice.kind, skill.slip, choice.seed, task)

        def arrived(teams: "list[Team]") -> None:
            from editor.features.playtest.ghosts.painter import GhostPainter

            self.troupe = GhostPainter(
                [(team, badge_of(pack, team.character.id)) for team in teams]
            )
            self.stale = False
            self._announce()

        workbench.jobs.start(_JOB, work, arrived, on_error=self._fail)
        self._announce()

    def _fail(self, error: Exception) -> None:
        self.show(False)
        self._workbench.notices.report(error, "Finding the ghosts")

    def _announce(self) -> None:
        self._frames.run(self.playing and self.duration > 0)
        self._canvas.shows_enemies = self.troupe is None
        self._canvas.update()
        self.changed.emit()

    def _paint(self, painter: QPainter, view: Viewport) -> None:
        if self.troupe:
            self.troupe.paint(painter, self._canvas, min(self.seconds, self.duration), self.stale)

    def _paint_results(self, painter: QPainter, view: Viewport) -> None:
        if self.troupe:
            self.troupe.paint_results(painter, view, self.stale)


def _takes_the_camera(event: QEvent) -> bool:
    if isinstance(event, QKeyEvent):
        return event.key() in _ARROWS
    return event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.Wheel)
