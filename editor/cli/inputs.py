"""Reads the files that commands are given.

The importer takes a while to load and most packs do not need it, so it is imported late.
"""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from editor.cli.options import AsSavedFlag, expand_wildcards
from editor.cli.output import warn
from editor.cli.progress import progress
from solver_core.errors import FileError
from solver_core.formats.pack import load_pack
from solver_core.formats.pack.pack_file import has_pack_suffix
from solver_core.formats.pack.reading import load_characters
from solver_core.model import Level, Pack
from solver_core.model.editing.packs import with_players

if TYPE_CHECKING:
    from solver_core.formats.importer import Imported
    from solver_core.formats.importer.linking import ReadFailure
    from solver_core.formats.importer.merging import Merge


@dataclass(frozen=True, slots=True, kw_only=True)
class ImportOptions:
    """How to read a game's files. A field here is an option of every command that takes them."""

    characters_from: Annotated[
        Path | None,
        typer.Option(
            "--characters", metavar="PACK", help="Take this pack's characters and skills."
        ),
    ] = None
    mapping: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Corrections to the guessed meanings.")
    ] = None
    world: Annotated[
        bool,
        typer.Option("--world", help="Join the rooms of an LDtk or Tiled world into one level."),
    ] = False

    def applied_to(self, pack: Pack) -> Pack:
        if self.characters_from:
            pack = with_players(pack, load_characters(self.characters_from))
        if self.mapping:
            from solver_core.formats.maps.mapping import load_mapping

            pack = replace(pack, mapping=load_mapping(self.mapping))
        return pack

    def read(self, files: Sequence[Path], legend: str | None = None) -> "Imported":
        from solver_core.formats.importer import import_files

        settings = self.applied_to(Pack())
        with progress("Importing") as job:
            imported = import_files(
                files,
                legend=legend,
                mapping=settings.mapping,
                characters=settings.characters,
                world=self.world,
                job=job,
            )
        return replace(imported, pack=replace(imported.pack, skills=settings.skills))

    def inputs(self, files: Sequence[Path], why: str) -> dict[Path, str]:
        """The files that a writer must spare, each with its reason."""
        mapping = {self.mapping: "this is the mapping"} if self.mapping else {}
        return dict.fromkeys(expand_wildcards(files), why) | mapping


@dataclass(frozen=True, slots=True, kw_only=True)
class LevelsInput(ImportOptions):
    """The arguments of a command that takes a pack, or a game's files in its place."""

    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE", help="A pack, or anything that `import` reads."),
    ]
    as_saved: AsSavedFlag = False


@dataclass(frozen=True, slots=True)
class LoadedPack:
    pack: Pack
    """With linked levels as their sources are now. In a clash the source wins."""
    saved: Pack
    clashes: dict[str, "Merge"] = field(default_factory=dict)
    """By level id, where the edits saved in the pack clash with changes to the source."""
    unreadable: list["ReadFailure"] = field(default_factory=list)
    """Sources that exist but cannot be read. Their levels are used as saved."""
    reread: Collection[str] = ()
    """The ids of the linked levels whose sources were read."""
    skipped: Sequence[str] = ()
    """Why each level file among a game's files was left out."""
    has_shown_notes: bool = False
    """It was imported just now, which prints every note."""

    def narrowed(self, level_ids: Collection[str]) -> "LoadedPack":
        """With only these levels, as if the others were not in the pack."""
        wanted = {self.pack.level(id_).id for id_ in level_ids}
        pack = replace(
            self.pack,
            levels=tuple(it for it in self.pack.levels if it.id in wanted),
            variants=tuple(it for it in self.pack.variants if it.id in wanted),
        )
        unreadable = [
            it._replace(level_ids=[id_ for id_ in it.level_ids if id_ in wanted])
            for it in self.unreadable
        ]
        return replace(self, pack=pack, unreadable=unreadable, skipped=())

    def level_to_edit(self, level_id: str) -> Level:
        """Refuses a clash: writing either version back would drop someone's changes."""
        if merge := self.clashes.get(level_id):
            raise FileError(
                f"level {level_id!r} clashes with its source: {merge.clash}. "
                "Settle that in the editor, or pass --as-saved"
            )
        return self.pack.level(level_id)


def load_levels(given: LevelsInput) -> LoadedPack:
    """Load a pack, or import any other level files and print their warnings."""
    files = expand_wildcards(given.files)
    if len(files) == 1 and _is_pack(files[0]):
        if given.world:
            cause = "a pack's levels are joined when they are imported"
            raise typer.BadParameter(f"it has no effect, as {cause}", param_hint="--world")
        pack = given.applied_to(load_pack(files[0]))
        if given.mapping and (given.as_saved or not any(it.source for it in pack.levels)):
            cause = (
                "--as-saved reads no maps" if given.as_saved else "the pack has no linked levels"
            )
            raise typer.BadParameter(f"it has no effect, as {cause}", param_hint="--mapping")
        return _made_current(pack, given.as_saved)
    if len(files) > 1 and (pack_file := next(filter(_is_pack, files), None)):
        raise FileError(f"{pack_file}: it is a pack, so it must be the only file")
    from solver_core.formats.text.reader import LegendError

    try:
        imported = given.read(files)
    except LegendError as error:
        raise FileError(f"{error} with `leapcount import --legend`") from None
    for warning in imported.warnings:
        warn(warning)
    return LoadedPack(imported.pack, imported.pack, skipped=imported.skipped, has_shown_notes=True)


def load_current_pack(path: Path, as_saved: bool) -> LoadedPack:
    """Load a pack and, unless `as_saved`, re-import its linked levels as the editor would."""
    return _made_current(load_saved_pack(path), as_saved)


def load_saved_pack(path: Path) -> Pack:
    """For a command that takes no game's files in its place."""
    try:
        return load_pack(path)
    except FileError:
        if os.access(path, os.R_OK) and not _is_pack(path):
            cause = "it is not a pack; `leapcount import` makes one from a game's files"
            raise FileError(f"{path}: {cause}") from None
        raise


def _is_pack(path: Path) -> bool:
    if has_pack_suffix(path) and os.path.isfile(path):  # noqa: PTH113 (`Path.is_file` can raise.)
        return True
    from solver_core.formats.importer import is_pack_file

    return is_pack_file(path)


def _made_current(saved: Pack, as_saved: bool) -> LoadedPack:
    if as_saved or not any(level.source for level in saved.levels):
        return LoadedPack(saved, saved)
    from solver_core.formats.importer.linking import reread

    with progress("Re-importing") as job:
        found = reread(saved, None, job)
    for failure in found.errors.values():
        warn(f"{failure.message}; using what the pack has saved")
    for note in found.unmatched:
        warn(note)
    clashes = {id_: merge for id_, merge in found.merges.items() if merge.clash}
    for id_, merge in clashes.items():
        warn(f"level {id_!r} clashes with its source: {merge.clash}; using the source's version")
    levels = (
        clashes[it.id].theirs if it.id in clashes else it for it in found.applied_to(saved).levels
    )
    unreadable = [failure for failure in found.errors.values() if not failure.missing]
    return LoadedPack(replace(saved, levels=tuple(levels)), saved, clashes, unreadable, found.read)
