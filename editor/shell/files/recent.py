"""The files that were last opened or saved."""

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
        others = (each for each in self.paths() if each != path)
        self._settings.setValue("recent", [str(each) for each in (path, *others)][:_KEPT])

    def clear(self) -> None:
        self._settings.remove("recent")
