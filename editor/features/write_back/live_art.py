"""Draws the open level's edits in the tiles and objects that they would be written as."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from editor.shell.workbench import Workbench
from editor.state.art_library import ArtView
from editor.state.tasks import are_large
from solver_core.errors import LeapcountError
from solver_core.formats.maps.sources import SourceFiles
from solver_core.model import Level, Pack
from solver_core.runtime.job import Job
from solver_core.write_back.edits import is_edited
from solver_core.write_back.map_writer import MapWriter
from solver_core.write_back.trial import Trial

if TYPE_CHECKING:
    from solver_core.game_art.art import GameArt

_JOB = "edits in the game's art"
_PAUSE_MS = 100
"""Edits that come faster wait for a pause: the work holds the GIL, and would slow the brush."""


class _Draughtsman:
    """For one reading of one source. It works on a worker thread, on one edit at a time."""

    def __init__(self, game: "GameArt", pack: Pack) -> None:
        self.game, self._pack = game, pack
        self._writer: MapWriter | None = None

    def draw(self, level: Level, job: Job) -> "GameArt | None":
        """None if the source's own art will do, or is all that can be had."""
        from solver_core.game_art.art import GameArt
        from solver_core.game_art.describing import describe

        try:
            if self._writer is None:
                if level.source and are_large([Path(level.source.path)]) and not is_edited(level):
                    return None  # It is read only once there is something to draw.
                self._writer = MapWriter(Trial.of(level, self._pack, SourceFiles(), job))
                self._writer.warm_up(job)
            trial = self._writer.write(level, job).trial
            if trial is self._writer.base:
                return None
            return GameArt(describe(trial.source_map, level.id, self._pack, trial.context), job)
        except LeapcountError:  # The Write back dialog says why.
            return None


class LiveArt(QObject):
    """Until an edit has been worked out, the canvas draws it in our own tiles."""

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._workbench, self._library = workbench, workbench.art
        self._draughtsman: _Draughtsman | None = None
        self._drawn: Level | None = None
        self._pause = workbench.jobs.timer(_PAUSE_MS, self._follow)
        workbench.document.level_changed.connect(self._level_changed)
        workbench.canvas.preview_changed.connect(self._follow)
        self._library.changed.connect(self._follow)

    def _level_changed(self) -> None:
        self._follow()
        if self._draughtsman:
            self._pause.start()

    def _follow(self) -> None:
        level, jobs, library = self._workbench.canvas.level, self._workbench.jobs, self._library
        loaded = None if library.view is ArtView.MEANINGS else library.loaded(level)
        if not (art := loaded.drawable if loaded else None):
            jobs.cancel(_JOB)
            self._draughtsman = None
            return
        if not self._draughtsman or self._draughtsman.game is not art:
            jobs.cancel(_JOB)
            self._draughtsman = _Draughtsman(art, self._workbench.document.pack)
            self._drawn = None
        # Each piece of work may finish, or nothing would show until a slow stroke ended.
        if level is not self._drawn and not (jobs.is_running(_JOB) or self._pause.isActive()):
            self._drawn = level
            work = partial(self._draughtsman.draw, level)
            jobs.start(_JOB, work, partial(self._take, level), needs_kernels=False)

    def _take(self, level: Level, art: "GameArt | None") -> None:
        self._library.show_as_written(level, art)
        self._follow()
