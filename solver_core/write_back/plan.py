"""What a write-back would do, checked and ready to be shown, and then doing it."""

import difflib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from solver_core.errors import FileError
from solver_core.formats.disk import read_bytes
from solver_core.formats.importer.linking import has_changed
from solver_core.formats.importer.merging import SETTINGS, merge
from solver_core.formats.maps.sources import SourceFiles, Stamp, absolute
from solver_core.formats.overwrite import FilePatch, patch_sources
from solver_core.formats.patching import patched, text_of
from solver_core.model import Level, Pack
from solver_core.phrasing import listed
from solver_core.runtime.job import Job
from solver_core.write_back.edits import (
    ListedEdit,
    changed_settings,
    game_version,
    is_edited,
)
from solver_core.write_back.map_writer import MapWriter, Written
from solver_core.write_back.trial import Trial


class LevelPlan(NamedTuple):
    before: Level
    after: Level
    """Linked to what is written. It keeps the edits that the game cannot be given."""
    written: list[ListedEdit]
    unwritten: list[ListedEdit]
    notes: list[str]


@dataclass(frozen=True, slots=True)
class WriteBackPlan:
    levels: Sequence[LevelPlan]
    """Those that have edits."""
    files: Sequence[FilePatch]
    stamps: Mapping[Path, Stamp]
    """Of every file that the plan rests on."""

    def write(self) -> list[Path]:
        """Replace the files, or none of them. Returns the backup of each."""
        if changed := [path for path, it in self.stamps.items() if has_changed({path: it})]:
            raise FileError(f"{changed[0]}: it has just changed, so nothing was written")
        return patch_sources(self.files)

    def relinked(self, pack: Pack) -> Pack:
        """Any state of the pack, with its record of what the sources give brought up to date.

        It leaves out a level that also has to follow a change of its source.
        """
        levels = pack.levels
        for before, after, *_ in self.levels:
            if replace(before, source=after.source) == after:
                stale = before.id, before.source
                levels = tuple(
                    replace(it, source=after.source) if (it.id, it.source) == stale else it
                    for it in levels
                )
        return replace(pack, levels=levels)

    def applied_to(self, pack: Pack) -> Pack:
        """The pack once the files are written. A level that was edited since stays as it is."""
        after = {it.before.id: it for it in self.levels}
        levels = (
            after[it.id].after if it.id in after and after[it.id].before == it else it
            for it in pack.levels
        )
        return replace(pack, levels=tuple(levels))


def plan_write_back(pack: Pack, level_ids: Collection[str] | None, job: Job) -> WriteBackPlan:
    """For these linked levels, or all. Changes of their sources are merged in first.

    Raises a `FileError` if a source cannot be read, or clashes with the edits.
    """
    levels = [
        it for it in pack.levels if (level_ids is None or it.id in level_ids) and _has_news(it)
    ]
    files, stamps = SourceFiles(), dict[Path, Stamp]()
    drafts: list[tuple[Level, Level, Written]] = []
    owners: dict[tuple[Path, str], Level] = {}
    for done, level in enumerate(levels):
        job.report(done / (len(levels) + 1), f"Writing {level.label}")
        base = Trial.of(level, pack, files, job)
        for it in base.own_maps:
            if (other := owners.setdefault((absolute(it.path), it.part), level)) is not level:
                raise FileError(
                    f"{it.path}: the edited levels {other.id!r} and {level.id!r} both come from "
                    "it; write them back one at a time"
                )
        merged = _merged(level, base.level)
        drafts.append((level, merged, written := MapWriter(base).write(merged, job)))
        files = written.trial.files
        stamps = files.stamps | stamps
    job.report(len(levels) / (len(levels) + 1), "Checking")
    patches = list(_patches(files))
    on_disk = SourceFiles()
    for patch in patches:
        on_disk.parse(patch.path, patch.new)
    return WriteBackPlan([_checked(*it, on_disk, job) for it in drafts], patches, stamps)


def diff_lines(patch: FilePatch) -> Iterator[str]:
    """The change to a file, as a unified diff with no heading."""
    old, new = (text_of(it)[0].splitlines() for it in (patch.old, patch.new))
    lines = difflib.unified_diff(old, new, n=1, lineterm="")
    return (line for number, line in enumerate(lines) if number > 1)


def _has_news(level: Level) -> bool:
    """With no record of the last import, only reading the source can tell."""
    game = game_version(level)
    return bool(is_edited(level) or changed_settings(game, level) if game else level.source)


def _merged(level: Level, fresh: Level) -> Level:
    merged = merge(level, fresh)
    if merged and merged.clash:
        raise FileError(
            f"level {level.id!r} clashes with its source: {merged.clash}. "
            "Choose in the editor which edits to keep, and then write back"
        )
    return merged.ours if merged else level


def _patches(files: SourceFiles) -> Iterator[FilePatch]:
    for path, content in files.replaced.items():
        old = read_bytes(path)
        if (new := patched(old, content)) != old:
            yield FilePatch(path, old, new)


def _checked(
    before: Level, merged: Level, written: Written, files: SourceFiles, job: Job
) -> LevelPlan:
    """Imports the very bytes that are to be written."""
    trial = written.trial
    if Trial.of(before, trial.pack, files, job, trial.frames).level != trial.level:
        raise FileError(
            f"{trial.source_map.place(whole_path=True)}: the patched file would not import as "
            "it should, so nothing was written"
        )
    # An infinite map may have grown or shrunk, and the level then follows it.
    after = replace(merged, source=trial.level.source)
    moved = merge(after, Trial.of(before, trial.pack, files, job).level)
    after = moved.ours if moved and not moved.clash else after
    own = [SETTINGS[it] for it in changed_settings(trial.level, merged)]
    notes = (
        [f"the map has no place for the level's {listed(own)}, which the pack keeps"] if own else []
    )
    return LevelPlan(before, after, written.done, written.left, trial.notes + notes)
