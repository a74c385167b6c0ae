"""Opening and saving pack files.

A linked level's source is relative in the file and absolute in memory, so that a pack can be
saved to any folder. It is relative to the real file, whichever link the pack is opened through.
"""

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from solver_core.errors import FileError
from solver_core.formats.disk import StrPath, read_bytes, write_atomically
from solver_core.formats.pack.reading import parse_pack
from solver_core.formats.pack.schema import PackEntry
from solver_core.formats.pack.writing import dump_pack, renaming_notice
from solver_core.model import Level, Pack


def has_pack_suffix(path: Path) -> bool:
    return path.suffix.lower() == ".leap"


def load_pack(path: StrPath) -> Pack:
    """Read a pack file, or raise a `FileError` that gives the place and the cause."""
    return _opened(read_bytes(path), path, str(path))


def save_pack(pack: Pack, path: StrPath) -> None:
    """Write a pack file atomically, or raise a `FileError` and leave the old file whole.

    A file that already holds an equal pack keeps its bytes, however it is laid out. If any of the
    designer's own keys has to be renamed, a warning is logged, by default to standard error.
    """
    failure = f"{path}: cannot save"
    try:
        # What goes down a pipe has no folder for its sources to be relative to.
        is_piped = os.path.exists(path) and Path(path).is_fifo()  # noqa: PTH110 (it cannot raise)
        data = dump_pack(pack if is_piped else _with_sources(pack, path, _relative))
    except FileError as error:
        raise FileError(f"{failure}: {error}") from None
    # Reading it back ensures that no good file is replaced by one that will not open.
    saved = _opened(data, path, failure)
    with suppress(FileError, OSError):
        old = read_bytes(path) if Path(path).is_file() else data
        if old != data and not _has_other_rows(old, saved) and _opened(old, path, "") == saved:
            data = old
    write_atomically(path, data)
    if notice := renaming_notice(pack):
        logging.getLogger(__name__).warning("%s: %s", path, notice)


def _opened(data: bytes, path: StrPath, name: str) -> Pack:
    return _with_sources(parse_pack(data, name), path, _absolute)


def _has_other_rows(data: bytes, pack: Pack) -> bool:
    """A quick check that detects most edits without fully parsing the old file."""
    try:
        levels = msgspec.json.decode(data, type=PackEntry).levels
    except (ValueError, RecursionError):
        return False
    return [tuple(level.rows) for level in levels] != [level.rows for level in pack.levels]


def _with_sources(pack: Pack, path: StrPath, convert: Callable[[str, Path, Path], str]) -> Pack:
    sources = {level.source.path for level in pack.all_levels if level.source}
    if not sources:
        return pack
    folders = Path(os.path.realpath(path)).parent, _joined(Path(path).absolute().parent, "")
    paths = {source: Path(convert(source, *folders)).as_posix() for source in sources}

    def converted(level: Level) -> Level:
        if not level.source:
            return level
        return replace(level, source=replace(level.source, path=paths[level.source.path]))

    return replace(
        pack,
        levels=tuple(map(converted, pack.levels)),
        variants=tuple(map(converted, pack.variants)),
    )


def _absolute(source: str, real_folder: Path, named_folder: Path) -> str:
    real, named = _joined(real_folder, source), _joined(named_folder, source)
    # Packs that older versions saved through a link are relative to the link's folder.
    return str(named if os.path.lexists(named) and not os.path.lexists(real) else real)


def _relative(source: str, real_folder: Path, named_folder: Path) -> str:
    """The spelling that leaves the pack's folder least, so that a project can move as a whole."""
    named = _joined(real_folder, source)
    real = _real(named)
    spellings = []
    for file, folder in ((named, named_folder), (named, real_folder), (real, real_folder)):
        with suppress(ValueError):  # It is on another drive.
            spelling = os.path.relpath(file, folder)
            if _real(_joined(real_folder, spelling)) == real:
                spellings.append(spelling)
    return min(spellings, key=lambda it: Path(it).parts.count(".."), default=source)


def _joined(folder: Path, name: str) -> Path:
    return Path(os.path.normpath(folder / name))


def _real(file: Path) -> Path:
    """The file itself may be a link, whose name the designer chose."""
    with suppress(ValueError):  # A hand-edited path can hold anything.
        return Path(os.path.realpath(file.parent), file.name)
    return file
