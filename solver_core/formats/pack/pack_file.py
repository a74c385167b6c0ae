"""Opening and saving pack files.

A linked level's source is relative in the file and absolute in memory, so that a pack can be
saved to any folder.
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
        data = dump_pack(_with_sources(pack, path, _relative))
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


def _with_sources(pack: Pack, path: StrPath, convert: Callable[[str, str], str]) -> Pack:
    def converted(level: Level) -> Level:
        if not level.source:
            return level
        source = convert(level.source.path, os.path.normpath(Path(path).absolute().parent))
        return replace(level, source=replace(level.source, path=Path(source).as_posix()))

    return replace(
        pack,
        levels=tuple(map(converted, pack.levels)),
        variants=tuple(map(converted, pack.variants)),
    )


def _absolute(source: str, folder: str) -> str:
    return os.path.normpath(Path(folder, source))


def _relative(source: str, folder: str) -> str:
    try:
        return os.path.relpath(_absolute(source, folder), folder)
    except ValueError:  # on another drive
        return source
