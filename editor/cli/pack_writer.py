"""Where a command writes its pack."""

from pathlib import Path

from editor.cli.output import warn
from solver_core.errors import FileError
from solver_core.formats.overwrite import PACK, OverwriteGuard
from solver_core.model import Pack


class PackWriter:
    def __init__(self, path: Path, guard: OverwriteGuard) -> None:
        """Refuses a bad `-o` now, before a long run starts."""
        if path.is_dir() or not path.absolute().parent.is_dir():
            cause = "it is a folder" if path.is_dir() else "its folder does not exist"
            raise FileError(f"{path}: cannot be written: {cause}")
        guard.check({path: PACK})
        self._path, self._guard = path, guard

    def write(self, pack: Pack) -> list[str]:
        """Prints and returns a warning if an old pack had to be backed up."""
        warnings = self._guard.save_pack(pack, self._path)
        for warning in warnings:
            warn(warning)
        return warnings
