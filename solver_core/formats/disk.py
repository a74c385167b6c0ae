"""Size-limited reads and atomic writes. Every failure is a `FileError` that gives the cause."""

import glob
import json
import os
import secrets
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from solver_core.errors import FileError
from solver_core.model.limits import MAX_FILE_BYTES

StrPath = str | os.PathLike[str]

_RETRY_SECONDS = (0.02, 0.05, 0.1, 0.2, 0.4)
_ABANDONED_AFTER_SECONDS = 600


def read_bytes(path: StrPath, limit: int = MAX_FILE_BYTES) -> bytes:
    with _as_file_error(path, "read"), Path(path).open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        require_file_size(size, path, limit)
        # A pipe reports no size, and a file can grow.
        data = file.read(size + 1)
        if len(data) > size:
            data += file.read(limit - size)
    require_file_size(len(data), path, limit)
    return data


def read_start(path: StrPath, size: int) -> bytes:
    with _as_file_error(path, "read"), Path(path).open("rb") as file:
        return file.read(size)


def read_text(path: StrPath, limit: int = MAX_FILE_BYTES) -> str:
    return decode_text(read_bytes(path, limit), path)


def decode_text(data: bytes, name: StrPath) -> str:
    """UTF-8, UTF-16 or UTF-32 as text with no BOM, in which every line ends with `\\n`."""
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
        raise FileError(f"{name}: line {line} is not UTF-8 text; save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def require_file_size(size: int, name: StrPath, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise FileError(f"{name}: the file is over the limit of {limit / 2**20:g} MiB")


def make_folder(path: StrPath) -> None:
    """Make a folder and its parents, unless it is there."""
    with _as_file_error(path, "make the folder"):
        Path(path).mkdir(parents=True, exist_ok=True)


def write_atomically(path: StrPath, data: bytes) -> None:
    """Write `data` to `path`. Even after a crash, the file holds either all old or all new data.

    The file keeps its permissions, and a symbolic link stays a link.
    """
    with _as_file_error(path, "write"):
        try:
            old = Path(path).stat()
        except FileNotFoundError:
            old = None
        if old and not stat.S_ISREG(old.st_mode):
            # A pipe or a device such as /dev/stdout must not be replaced by a file.
            Path(path).write_bytes(data)
            return
        if old:
            require_writable(path)
        target = Path(path).resolve()
        _replace(target, data, old)
        remove_temporaries(target, _ABANDONED_AFTER_SECONDS)


def require_writable(path: StrPath) -> None:
    """Replacing a file needs only its folder's permission, so its own is checked here."""
    with _as_file_error(path, "write"):
        if not (Path(path).stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise FileError(f"{path}: cannot write: the file is read-only")


def back_up(path: Path) -> Path:
    """Copy a file to the first free `NAME.N.bak` beside it, unless one of those is equal to it."""
    with _as_file_error(path, "make a backup"):
        original = path.resolve() if path.is_symlink() else path
        data = original.read_bytes()
        for number in count(1):
            backup = original.with_name(f"{original.name}.{number}.bak")
            try:
                _create(backup, data, original.stat())
                break
            except FileExistsError:
                if backup.is_file() and not backup.is_symlink() and backup.read_bytes() == data:
                    break
    return backup


def remove_temporaries(path: Path, older_than: float = 0) -> None:
    """Delete what killed writes of `path` left behind. The age is in seconds."""
    pattern = _temporary_name(glob.escape(path.name[:40]), "[0-9a-f]" * 8)
    with suppress(OSError):
        for leftover in path.parent.glob(pattern):
            if time.time() - leftover.stat().st_mtime >= older_than:
                leftover.unlink()


def _temporary_name(name: str, token: str) -> str:
    return f".{name}.{token}.tmp"


def _replace(target: Path, data: bytes, old: os.stat_result | None) -> None:
    temporary = target.with_name(_temporary_name(target.name[:40], secrets.token_hex(4)))
    _create(temporary, data, old)
    with _removed_on_failure(temporary):
        _rename(temporary, target)
    _sync_folder(target.parent)


def _create(path: Path, data: bytes, like: os.stat_result | None) -> None:
    """Write a new file, with the permissions of `like`. Raises `FileExistsError`."""
    file = path.open("xb")
    with _removed_on_failure(path), file:
        if like:
            _copy_permissions(like, path)
        file.write(data)
        _sync_file(file)


@contextmanager
def _removed_on_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except BaseException:
        with suppress(OSError):
            path.unlink()
        raise


def _rename(old: Path, new: Path) -> None:
    """On Windows, a virus scanner or a sync client can lock either file for a moment."""
    for pause in _RETRY_SECONDS:
        with suppress(PermissionError):
            old.replace(new)
            return
        time.sleep(pause)
    old.replace(new)


def _sync_file(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's cache. Network drives refuse this call.
        with suppress(OSError):
            fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)


def _copy_permissions(old: os.stat_result, path: Path) -> None:
    # Some file systems have no owners or modes, and only root may give a file away.
    if hasattr(os, "chown"):
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(path, owner, group)
    with suppress(OSError):
        path.chmod(stat.S_IMODE(old.st_mode))


def _sync_folder(folder: Path) -> None:
    """Make the rename survive a power cut, on systems that can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _as_file_error(path: StrPath, verb: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:  # ValueError: a name that no file can have
        reason = getattr(error, "strerror", None) or str(error)
        raise FileError(f"{path}: cannot {verb}: {reason[:1].lower()}{reason[1:]}") from error
