"""The files that were last opened or saved, and the level that was open in each."""

import hashlib
import os
from pathlib import Path

from PySide6.QtCore import QSettings

_KEPT = 10


class RecentFiles:
    def __init__(self, settings: QSettings) -> None:
        self._settings = settings

    def paths(self) -> list[Path]:
        """The newest first."""
        stored = self._settings.value("recent") or []
        names = stored if isinstance(stored, list) else [stored]
        return [Path(name) for name in names if isinstance(name, str)]

    def add(self, path: Path) -> None:
        self._settings.sync()  # Another window may have added one.
        paths = [path, *(each for each in self.paths() if each != path)]
        self._settings.setValue("recent", [str(each) for each in paths[:_KEPT]])
        for dropped in paths[_KEPT:]:
            self._settings.remove(_level_key(dropped))

    def level_in(self, path: Path) -> str:
        """The id of the level that was last open, or ""."""
        return str(self._settings.value(_level_key(path), ""))

    def set_level(self, path: Path, level_id: str) -> None:
        self._settings.setValue(_level_key(path), level_id)

    def clear(self) -> None:
        self._settings.remove("recent")
        self._settings.remove("open_level")


def _level_key(path: Path) -> str:
    """A path cannot be a key itself, as QSettings gives its slashes a meaning."""
    return f"open_level/{hashlib.sha256(os.fsencode(path)).hexdigest()[:16]}"
