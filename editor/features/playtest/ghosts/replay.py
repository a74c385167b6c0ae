"""Which ghosts are shown, and the moment that they and the movers have reached."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter

from editor.canvas.canvas import ACTORS_Z, RULERS_Z, TILES_Z
from editor.canvas.viewport import Viewport
from editor.features.playtest.actors import paint_movers_at
from editor.features.playtest.frames import FrameTimer
from editor.shell.workbench import Workbench
from editor.state.query import Query
from editor.widgets import badge_of
from solver_core.model.editing.shapes import overlap
from solver_core.model.limits import MAX_MOVES
from solver_core.playtest.movers import Moment
from solver_core.runtime.job import Job

if TYPE_CHECKING:
    from editor.features.playtest.ghosts.painter import GhostPainter
    from solver_core.analysis.ghosts import Kind

_REST_SECONDS = 1.5
"""The pause before a replay starts again."""
_ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down)


@dataclass(frozen=True, slots=True)
class GhostOptions:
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
        self.shown = self.playing = False
        self.following = True
        self.choice = GhostOptions()
        self.seconds = self._longest_cycle = 0.0
        self.query: Query[GhostPainter] = Query(workbench.jobs, "Finding the ghosts")
        self.query.changed.connect(self._announce)
        self._frames = FrameTimer(self)
        self._frames.passed.connect(self.elapse)

        canvas, document = self._canvas, workbench.document
        canvas.add_layer(self._paint_open_doors, TILES_Z + 1)
        canvas.add_layer(self._paint, ACTORS_Z + 1)
        canvas.add_layer(self._paint_results, RULERS_Z + 1)
        canvas.installEventFilter(self)
        canvas.mode_changed.connect(self._hide_for_mode)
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
    def ghosts(self) -> "GhostPainter | None":
        return self.query.value

    @property
    def duration(self) -> float:
        """In seconds: the whole ticks in which every ghost finishes and every mover comes round."""
        return self.last_tick / self.speed

    @property
    def speed(self) -> int:
        """Ticks a second. They are those of the chosen character."""
        return self._workbench.view.character.speed

    @property
    def tick(self) -> int:
        """The ticks that have been played."""
        return int(min(self.seconds, self.duration) * self.speed + 1e-6)

    @property
    def last_tick(self) -> int:
        seconds = max(self.ghosts.seconds if self.ghosts else 0, self._longest_cycle)
        return math.ceil(seconds * self.speed - 1e-6)

    @property
    def moment(self) -> Moment:
        """A pause shows the end of a tick, with everything in the cell where it counts."""
        if self.playing:
            return Moment(min(self.seconds, self.duration))
        return Moment(self.tick / self.speed, smooth=False)

    def show(self, shown: bool) -> None:
        if shown:
            self._canvas.end_mode()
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
        if self.following and self.ghosts and (leader := self.ghosts.leader(seconds)):
            self._canvas.follow(*leader)
        self._canvas.update()
        self.moved.emit()

    def pause_at(self, tick: int) -> None:
        self.seek(min(max(tick, 0), self.last_tick) / self.speed)
        self.play(False)

    def step(self, ticks: int) -> None:
        self.pause_at(self.tick + ticks)

    def elapse(self, seconds: float) -> None:
        later = self.seconds + seconds
        self.seek(later if later < self.duration + _REST_SECONDS else 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The level must not scroll while the designer paints.
        if self.shown and self.following and _stops_following(event):
            self.follow(False)
        return False

    def _hide_for_mode(self) -> None:
        if self.shown and self._canvas.mode:
            self.show(False)

    def _start_over(self) -> None:
        self.seconds = 0
        self.query.clear()
        self._find()
        self._announce()

    def _find(self) -> None:
        if not self.shown:
            return
        workbench, level, choice = self._workbench, self._canvas.level, self.choice
        pack, slip, graphs = (
            workbench.document.pack,
            workbench.view.slip,
            workbench.figures.solver.graphs,
        )
        ids = [each.id for each in (pack.characters if choice.race else [workbench.view.character])]
        badges = [badge_of(pack, id_) for id_ in ids]

        def work(job: Job) -> "GhostPainter":
            from editor.features.playtest.ghosts.painter import GhostPainter
            from solver_core.analysis.ghosts import find_teams

            solver = graphs.solver(level, pack.characters)
            teams = find_teams(solver, ids, choice.kind, slip, choice.seed, job)
            return GhostPainter(level, list(zip(teams, badges, strict=True)))

        cycles = (each.period / each.speed for each in (*level.enemies, *level.lifts) if each.speed)
        self._longest_cycle = min(max(cycles, default=0), MAX_MOVES / self.speed)
        self.query.ask((level, pack.characters, ids, slip), work)
        self._announce()

    def _announce(self) -> None:
        self._frames.run(self.playing and self.last_tick > 0)
        self._canvas.shows_enemies = not self.shown
        self._canvas.update()
        self.changed.emit()

    def _paint_open_doors(self, painter: QPainter, view: Viewport) -> None:
        if self.ghosts and not self.query.stale:
            self.ghosts.paint_open_doors(painter, self._canvas, self.moment.seconds)

    def _paint(self, painter: QPainter, view: Viewport) -> None:
        if not self.shown:
            return
        level = self._canvas.level
        visible = view.visible(level)
        with self._canvas.art(painter) as art:
            movers = (*level.lifts, *level.enemies)
            art.paint_routes(painter, (it for it in movers if overlap(it.bounds, visible)))
            paint_movers_at(painter, art, level, visible, self.moment)
        if self.ghosts:
            self.ghosts.paint(painter, self._canvas, self.moment, self.query.stale)

    def _paint_results(self, painter: QPainter, _: Viewport) -> None:
        if self.ghosts:
            self.ghosts.paint_results(painter, self._canvas.label_area.topLeft(), self.query.stale)


def _stops_following(event: QEvent) -> bool:
    if isinstance(event, QKeyEvent):
        return event.key() in _ARROWS
    return event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.Wheel)
