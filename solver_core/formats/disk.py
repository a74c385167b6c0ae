"""Size-limited reads and atomic writes. Every failure is a `FileError` that gives the cause."""

import json
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from solver_core.errors import FileError
from solver_core.model.limits import MAX_FILE_BYTES

StrPath = str | os.PathLike[str]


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
        # Replacing needs only the folder's permission, so the file's is checked here.
        if old and not (old.st_mode & 0o222 and os.access(path, os.W_OK)):
            raise FileError(f"{path}: cannot write: the file is read-only")
        _replace(Path(path).resolve(), data, old)


def _replace(target: Path, data: bytes, old: os.stat_result | None) -> None:
    temporary = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.tmp")
    try:
        with temporary.open("xb") as file:
            if old:
                _copy_permissions(old, temporary)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(target.parent)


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
