"""Imports that run as background jobs. Nothing here touches a Qt object."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from editor.state.tasks import reading
from solver_core.formats.importer.importer import Imported, ImportNote, import_as_job
from solver_core.formats.importer.linking import (
    RereadResult,
    Stamps,
    has_changed,
    linked_levels,
    reread,
)
from solver_core.formats.maps.legends import LegendChoice
from solver_core.model import Pack
from solver_core.runtime.job import Job


def read_files(
    paths: Sequence[Path], legend: LegendChoice | None, world: bool, into: Pack, task: Job
) -> Imported:
    settings = replace(into, levels=(), variants=())
    imported = reading(partial(import_as_job, paths, legend, settings, world=world), paths)(task)
    return replace(imported, pack=replace(imported.pack, skills=into.skills))


def read_linked(pack: Pack, known: Stamps, legend: LegendChoice | None, task: Job) -> RereadResult:
    due = {
        source: levels
        for source, levels in linked_levels(pack).items()
        if source not in known or has_changed(known[source])
    }
    narrowed = replace(pack, levels=tuple(it for some in due.values() for it in some), variants=())
    return reading(partial(reread, narrowed, legend), map(Path, due))(task)


def preview_linked(legend: LegendChoice | None, _world: bool, pack: Pack, task: Job) -> Imported:
    """The linked levels as they would be under the pack's mapping. Each stays joined or not."""
    found = read_linked(pack, {}, legend, task)
    shown = tuple(level for level in found.applied_to(pack).levels if level.source)
    general = [failure.message for failure in found.errors.values()] + found.unmatched
    notes = (*map(ImportNote, general), *found.notes)
    narrowed = replace(pack, levels=shown, variants=())
    return Imported(narrowed, notes, found.usage, (), objects=found.objects)
