"""Re-imports linked levels when their sources change, and asks before any edit is lost."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from editor.features.import_export.importing.reading import read_linked
from editor.features.import_export.importing.watcher import Watcher
from editor.shell.workbench import Workbench
from solver_core.formats.importer.linking import (
    ReadFailure,
    RereadResult,
    has_changed,
    relinked,
    unlinked,
)
from solver_core.formats.maps.legends import LegendChoice
from solver_core.formats.maps.mapping import MappingData
from solver_core.formats.maps.sources import Stamp
from solver_core.model import Level, Pack
from solver_core.phrasing import plural
from solver_core.runtime.job import Job

JOB = "linked levels"
CLASH_NOTICE, ERROR_NOTICE, WAITING_NOTICE = "link clash", "link error", "link waiting"
_ERROR_DELAY_MS = 1_000
"""An error is held back this long, as the file may be in the middle of being saved."""


@dataclass(frozen=True, slots=True)
class _SyncRequest:
    """A re-import that the designer asked for."""

    mapping: MappingData | None = None
    legend: LegendChoice | None = None
    keep_edits: Mapping[str, bool] = field(default_factory=dict)
    """The answer to each level's clash."""


class SourceSync(QObject):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._workbench, self._document = workbench, workbench.document
        self._sources: set[str] = set()
        self._stamps: dict[str, Mapping[Path, Stamp]] = {}
        self._errors: dict[str, ReadFailure] = {}
        self._clashes: dict[str, str] = {}
        self._request: _SyncRequest | None = None
        self._waiting: set[str] = set()
        """Sources whose re-import is held back, as it would wipe the steps that can be redone."""
        self._own_steps: set[str] = set()
        self._watcher = Watcher(workbench.jobs)
        self._watcher.changed.connect(self._read_when_idle)
        self._error_timer = workbench.jobs.timer(_ERROR_DELAY_MS, self._show_errors)
        self._document.loaded.connect(self._reset)
        self._document.changed.connect(self._update_sources)
        self._document.changed.connect(self._resume_if_safe)
        workbench.closing.connect(self._reset)
        self._update_sources()

    def read_again(self) -> None:
        self._ask(_SyncRequest())

    def change_meanings(
        self, mapping: MappingData, legend: LegendChoice | None, keeping: str = ""
    ) -> None:
        """The edits of the level `keeping` win over the new meanings, with no question."""
        self._ask(_SyncRequest(mapping, legend, {keeping: True}))

    def unlink(self, level_ids: Sequence[str]) -> None:
        self._make_step("Unlink", lambda pack: unlinked(pack, level_ids))

    def _ask(self, request: _SyncRequest) -> None:
        self._request = request
        self._read()

    def _reset(self) -> None:
        self._workbench.jobs.cancel(JOB)
        self._watcher.stop()
        self._request = None
        for known in (self._sources, self._stamps, self._errors, self._clashes, self._waiting):
            known.clear()
        self._show_clashes()
        self._show_errors()

    def _update_sources(self) -> None:
        """A removed link keeps its stamps, so that undo and redo do not cause a re-import."""
        levels = [level for level in self._document.pack.levels if level.source]
        sources = {level.source.path for level in levels if level.source}
        if gone := self._clashes.keys() - {level.id for level in levels}:
            self._clashes = {id_: why for id_, why in self._clashes.items() if id_ not in gone}
            self._show_clashes()
        if sources != self._sources:
            self._sources = sources
            self._watcher.schedule_check()
            self._show_errors()

    def _read_when_idle(self) -> None:
        if self._workbench.jobs.is_running(JOB):
            self._watcher.schedule_check()
        else:
            self._read()

    def _read(self) -> None:
        request, before = self._request, self._document.pack
        if not self._sources:
            self._request = None
            self._watcher.stop()
            return
        pack = before
        if request and request.mapping is not None:
            pack = replace(pack, mapping=request.mapping)
        known, legend = ({}, request.legend) if request else (dict(self._stamps), None)

        def work(task: Job) -> RereadResult | None:
            found = read_linked(pack, known, legend, task)
            return None if any(map(has_changed, found.stamps.values())) else found

        self._workbench.jobs.start(
            JOB,
            work,
            partial(self._take, before, request),
            title="Re-importing" if request else "",
            on_cancel=self._drop_request,
            on_error=self._fail,
            needs_kernels=False,
        )

    def _drop_request(self) -> None:
        self._request = None

    def _fail(self, error: Exception) -> None:
        self._request = None
        self._workbench.notices.report(error, "Cannot re-import")

    def _take(self, before: Pack, request: _SyncRequest | None, found: RereadResult | None) -> None:
        if found is None or self._is_outdated(before, found):
            self._watcher.schedule_check()
            return
        self._request = None
        self._stamps |= found.stamps
        self._watcher.watch(file for it in self._sources for file in self._stamps.get(it, ()))
        if found.stamps:
            if found.merges and not request and self._can_redo_edits():
                self._wait(found)
            else:
                self._apply(found, request)
            self._errors = {s: why for s, why in self._errors.items() if s not in found.stamps}
            self._errors |= found.errors
            if found.errors and not request:
                self._error_timer.start()
            else:
                self._show_errors()

    def _make_step(self, text: str, change: Callable[[Pack], Pack]) -> bool:
        self._own_steps.add(text)
        return self._document.apply(text, change)

    def _can_redo_edits(self) -> bool:
        """An undone re-import or unlinking holds no work, so it is not worth waiting for."""
        return not self._own_steps.issuperset(self._document.redo_texts)

    def _wait(self, found: RereadResult) -> None:
        self._waiting.update(found.stamps)
        levels = [self._document.pack.level(id_) for id_ in found.merges]
        text = (
            f"The source of {_describe(levels)} has changed. "
            "The re-import waits, so that you can still redo."
        )
        self._workbench.notices.post(
            WAITING_NOTICE, text, "warning", {"Re-import now": self.read_again}
        )

    def _resume_if_safe(self) -> None:
        if self._waiting and not self._can_redo_edits():
            for source in self._waiting:
                self._stamps.pop(source, None)
            self._stop_waiting()
            self._watcher.schedule_check()

    def _stop_waiting(self) -> None:
        self._waiting.clear()
        self._workbench.notices.dismiss(WAITING_NOTICE)

    def _is_outdated(self, before: Pack, found: RereadResult) -> bool:
        """Whether the designer has changed what was being merged, or is in mid-stroke."""
        pack = self._document.pack
        now = {level.id: level for level in pack.levels}
        return bool(found.merges) and (
            bool(QGuiApplication.mouseButtons())
            or (pack.mapping, pack.characters) != (before.mapping, before.characters)
            or any(now.get(it.id) != it for it in before.levels if it.id in found.merges)
        )

    def _apply(self, found: RereadResult, request: _SyncRequest | None) -> None:
        if request:
            self._stop_waiting()
        answers = request.keep_edits if request else {}
        self._clashes = {id_: why for id_, why in self._clashes.items() if id_ not in found.read}
        taken: dict[str, Level] = {}
        for id_, merge in found.merges.items():
            if merge.clash and id_ not in answers:
                self._clashes[id_] = merge.clash
            else:
                taken[id_] = merge.ours if answers.get(id_, True) else merge.theirs
        self._show_clashes()

        mapping = request.mapping if request else None
        what = _describe(list(taken.values()))

        def change(pack: Pack) -> Pack:
            levels = tuple(taken.get(level.id, level) for level in pack.levels)
            return replace(
                pack, levels=levels, mapping=pack.mapping if mapping is None else mapping
            )

        text = f"Re-import {what}" if mapping is None else "Change import meanings"
        if self._make_step(text, change) and taken:
            self._workbench.say(f"Re-imported {what}")
        elif request and not (taken or self._clashes or found.errors):
            self._workbench.say("The linked levels are up to date")

    def _show_clashes(self) -> None:
        ids = list(self._clashes)
        if not ids:
            self._workbench.notices.dismiss(CLASH_NOTICE)
            return
        levels = [self._document.pack.level(id_) for id_ in ids]
        first = "" if len(ids) == 1 else f"in “{levels[0].label}”, "
        text = (
            f"The source of {_describe(levels)} has changed, but is not re-imported yet: "
            f"{first}{self._clashes[ids[0]]}. Starts and goals added here are kept either way."
        )
        buttons = {
            "Keep my edits": lambda: self._ask(_SyncRequest(keep_edits=dict.fromkeys(ids, True))),
            "Drop my edits": lambda: self._ask(_SyncRequest(keep_edits=dict.fromkeys(ids, False))),
            "Unlink": lambda: self.unlink(ids),
        }
        self._workbench.notices.post(CLASH_NOTICE, text, "warning", buttons)

    def _show_errors(self) -> None:
        self._error_timer.stop()
        failed = [source for source in self._errors if source in self._sources]
        if not failed:
            self._workbench.notices.dismiss(ERROR_NOTICE)
            return
        source, failure = failed[0], self._errors[failed[0]]
        more = f" {plural(len(failed) - 1, 'other source')} failed too." if failed[1:] else ""
        text = f"Cannot re-import {failure.message}. What was last imported stays.{more}"
        buttons = {
            "Locate…": lambda: self._locate(source),
            "Unlink": lambda: self.unlink(failure.level_ids),
        }
        self._workbench.notices.post(ERROR_NOTICE, text, "warning", buttons)

    def _locate(self, source: str) -> None:
        title, folder = f"Locate {Path(source).name}", str(self._workbench.files.folder)
        if name := QFileDialog.getOpenFileName(self._workbench.window, title, folder)[0]:
            self._make_step("Locate source", lambda pack: relinked(pack, source, Path(name)))
        self._show_errors()


def _describe(levels: Sequence[Level]) -> str:
    return f"“{levels[0].label}”" if len(levels) == 1 else plural(len(levels), "level")
