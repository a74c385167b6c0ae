"""Finds the level files among paths and folders, and hands each to its format."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from natsort import natsorted, ns

from solver_core.errors import FileError
from solver_core.formats.disk import StrPath, read_text
from solver_core.formats.ldtk.projects import LDTK_LEVEL, LDTK_PROJECT
from solver_core.formats.maps.reader import MapFormat, Reading
from solver_core.formats.maps.scene import SourceMap
from solver_core.formats.maps.sources import absolute, blaming
from solver_core.formats.text.reader import TEXT_GRID, fitting_legends, is_prose
from solver_core.formats.tiled.maps import TILED_MAP
from solver_core.formats.tiled.worlds import TILED_WORLD
from solver_core.model import limits

FORMATS = (TILED_MAP, TILED_WORLD, LDTK_PROJECT, LDTK_LEVEL, TEXT_GRID)
SUFFIXES = tuple(dict.fromkeys(suffix for format_ in FORMATS for suffix in format_.suffixes))
"""The extensions of the files that can be imported."""

_PACK_HEADER = re.compile(r'"format"\s*:\s*"leapcount-pack"')


def is_pack_file(path: StrPath) -> bool:
    """Whether to open the file as a pack, rather than import it. It need not be valid."""
    path = Path(path)
    try:
        if path.suffix.lower() == ".leap":
            return not path.is_dir()
        if path.suffix.lower() in set(SUFFIXES) - {".json"} or path.is_dir():
            return False
        # A pipe can be read only once.
        return path.is_fifo() or bool(_PACK_HEADER.search(read_text(path)))
    except (FileError, OSError):
        return False


def read_scenes(paths: Sequence[Path], reading: Reading) -> Iterator[SourceMap]:
    """The levels in these files and folders, in natural order and each once."""
    files = [file for path in paths for file in _level_files(path, reading)]
    files = natsorted(files, alg=ns.PATH | ns.IGNORECASE)
    # A map that is given by itself, and listed by a world too, is wanted for certain.
    files.sort(key=lambda file: _format_of(file, reading) is TILED_WORLD)
    if reading.legend is None:
        _detect_common_legend(files, reading)
    seen: set[tuple[Path, str]] = set()
    for done, file in enumerate(files):
        reading.job.report(done / len(files), f"Reading {file.name}")
        for scene in read_file(file, reading):
            if (key := (absolute(scene.path), scene.part)) not in seen:
                seen.add(key)
                with blaming(file):
                    limits.require_at_most(len(seen), limits.MAX_LEVELS, "levels")
                yield scene
    if not seen:
        raise FileError(f"{paths[0]}: it holds no levels")


def read_file(path: Path, reading: Reading) -> Iterator[SourceMap]:
    format_ = _format_of(path, reading)
    if format_ is None:
        if is_pack_file(path):
            raise FileError(f"{path}: it is a pack already; open it instead")
        raise FileError(f"{path}: it is not a Tiled map or world, an LDtk project or a text grid")
    with blaming(path):
        yield from format_.read(path, reading.sources.content(path), reading)


def _format_of(path: Path, reading: Reading) -> MapFormat | None:
    reading.job.check()
    content = reading.sources.content(path)
    return next((format_ for format_ in FORMATS if format_.sniff(content)), None)


def _level_files(path: Path, reading: Reading) -> list[Path]:
    if not (reading.sources.watch(path) and path.is_dir()):
        return [path]
    found = [file for file in _walk(path, reading) if _holds_levels(file, reading)]
    if not found:
        raise FileError(f"{path}: the folder holds no Tiled maps, LDtk projects or text grids")
    return found


def _walk(folder: Path, reading: Reading) -> Iterator[Path]:
    reading.job.report(None, f"Looking in {folder.name}")
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise FileError(f"{folder}: cannot read: {error.strerror}") from None
    for entry in entries:
        if entry.name.startswith(".") or entry.name == "backups":  # LDtk's old copies
            continue
        if entry.is_dir() and not entry.is_symlink():
            yield from _walk(entry, reading)
        elif entry.suffix.lower() in SUFFIXES and entry.is_file():
            yield entry


def _holds_levels(path: Path, reading: Reading) -> bool:
    """A project's folder also has tilesets, settings and read-mes under the same extensions."""
    reading.job.check()
    if path.suffix.lower() not in (".json", ".txt"):
        return True
    try:
        content = reading.sources.content(path)
    except FileError as error:
        reading.warnings.append(f"{error}; it is left out")
        return False
    if isinstance(content, str) and is_prose(content) and not fitting_legends([content]):
        reading.warnings.append(f"{path.name}: it is not a grid, and is left out")
        return False
    return _format_of(path, reading) not in (None, LDTK_LEVEL)


def _detect_common_legend(files: Sequence[Path], reading: Reading) -> None:
    """Grids that come together are taken to be of one game, if just one fits them all."""
    contents = map(reading.sources.content, files)
    fitting = fitting_legends(content for content in contents if isinstance(content, str))
    if len(fitting) == 1:
        reading.legend = fitting[0]
