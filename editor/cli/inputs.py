"""Reads the files that commands are given."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from editor.cli.options import expand_wildcards
from editor.cli.output import warn
from editor.cli.progress import progress
from solver_core.errors import FileError
from solver_core.formats.importer import import_files, is_pack_file
from solver_core.formats.importer.linking import ReadFailure, reread
from solver_core.formats.importer.merging import Merge
from solver_core.formats.pack import load_pack
from solver_core.formats.text.reader import LegendError
from solver_core.model import Level, Pack


@dataclass(frozen=True, slots=True)
class LoadedPack:
    pack: Pack
    """With linked levels as their sources are now. In a clash the source wins."""
    saved: Pack
    clashes: dict[str, Merge] = field(default_factory=dict)
    """By level id, where the edits saved in the pack clash with changes to the source."""
    unreadable: list[ReadFailure] = field(default_factory=list)
    """Sources that exist but cannot be read. Their levels are used as saved."""

    def level_to_edit(self, level_id: str) -> Level:
        """Refuses a clash: writing either version back would drop someone's changes."""
        if merge := self.clashes.get(level_id):
            raise FileError(
                f"level {level_id!r} clashes with its source: {merge.clash}. "
                "Settle that in the editor, or pass --as-saved"
            )
        return self.pack.level(level_id)


def load_levels(path: Path, as_saved: bool) -> LoadedPack:
    """Load a pack, or import any other level file and print its warnings."""
    path, *others = expand_wildcards([path])
    if others:
        raise FileError(f"{path}: the pattern also matches {others[0]}; give one file or a folder")
    if is_pack_file(path):
        return load_current_pack(path, as_saved)
    try:
        imported = import_files([path])
    except LegendError as error:
        raise FileError(f"{error} with `leapcount import --legend`") from None
    for warning in imported.warnings:
        warn(warning)
    return LoadedPack(imported.pack, imported.pack)


def load_current_pack(path: Path, as_saved: bool) -> LoadedPack:
    """Load a pack and, unless `as_saved`, re-import its linked levels as the editor would."""
    saved = load_pack(path)
    if as_saved or not any(level.source for level in saved.levels):
        return LoadedPack(saved, saved)
    with progress("Re-importing") as job:
        found = reread(saved, None, job)
    for failure in found.errors.values():
        warn(f"{failure.message}; using what the pack has saved")
    clashes = {id_: merge for id_, merge in found.merges.items() if merge.clash}
    for id_, merge in clashes.items():
        warn(f"level {id_!r} clashes with its source: {merge.clash}; using the source's version")
    levels = (
        clashes[it.id].theirs if it.id in clashes else it for it in found.applied_to(saved).levels
    )
    unreadable = [failure for failure in found.errors.values() if not failure.missing]
    return LoadedPack(replace(saved, levels=tuple(levels)), saved, clashes, unreadable)
