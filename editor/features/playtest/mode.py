"""The playtest: takes over the canvas, and follows the document until it is left."""

import time

from PySide6.QtGui import QPainter

from editor.canvas.camera import ACTUAL_SIZE
from editor.canvas.viewport import Viewport
from editor.features.playtest.frames import FrameTimer
from editor.features.playtest.hud import paint_hud
from editor.features.playtest.keyboard import Command, KeyboardMode
from editor.features.playtest.live_chance import LiveChance
from editor.features.playtest.log import PlayLog
from editor.features.playtest.pack_run import PackRun
from editor.features.playtest.painter import PlayPainter
from editor.features.playtest.readout import (
    Hint,
    Readout,
    headline,
    hints,
    pack_notes,
    skill_note,
    why_no_checkpoints,
)
from editor.shell.workbench import Workbench
from editor.widgets import badge_of
from solver_core.errors import InvalidValueError
from solver_core.model import Cell, Level, Result
from solver_core.playtest.game import Button, Game, GameStage, InputBuffer
from solver_core.playtest.session import Session, fits_at_checkpoints

_PACES = (1.0, 0.5, 0.25)
_SMALLEST_PLAYABLE = 14
"""In pixels per cell."""
_SECONDS_TO_NOTICE = 0.4
"""A jump this soon after the end was meant for the play, and does not dismiss the result."""


