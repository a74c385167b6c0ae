"""The one guard between every writer and the designer's files.

What happens to a file that is in the way depends on what it is:

- an input, another level file, or a pack where no pack is being written: refused;
- an earlier output of the same kind: replaced;
- the same kind, but possibly with someone's work in it: replaced, after a backup;
- anything else: refused unless forced.

Exports are written by `outputs.write_output`, which knows whether one has changed since.
Only `patch_sources` changes a game's maps.
"""

import os
import re
import stat
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from solver_core.errors import FileError, LeapcountError
from solver_core.formats.disk import (
    back_up,
    read_bytes,
    read_start,
    read_text,
    require_writable,
    write_atomically,
)
from solver_core.formats.importer import import_files, is_pack_file
from solver_core.formats.importer.baseline import last_import
from solver_core.formats.importer.linking import reread
from solver_core.formats.pack import load_pack, save_pack
from solver_core.formats.pack.pack_file import has_pack_suffix
from solver_core.model import Level, Pack
from solver_core.runtime.folders import is_sample
from solver_core.runtime.job import Job

_SIGNATURE_BYTES = 1 << 16
_MAP_SUFFIXES = {".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".world", ".ldtk", ".ldtkl"}
_MAP_CONTENT = re.compile(
    r'\A(<\?xml[^>]*>)?\s*<(map|tileset|template)\b|"(tilewidth|jsonVersion|layerInstances)"\s*:'
)
_LINKED = "a level was imported from this file"


class FileKind(NamedTuple):
    """What is being written. The patterns are searched for at the start of an existing file."""

    name: str
    own: bytes | None = None
    """Matches a file just as Leapcount wrote it."""
    edited: bytes | None = None
    """Matches a file of this kind that another program may have written."""


PACK = FileKind("a pack")
MAPPING = FileKind("a mapping", rb'"format": "leapcount-mapping"')
PICTURE = FileKind("a PNG picture", edited=rb"\A\x89PNG")


@dataclass(frozen=True, slots=True)
class OverwriteGuard:
    inputs: Mapping[Path, str] = field(default_factory=dict)
    """The files that the writer reads, each with the reason to give for sparing it."""
    pack: Pack | None = None
    """The pack that the writer reads. Its linked sources, and what they need, are inputs too."""
    force: bool = False

    def check(self, outputs: Mapping[Path, FileKind]) -> list[Path]:
        """Raise a `FileError` unless all may be written. Returns those that need a backup."""
        levels = self.pack.all_levels if self.pack else ()
        inputs = {Path(level.source.path): _LINKED for level in levels if level.source}
        reasons = {_identity(path): why for path, why in (inputs | dict(self.inputs)).items()}
        for path in outputs:
            if reason := reasons.get(_identity(path)):
                raise _refusal(path, reason)
        return [path for path, kind in outputs.items() if self._needs_backup(path, kind)]

    def prepare(self, outputs: Mapping[Path, FileKind]) -> list[str]:
        """Check, and make the backups. Returns a note on each, for the designer."""
        return [back_up_with_note(path) for path in self.check(outputs)]

    def save_pack(self, pack: Pack, path: Path) -> list[str]:
        """Save, after backing up a pack that holds other work. Returns a note if it did."""
        at_stake = self.check({path: PACK}) and self._holds_other_work(path, pack)
        notes = [back_up_with_note(path)] if at_stake else []
        save_pack(pack, path)
        return notes

    def _needs_backup(self, path: Path, kind: FileKind) -> bool:
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
            raise FileError(f"{path}: this is a folder; give the name of a file")
        if kind is not PACK and has_pack_suffix(path):
            raise _refusal(path, "that is a pack's name")
        if not has_content(path):
            return False
        start = read_start(path, _SIGNATURE_BYTES)
        if kind.own and re.search(kind.own, start):
            return False
        if kind.edited and re.search(kind.edited, start):
            return True
        # Through a link, it is the name of the real file that says what it is.
        real = path.resolve()
        if is_pack_file(real):
            if kind is PACK:
                return True
            raise _refusal(path, "this file is a pack")
        if _identity(path) in map(_identity, self._linked_files()):
            raise _refusal(path, "a linked level needs this file")
        if _is_level_file(real):
            raise _refusal(path, "this file is part of a game's levels")
        if not self.force:
            raise FileError(f"{path}: it exists and is not {kind.name}; --force replaces it")
        return False

    def _linked_files(self) -> Iterable[Path]:
        """Tilesets and templates can be found only by reading the sources."""
        stamps = reread(self.pack, None, Job()).stamps if self.pack else {}
        return (path for files in stamps.values() for path in files)

    def _holds_other_work(self, path: Path, new: Pack) -> bool:
        try:
            old = load_pack(path)
        except FileError:
            return True
        return old not in (new, self.pack) and not _is_earlier_import(old, new)


class FilePatch(NamedTuple):
    path: Path
    old: bytes
    new: bytes


def patch_sources(patches: Sequence[FilePatch]) -> list[Path]:
    """Replace files that still hold what was patched: all, or none. Returns their backups."""
    for path, old, _ in patches:
        if read_bytes(path) != old:
            raise FileError(f"{path}: it has just changed, so nothing was written")
        if is_sample(path):
            raise FileError(
                f"{path}: it is one of Leapcount's samples; import a copy of its folder"
            )
        require_writable(path)
    backups = [back_up(it.path) for it in patches]
    for done, patch in enumerate(patches):
        try:
            write_atomically(patch.path, patch.new)
        except BaseException:
            for path, old, _ in patches[:done]:
                write_atomically(path, old)
            raise
    return backups


def _refusal(path: Path, reason: str) -> FileError:
    return FileError(f"{path}: {reason}; write to another place")


def back_up_with_note(path: Path) -> str:
    return f"the old {path.name} is kept as {back_up(path)}"


def _identity(path: Path) -> object:
    """Equal for all names of one file: symbolic links, hard links and other letter cases."""
    with suppress(OSError, ValueError):
        found = path.stat()
        if found.st_ino:  # Some network drives do not number their files.
            return found.st_dev, found.st_ino
    with suppress(ValueError):
        return os.path.normcase(os.path.realpath(path))
    return path


def has_content(path: Path) -> bool:
    """Nothing is lost by writing to a device, a pipe or an empty file."""
    try:
        found = path.stat()
    except (OSError, ValueError):
        return False
    return stat.S_ISREG(found.st_mode) and found.st_size > 0


def _is_level_file(path: Path) -> bool:
    if path.suffix.lower() in _MAP_SUFFIXES:
        return True
    try:
        text = read_text(path)
        rows = text.splitlines()
        # Neither a map whose tileset is missing nor a grid with its own legend would import.
        if not (_MAP_CONTENT.search(text) or (len(rows) > 1 and len(set(map(len, rows))) == 1)):
            import_files(path)
    except LeapcountError:
        return False
    return True


def _is_earlier_import(old: Pack, new: Pack) -> bool:
    """Whether `old` was imported from the same files in the same way, and never edited."""

    def links(pack: Pack) -> list[object]:
        return [it.source and (it.id, it.source.path, it.source.part) for it in pack.levels]

    return (
        replace(old, levels=()) == replace(new, levels=())
        and links(old) == links(new)
        and all(map(_is_as_imported, old.levels))
    )


def _is_as_imported(level: Level) -> bool:
    imported = last_import(level)
    return imported is not None and imported.level == replace(level, source=None)
