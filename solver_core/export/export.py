"""Works out which files an export makes, and writes them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import product
from pathlib import Path

from solver_core.errors import InvalidValueError
from solver_core.export.selection import Selection
from solver_core.export.spreadsheet import FIRST_COLUMNS, figures_csv
from solver_core.formats.disk import make_folder
from solver_core.formats.file_names import file_stems
from solver_core.formats.maps.legends import LEAPCOUNT
from solver_core.formats.outputs import write_output
from solver_core.formats.overwrite import PICTURE, FileKind, OverwriteGuard
from solver_core.formats.text import writer as text
from solver_core.formats.tiled.own_tileset import (
    DEFAULT_TILE_SIZE,
    SHEET_STEM,
    TILE_SIZES,
    sheet_name,
)
from solver_core.formats.tiled.writer import export_tiled
from solver_core.model import Level
from solver_core.model.limits import require_range
from solver_core.phrasing import plural
from solver_core.runtime.job import Job


class ExportFormat(StrEnum):
    TEXT = "text"
    TILED = "tiled"
    CSV = "csv"
    HTML = "html"
    DIMACS = "dimacs"
    SMTLIB = "smtlib"

    @property
    def suffix(self) -> str:
        return _SUFFIXES.get(self, f".{self}")

    @property
    def is_formula(self) -> bool:
        return self in (ExportFormat.DIMACS, ExportFormat.SMTLIB)


_SUFFIXES = {
    ExportFormat.TEXT: ".txt",
    ExportFormat.TILED: ".tmx",
    ExportFormat.DIMACS: ".cnf",
    ExportFormat.SMTLIB: ".smt2",
}
_HEADER = rb"\A(\xef\xbb\xbf)?" + ",".join(FIRST_COLUMNS).encode()
_TILESET = rf'<image source="{re.escape(SHEET_STEM)}(-\d+)?\.png"'.encode()
_GRID = rf"\A[{re.escape(''.join(LEAPCOUNT.letters))}\r\n]+\Z".encode()
_FORMULA = FileKind("a formula", edited=rb"\A[c;] Leapcount: ")
_KINDS = {
    ExportFormat.TEXT: FileKind("a text grid", edited=_GRID),
    ExportFormat.TILED: FileKind("a Tiled map", edited=_TILESET),
    ExportFormat.CSV: FileKind("a table of figures", edited=_HEADER),
    ExportFormat.HTML: FileKind("a report", edited=rb"Leapcount report</title>"),
    ExportFormat.DIMACS: _FORMULA,
    ExportFormat.SMTLIB: _FORMULA,
}

_Writer = Callable[[Path, bytes], None]


@dataclass(frozen=True, slots=True)
class Exported:
    files: list[Path]
    warnings: list[str]


@dataclass(frozen=True, slots=True)
class Export:
    """An export that is ready to run. It pickles, and needs no Qt."""

    selection: Selection
    format: ExportFormat
    path: Path
    """A file, or a folder for a format with a file for each level."""
    counts: bool = True
    """Whether figures include the exact counts."""
    wins_only: bool = True
    """Whether a formula's models are the winning plays, or all plays."""
    tile_size: int = DEFAULT_TILE_SIZE
    """In pixels, for Tiled maps."""
    inputs: dict[Path, str] = field(default_factory=dict)
    force: bool = False
    """These two are for the `OverwriteGuard`."""

    def __post_init__(self) -> None:
        require_range("the tile size", self.tile_size, *TILE_SIZES)

    def files(self) -> list[Path]:
        """The files that it will write, by level and then, for formulas, by character."""
        if self.format in (ExportFormat.CSV, ExportFormat.HTML):
            return [self.path]
        stems = list(file_stems(level.id for level in self.selection.levels).values())
        if self.format.is_formula:
            characters = file_stems(character.id for character in self.selection.characters)
            stems = [".".join(pair) for pair in product(stems, characters.values())]
        if self._is_one_file(len(stems)):
            return [self.path]
        return [self.path / f"{stem}{self.format.suffix}" for stem in stems]

    def check(self, job: Job) -> list[Path]:
        """Raise a `FileError` if it may not be written. Returns the files that it would replace."""
        job.check()
        outputs = self._outputs()
        self._guard().check(outputs)
        return [path for path in outputs if path.is_file()]

    def run(self, job: Job) -> Exported:
        self.check(job)
        backups: list[str] = []
        exported = self._write(lambda path, data: backups.extend(write_output(path, data)), job)
        return replace(exported, warnings=[*backups, *exported.warnings])

    def _guard(self) -> OverwriteGuard:
        return OverwriteGuard(self.inputs, self.selection.pack, self.force)

    def _outputs(self) -> dict[Path, FileKind]:
        outputs = dict.fromkeys(self.files(), _KINDS[self.format])
        if self.format is ExportFormat.TILED:
            outputs[self.path / sheet_name(self.tile_size)] = PICTURE
        return outputs

    def _write(self, write: _Writer, job: Job) -> Exported:
        files = self.files()
        make_folder(files[0].parent)
        match self.format:
            case ExportFormat.TEXT:
                return self._write_grids(files, write, job)
            case ExportFormat.TILED:
                pack = replace(self.selection.pack, levels=self.selection.levels, variants=())
                maps = export_tiled(pack, self.path, job, self.tile_size, write)
                return Exported(maps, _losses("a Tiled map", map(_intent_in, pack.levels)))
            case ExportFormat.CSV:
                analyses = self.selection.analyze(counts=self.counts, job=job)
                write(self.path, figures_csv(self.selection, analyses))
            case ExportFormat.HTML:
                from solver_core.export.report import report_html

                report = report_html(self.selection, counts=self.counts, job=job)
                write(self.path, report.encode(errors="replace"))
            case _:
                self._write_formulas(files, write, job)
        return Exported(files, [])

    def _is_one_file(self, count: int) -> bool:
        if self.path.is_dir():
            return False
        if self.path.suffix.lower() != self.format.suffix:
            # What exists and is no folder, such as /dev/stdout, can only be meant as the file.
            takes_grid = self.format is ExportFormat.TEXT and self.path.exists()
            return count == 1 and (self.format.is_formula or takes_grid)
        if self.format is ExportFormat.TILED:
            raise InvalidValueError(f"{self.path}: give a folder, for the maps and their tileset")
        if count > 1:
            choose = "--level and --character" if self.format.is_formula else "--level"
            raise InvalidValueError(
                f"{self.path}: this export makes {count:,} files; "
                f"give a folder, or choose one with {choose}"
            )
        return True

    def _write_grids(self, files: list[Path], write: _Writer, job: Job) -> Exported:
        for file, (level, _) in zip(files, self.selection.steps(job), strict=True):
            write(file, text.grid_text(level).encode())
        lost = ([*text.left_out(it), *_intent_in(it)] for it in self.selection.levels)
        return Exported(files, _losses("a text grid", lost))

    def _write_formulas(self, files: list[Path], write: _Writer, job: Job) -> None:
        from solver_core.sat.encoding import encode
        from solver_core.sat.writers import to_dimacs, to_smtlib

        to_text = to_dimacs if self.format is ExportFormat.DIMACS else to_smtlib
        characters = self.selection.pack.characters
        pairs = product(self.selection.levels, self.selection.characters)
        for index, (file, (level, character)) in enumerate(zip(files, pairs, strict=True)):
            step = job.part(index / len(files), (index + 1) / len(files), file.name)
            encoding = encode(
                level, character.id, characters, wins_only=self.wins_only, job=step.part(0, 0.2)
            )
            write(file, to_text(encoding, step.part(0.2, 1)).encode(errors="replace"))


def _intent_in(level: Level) -> list[str]:
    held = {"marks": level.marks, "accepted problems": level.accepted}
    return [what for what, found in held.items() if found]


def _losses(file: str, by_level: Iterable[list[str]]) -> list[str]:
    lost = Counter(what for found in by_level for what in found)
    return [f"{file} cannot hold {what} ({plural(count, 'level')})" for what, count in lost.items()]
