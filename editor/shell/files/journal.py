"""Copies of unsaved work, for recovery after a crash or a kill.

Each window has one journal, and holds its lock file for as long as it lives. A journal whose lock
can be taken therefore belongs to no window.
"""

import json
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import msgspec
from PySide6.QtCore import QLockFile

from solver_core.errors import FileError
from solver_core.formats.disk import make_folder, read_bytes, remove_temporaries, write_atomically
from solver_core.formats.pack import dump_pack, parse_pack
from solver_core.model import Pack
from solver_core.model.limits import MAX_FILE_BYTES
from solver_core.runtime.folders import state_folder

_MAX_HEADER_BYTES = 1 << 20


@dataclass(frozen=True, slots=True)
class JournalHeader:
    """A journal's first line. The pack follows it."""

    title: str
    path: str | None
    fingerprint: str | None
    level_id: str
    time: float


class Journal:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or _folder() / f"{secrets.token_hex(8)}.journal"
        self._lock = QLockFile(str(self.path.with_suffix(".lock")))
        # Any lock counts as stale, as its process id may now belong to another Python. The
        # operating system's own lock on the file still protects a live owner.
        self._lock.setStaleLockTime(1)

    def claim(self) -> bool:
        make_folder(self.path.parent)
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def write(self, header: JournalHeader, pack: Pack) -> None:
        # Unlike msgspec, json can encode a file name that is not valid Unicode.
        line = json.dumps(asdict(header)) + "\n"
        write_atomically(self.path, line.encode() + dump_pack(pack))

    def header(self) -> JournalHeader:
        try:
            with self.path.open("rb") as file:
                return msgspec.convert(json.loads(file.readline(_MAX_HEADER_BYTES)), JournalHeader)
        except (OSError, ValueError, RecursionError):
            raise FileError(f"{self.path}: the recovery file is damaged") from None

    def pack(self) -> Pack:
        data = read_bytes(self.path, MAX_FILE_BYTES + _MAX_HEADER_BYTES)
        return parse_pack(data.partition(b"\n")[2], str(self.path))

    def clear(self) -> None:
        with suppress(OSError):
            self.path.unlink()


def abandoned_journals() -> Iterator[Journal]:
    """The journals of windows that crashed, each now locked by the caller."""
    for path in sorted(_folder().glob("*.journal")):
        journal = Journal(path)
        if journal.claim() and path.exists():
            remove_temporaries(path)
            yield journal
    # A temporary file's name starts with a dot and its journal's name.
    leftovers = (*_folder().glob("*.lock"), *_folder().glob(".*.tmp"))
    for stem in {path.name.lstrip(".").partition(".")[0] for path in leftovers}:
        # Taking and dropping a dead window's lock deletes it.
        if (unused := Journal(_folder() / f"{stem}.journal")).claim():
            remove_temporaries(unused.path)
            unused.release()


def _folder() -> Path:
    return state_folder() / "recovery"
