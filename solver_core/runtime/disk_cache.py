"""A bounded cache of small records on disk. Any failure counts as a miss."""

import contextlib
import hashlib
import os
import threading
from pathlib import Path

MAX_BYTES = 32 << 20
_BLOCK = 4096
"""The disk space that even the smallest file takes."""
_CHECKSUM = hashlib.sha256().digest_size


class DiskCache:
    """One file for each record, so that several threads and windows can share the folder."""

    def __init__(self, folder: Path, max_bytes: int = MAX_BYTES) -> None:
        self._folder, self._max_bytes = folder, max_bytes
        self._bytes_until_pruning = 0

    def get(self, key: str) -> bytes | None:
        path = self._path(key)
        try:
            content = path.read_bytes()
            path.touch()
        except OSError:
            return None
        record = content[_CHECKSUM:]
        return record if content[:_CHECKSUM] == _checksum(path, record) else None

    def put(self, key: str, record: bytes) -> None:
        path = self._path(key)
        with contextlib.suppress(OSError):
            self._bytes_until_pruning -= len(record) + _BLOCK
            if self._bytes_until_pruning < 0:
                self._folder.mkdir(parents=True, exist_ok=True)
                self._bytes_until_pruning = self._max_bytes // 4 - len(record) - _BLOCK
                self._prune(self._max_bytes * 3 // 4)
            temporary = path.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
            temporary.write_bytes(_checksum(path, record) + record)
            temporary.replace(path)

    def _path(self, key: str) -> Path:
        return self._folder / hashlib.sha256(key.encode(errors="replace")).hexdigest()[:32]

    def _prune(self, room: int) -> None:
        """Keep the most recently used records that fit in `room` bytes."""
        with os.scandir(self._folder) as entries:
            files = [(entry.stat(), entry.path) for entry in entries]
        for status, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
            room -= status.st_size + _BLOCK
            if room < 0:
                Path(path).unlink(missing_ok=True)


def _checksum(path: Path, record: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + record).digest()
