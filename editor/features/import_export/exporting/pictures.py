"""Exports levels as PNG pictures. Unlike the other formats, they need Qt."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from editor.canvas.overlays.picture import largest_cell, picture, png_bytes
from editor.headless import start_qt
from editor.state.art_library import ArtView
from editor.widgets import Colours, LevelPainter
from solver_core.export.export import Exported
from solver_core.export.selection import Selection
from solver_core.formats.disk import make_folder
from solver_core.formats.file_names import file_stems
from solver_core.formats.outputs import write_output
from solver_core.formats.overwrite import PICTURE, OverwriteGuard
from solver_core.model import Level
from solver_core.runtime.job import Job

if TYPE_CHECKING:
    from solver_core.game_art.art import GameArt


@dataclass(frozen=True, slots=True)
class PictureExport:
    """Runs like an `Export`."""

    selection: Selection
    path: Path
    """A file for one level, and a folder for several."""
    tile_size: int
    colours: Colours
    view: ArtView = ArtView.MEANINGS

    def files(self) -> list[Path]:
        stems = file_stems(level.id for level in self.selection.levels).values()
        return [self.path / f"{stem}.png" for stem in stems] if len(stems) > 1 else [self.path]

    def check(self, job: Job) -> list[Path]:
        job.check()
        guard = OverwriteGuard(pack=self.selection.pack, force=True)
        guard.check(dict.fromkeys(self.files(), PICTURE))
        return [path for path in self.files() if path.is_file()]

    def run(self, job: Job) -> Exported:
        start_qt()  # It runs in a process of its own, as Qt holds the GIL over large images.
        self.check(job)
        files, notes = self.files(), []
        make_folder(files[0].parent)
        for file, (level, _) in zip(files, self.selection.steps(job), strict=True):
            size = min(self.tile_size, largest_cell(level))
            if size < self.tile_size:
                notes.append(f"{level.label} is so large that its tiles are {size} pixels")
            game = self._game_art(level, notes, job)
            art = LevelPainter(self.colours, size, game, self.view is ArtView.BOTH)
            image = picture(self.selection.pack, level, None, art)
            notes += write_output(file, png_bytes(image))
        return Exported(files, notes)

    def _game_art(self, level: Level, notes: list[str], job: Job) -> "GameArt | None":
        from solver_core.game_art.art import load_art

        if self.view is ArtView.MEANINGS:
            return None
        loaded = load_art(self.selection.pack, level, job.silent())
        if loaded.note and loaded.note not in notes:
            notes.append(loaded.note)
        return loaded.drawable