class PlayMode(KeyboardMode):
    game: Game
    play_painter: PlayPainter

    def __init__(
        self, workbench: Workbench, start: Cell | None, whole_pack: bool, draft: Level | None = None
    ) -> None:
        """A `draft` is a level outside the pack, which is previewed and played in its place."""
        self._draft = draft
        self._workbench, self._canvas, self._start = workbench, workbench.canvas, start
        self.run = PackRun(workbench) if whole_pack else None
        self.chance = workbench.require(LiveChance)
        self.pace = 1.0
        self._inputs = InputBuffer()
        self._slowed = False
        self._ended_at = 0.0

    def begin(self) -> None:
        """Take over the canvas, or say why the level cannot be played."""
        workbench, canvas, document = self._workbench, self._canvas, self._workbench.document
        canvas.end_mode()
        canvas.show_preview(self._draft)
        if self.run and not self._open_from(0):
            workbench.say(f"No level has a start and is for {workbench.view.character.label}.")
            return
        self._view_before = document.level.id, None if canvas.camera.auto_frame else canvas.view
        if not self._load():
            canvas.show_preview(None)
            return
        self.frames = FrameTimer(canvas)
        self.frames.passed.connect(self.elapse)
        self._listeners = [
            (document.loaded, canvas.end_mode),
            (canvas.preview_changed, self._follow_document),
            (document.changed, self._follow_document),
            (document.level_opened, self._follow_document),
            (workbench.view.character_changed, self._follow_document),
            (workbench.view.skill_changed, self._restart_chance),
            (self.chance.judged, self._check_legs),
        ]
        for signal, listener in self._listeners:
            signal.connect(listener)
        canvas.begin_mode(self)

    def ended(self) -> None:
        for signal, listener in self._listeners:
            signal.disconnect(listener)
        self.frames.run(False)
        self.frames.deleteLater()
        self.chance.clear()
        if self.run:
            self.run.close()
        if self._canvas.preview is self._draft:
            self._canvas.show_preview(None)
        level_id, view = self._view_before
        if view and level_id == self._workbench.document.level.id:
            self._canvas.camera.restore(view)
        else:
            self._canvas.camera.frame()

    def button_down(self, button: str, key: int) -> None:
        self.game.press(Button[button], key)
        noticed = time.monotonic() - self._ended_at > _SECONDS_TO_NOTICE
        if self.game.stage is GameStage.OVER and Button[button] is Button.JUMP and noticed:
            self._go_on()
        self._refresh()

    def button_up(self, button: str, key: int) -> None:
        self._inputs.release(Button[button], key)

    def focus_lost(self) -> None:
        self._inputs.release_all()
        self.game.pause()
        self._refresh()

    def obey(self, command: Command) -> None:
        match command:
            case "pause" if self.game.stage is GameStage.RUNNING:
                self.game.pause()
            case "go_on" if self.game.stage is GameStage.OVER:
                self._go_on()
            case "go_on" | "pause":
                self.game.resume()
            case "retry" | "start_over":
                if self.game.stage in (GameStage.RUNNING, GameStage.PAUSED):
                    self._record(self.game.session)
                self._retry(from_start=command == "start_over")
            case "pace":
                self.pace = _PACES[(_PACES.index(self.pace) + 1) % len(_PACES)]
            case "character":
                view, characters = self._workbench.view, self._workbench.document.pack.characters
                following = (characters.index(view.character) + 1) % len(characters)
                view.choose_character(characters[following].id)
            case "skip":
                self._next_level()
        self._refresh()

    def elapse(self, seconds: float) -> None:
        if self.game.stage is not GameStage.RUNNING:
            return
        game, legs_before = self.game, len(self.game.won_legs)
        self._slowed |= self.pace < 1
        game.elapse(seconds * self.pace)
        if new_wins := game.won_legs[legs_before:]:
            for session in new_wins:
                self._record(session)
            self._slowed = self.pace < 1
            self._restart_chance()
        self.play_painter.catch_up()
        self._canvas.follow(game.pose.x, game.pose.y)
        if game.stage is GameStage.OVER:
            self._ended_at = time.monotonic()
            self._record(game.session)
        self._refresh()

    def paint(self, painter: QPainter, view: Viewport) -> None:
        self.play_painter.paint(painter)
        paint_hud(painter, view, self.play_painter.badge, self.readout())

    def readout(self) -> Readout:
        game, run, notes = self.game, self.run, []
        if run:
            pack = self._workbench.document.pack
            notes = pack_notes(pack, game.session.level, run.position, run.estimate)
            notes += ["Plays in slow motion do not count"] * (self._slowed or self.pace < 1)
        over = game.stage is GameStage.OVER
        return Readout(
            game=game,
            chance=float(game.session.won) if over else self.chance.at(game.ticks),
            no_chance=self.chance.failure or "computing…",
            skill=self._workbench.view.skill,
            pace=self.pace,
            headline=headline(game),
            prompt=self._prompt(),
            hints=hints(game, whole_pack=run is not None),
            notes=notes + [self._legs_note] * bool(self._legs_note),
        )

    def _prompt(self) -> Hint:
        if self.game.stage is GameStage.READY:
            return (
                "",
                "The clock starts when you move" if self.game.session.budget else "Move to begin",
            )
        if self.game.stage is not GameStage.OVER:
            return "", "Move to carry on"
        if not self.game.session.won:
            return "Space", "try again from the checkpoint" if self.game.won_legs else "try again"
        if not self.run:
            return "Space", "play again"
        more = self.run.level_from(self.run.position + 1)
        return "Space", "next level" if more else "finish: that was the last level"

    def _load(self, result: Result | None = None) -> bool:
        """Get ready to play the open level as the chosen character, if that can be done."""
        workbench = self._workbench
        pack, level = workbench.document.pack, self._draft or workbench.document.level
        character = workbench.view.character
        analysis = None if self._draft else workbench.figures.analysis(level.id)
        if analysis and not result:
            result = analysis.results.get(character.id)
        self._legs_note = why_no_checkpoints(result) if result and level.checkpoints else ""
        by_legs = not self._start and not self._legs_note and fits_at_checkpoints(level, character)
        try:
            session = Session(level, character, level.moves, self._start, 0 if by_legs else None)
        except InvalidValueError as error:
            workbench.say(f"Cannot play “{level.label}”. {error}")
            return False
        self._characters = pack.characters
        self.game = Game(session, self._inputs)
        self.play_painter = PlayPainter(self._canvas, self.game, badge_of(pack, character.id))
        self._restart_chance()
        if self.run:
            self.run.prepare(level, character)
        self._show_start()
        return True

    def _check_legs(self, result: Result) -> None:
        """A playtest does not wait for the analysis, and begins by trusting the checkpoints."""
        if why_no_checkpoints(result):
            self._load(result)
            self._refresh()

    def _restart_chance(self) -> None:
        self.chance.follow(self.game.session)

    def _follow_document(self) -> None:
        document, session = self._workbench.document, self.game.session
        if self._draft and self._canvas.preview is not self._draft:
            self._canvas.end_mode()
            return
        if document.level.id != session.level.id:
            self._start = None
        now = (
            self._draft or document.level,
            self._workbench.view.character,
            document.pack.characters,
        )
        if now != (session.level, session.character, self._characters) and not self._load():
            self._canvas.end_mode()

    def _show_start(self) -> None:
        self._slowed = False
        camera = self._canvas.camera
        if camera.view.scale < _SMALLEST_PLAYABLE:
            camera.zoom_to(ACTUAL_SIZE)
        self._canvas.follow(*self.game.session.start)
        self._canvas.update()

    def _record(self, session: Session) -> None:
        if not (self._slowed or self._start or self._draft):
            self._workbench.require(PlayLog).add(session)
            if self.run:
                self.run.record(session)

    def _go_on(self) -> None:
        if self.run and self.game.session.won:
            self._next_level()
        else:
            self._retry(from_start=self.game.session.won)

    def _retry(self, from_start: bool) -> None:
        game = self.game
        if from_start and game.won_legs:
            game.start_over()
            self._restart_chance()
        else:
            game.retry()
        self.play_painter.restart()
        self._show_start()
        if self.run and not game.won_legs:
            self._open_from(self.run.position)

    def _next_level(self) -> None:
        if self.run and not self._open_from(self.run.position + 1):
            pack, estimate = self._workbench.document.pack, self.run.estimate
            self._workbench.notices.post(
                "playtest.pack", f"That was the whole pack. {skill_note(pack, estimate)}."
            )
            self._canvas.end_mode()

    def _open_from(self, position: int) -> bool:
        level = self.run and self.run.level_from(position)
        if level:
            self._workbench.document.open_level(level.id)
        return level is not None

    def _refresh(self) -> None:
        if self._canvas.mode is self:
            self.frames.run(self.game.stage is GameStage.RUNNING)
            self.chance.prefetch(self.game.ticks)
            self._canvas.update()
