"""Reads a pack for the window. It touches no Qt object, so a job can call it."""

import hashlib
import os
from dataclasses import dataclass, field
from pathlib import Path

from solver_core.errors import FileError
from solver_core.formats.disk import read_bytes
from solver_core.formats.pack import load_pack
from solver_core.formats.pack.writing import SizeGuard
from solver_core.model import Pack
from solver_core.runtime.folders import is_sample, resource
from solver_core.write_back.edits import game_version

TOUR = resource("samples", "tour.leap")
_LEVELS_IN_VIEW = 16


@dataclass(frozen=True, slots=True)
class Opened:
    pack: Pack
    path: Path | None = None
    """Where Save writes. A sample or an import has no such place."""
    fingerprint: str | None = None
    modified: bool = False
    size_guard: SizeGuard = field(default_factory=SizeGuard)

    def __post_init__(self) -> None:
        # These are slow the first time, so they are not left to the window's thread.
        self.size_guard.size(self.pack)
        for level in self.pack.levels[:_LEVELS_IN_VIEW]:
            game_version(level)


def fingerprint(path: Path) -> str | None:
    """A hash of the file's content, or None if it cannot be read."""
    try:
        return hashlib.sha256(read_bytes(path)).hexdigest() if path.is_file() else None
    except (FileError, OSError):
        return None


def is_missing(path: Path) -> bool:
    """Also true of a file that is out of reach, as on a drive that was unplugged."""
    return not os.access(path, os.F_OK)


def samples() -> list[Path]:
    """Packs, and folders that hold a game's own maps."""
    found = (path for path in resource("samples").iterdir() if path.suffix in ("", ".leap"))
    return sorted(found, key=lambda path: (path != TOUR, path))


def read_pack(path: Path) -> Opened:
    # Taken first, so that a change during the read counts as a change since the read.
    before = fingerprint(path)
    pack = load_pack(path)
    return Opened(pack) if is_sample(path) else Opened(pack, path, before)
