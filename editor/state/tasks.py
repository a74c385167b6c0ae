"""Chooses where files are parsed. It imports no Qt."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from solver_core.runtime.job import Job
from solver_core.runtime.processes import in_process

T = TypeVar("T")
_PROCESS_THRESHOLD_BYTES = 100_000
"""Larger input is parsed in another process, as it would hold the GIL for several frames."""


def reading(work: Callable[[Job], T], paths: Iterable[Path]) -> Callable[[Job], T]:
    """`work`, which parses these files: in a process of its own if they are large."""
    return in_process(work) if are_large(paths) else work


def are_large(paths: Iterable[Path]) -> bool:
    """Whether parsing them on a thread might hold up the window."""
    return sum(map(_estimated_bytes, paths)) >= _PROCESS_THRESHOLD_BYTES


def _estimated_bytes(path: Path) -> int:
    """A folder, a world or a project may stand for any number of files."""
    try:
        if path.is_dir() or path.suffix.lower() in (".world", ".ldtk"):
            return _PROCESS_THRESHOLD_BYTES
        return path.stat().st_size
    except (OSError, ValueError):
        return 0
