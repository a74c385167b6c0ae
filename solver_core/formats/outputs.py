"""Writes exported files, and backs up one that someone has changed since its export.

No signature shows that, so a digest of each file written is kept in the cache folder.
Where that record is lost, the only cost is a needless backup.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from solver_core.formats.disk import require_writable, write_atomically
from solver_core.formats.overwrite import back_up_with_note, has_content
from solver_core.runtime.folders import cache_folder


def write_output(path: Path, data: bytes) -> list[str]:
    """For a file that the `OverwriteGuard` has allowed. Returns a note if it made a backup."""
    record = cache_folder() / "exports" / _digest(os.fsencode(os.path.realpath(path)))
    notes = []
    if has_content(path) and not _holds_nothing_new(path, data, record):
        require_writable(path)
        notes.append(back_up_with_note(path))
    write_atomically(path, data)
    with suppress(OSError):
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text(_digest(data))
    return notes


def _holds_nothing_new(path: Path, data: bytes, record: Path) -> bool:
    try:
        old = path.read_bytes()
        return old == data or _digest(old).encode() == record.read_bytes()
    except OSError:
        return False


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
