"""Writes text grids, and tells them from grids that someone wrote by hand.

A grid has no room for a signature, so a digest of each one written is kept in the cache folder.
Where that record is lost, the only cost is a needless backup.
"""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

from solver_core.errors import FileError
from solver_core.formats.disk import make_folder, read_bytes, write_atomically
from solver_core.formats.maps.legends import LEAPCOUNT
from solver_core.formats.overwrite import FileKind
from solver_core.formats.text.writer import grid_text
from solver_core.model import Level
from solver_core.runtime.folders import cache_folder

_GRID = rf"\A[{re.escape(''.join(LEAPCOUNT.letters))}\r\n]+\Z".encode()
_NAME = "a text grid"


def write_grid(path: Path, level: Level) -> None:
    write_atomically(path, data := grid_text(level).encode())
    with suppress(FileError):
        make_folder((record := _record(path)).parent)
        write_atomically(record, _digest(data))


def grid_kind(path: Path, level: Level) -> FileKind:
    """For the guard, when `level` is about to be written to `path`."""
    with suppress(FileError, OSError):
        if path.is_file():
            old = read_bytes(path)
            if old == grid_text(level).encode() or _digest(old) == read_bytes(_record(path)):
                return FileKind(_NAME, own=_GRID)
    return FileKind(_NAME, edited=_GRID)


def _record(path: Path) -> Path:
    return cache_folder() / "exported-grids" / _digest(os.fsencode(path.resolve())).decode()


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode()
