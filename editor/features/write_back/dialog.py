"""Shows what a write-back would change, and does it when asked."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QTabWidget

from editor.features.write_back.views import DiffView, EditsView, abridged
from editor.shell.workbench import Workbench
from editor.state.query import Query
from editor.state.tasks import reading
from editor.widgets import plain_label, set_role
from editor.widgets.controls import ProgressBar
from editor.widgets.layouts import column, row
from solver_core.model import Pack
from solver_core.phrasing import listed, plural
from solver_core.runtime.job import Job
from solver_core.write_back.edits import is_edited
from solver_core.write_back.plan import WriteBackPlan, diff_lines, plan_write_back

_WRITE_JOB, NOTICE = "write back", "written back"
_MOST_LINES, _MOST_NAMES = 1_000, 3
_PROMISE = (
    "Each file is copied to a numbered .bak beside it, and then changed only where it must be."
)


class _PlanWithDiff(NamedTuple):
    plan: WriteBackPlan
    diff: list[str]


class WriteBackDialog(QDialog):
    """Not modal: a row shows its place on the canvas, and the list follows further edits."""

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.window)
        self._workbench, self._document = workbench, workbench.document
        self.query = Query[_PlanWithDiff](
            workbench.jobs, "Preparing the write-back", immediate=True
        )
        self._failure = ""

        self.summary = plain_label(parent=self, role="heading", wrap=True)
        self.bar = ProgressBar(self)
        self.edits, self.diff = EditsView(workbench, self), DiffView(workbench.theme, self)
        self.tabs = QTabWidget(self)
        self.tabs.addTab(self.edits, "Edits")
        self.tabs.addTab(self.diff, "Changes to the files")
        self.only_open = QCheckBox("Only the open level", self)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        self.write_button = buttons.addButton("Write back", QDialogButtonBox.ButtonRole.AcceptRole)
        promise = plain_label(_PROMISE, self, role="muted", wrap=True)
        column(
            self.summary, self.bar, (self.tabs, 1), promise, row(self.only_open, buttons), on=self
        )

        buttons.accepted.connect(self._write)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self.query.clear)
        self.query.changed.connect(self._show)
        for signal in (self.only_open.toggled, self._document.changed, self._document.level_opened):
            signal.connect(self._follow)
        self._document.loaded.connect(self.reject)
        workbench.closing.connect(self.reject)
        self.setWindowTitle("Write back to the game")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(680, 420)

    def review(self) -> None:
        self._failure = ""
        self.query.clear()
        self.show()
        self.activateWindow()
        self._follow()

    def _follow(self) -> None:
        if self.isVisible() and not self._workbench.jobs.is_running(_WRITE_JOB):
            pack, level = self._document.pack, self._document.level
            ids = [level.id] if self.only_open.isChecked() else None
            self.query.ask((pack, ids), partial(_preview, pack, ids))

    def _show(self) -> None:
        query = self.query
        preview = None if query.stale else query.value
        self.bar.setVisible(query.stale)
        self.bar.show_fraction(None if query.stale else 0)
        self.tabs.setEnabled(not query.stale)
        self.write_button.setEnabled(bool(preview and preview.plan.files))
        if not query.stale:
            self.edits.show_levels(preview.plan.levels if preview else ())
            self.diff.show_lines(preview.diff if preview else ())
        text = _summary(preview.plan) if preview else query.error_text
        text = "Working out the changes…" if query.stale else f"{self._failure} {text}".strip()
        self.summary.setText(text)
        is_partial = preview and any(it.unwritten for it in preview.plan.levels)
        is_bad = not query.stale and (query.error or self._failure)
        set_role(self.summary, "bad" if is_bad else "warning" if is_partial else "heading")

    def _write(self) -> None:
        if self.query.value and not self.query.stale:
            plan, self._failure = self.query.value.plan, ""
            self.write_button.setEnabled(False)
            self._workbench.jobs.start(
                _WRITE_JOB,
                lambda _: plan.write(),
                partial(self._finish, plan),
                on_error=self._fail,
                needs_kernels=False,
            )

    def _fail(self, error: Exception) -> None:
        """The changes are worked out again, as a file may be different now."""
        if self.isVisible():
            self.review()
            self._failure = f"{error}."
        else:
            self._workbench.notices.report(error, "Cannot write back")

    def _finish(self, plan: WriteBackPlan, backups: Sequence[Path]) -> None:
        self.accept()
        # Undo cannot take back what a file holds, so it must not take back the record of that.
        self._document.rewrite_history(plan.relinked)
        self._document.apply("Write back", plan.applied_to)
        kept = f"The old {'files are' if backups[1:] else 'file is'} kept as {_names(backups)}."
        text = f"Wrote {_names([it.path for it in plan.files])}. {kept} {_left(plan)}".strip()
        self._workbench.notices.post(NOTICE, text, "warning" if _left(plan) else "info")


def _preview(pack: Pack, level_ids: Sequence[str] | None, job: Job) -> _PlanWithDiff:
    paths = {Path(it.source.path) for it in pack.levels if it.source and is_edited(it)}
    plan = reading(partial(plan_write_back, pack, level_ids), paths)(job)
    lines = (line for it in plan.files for line in (str(it.path), *abridged(diff_lines(it)), ""))
    shown = list(islice(lines, _MOST_LINES))
    more = "… leapcount write-back --dry-run shows the rest."
    return _PlanWithDiff(plan, shown + [more] * (next(lines, None) is not None))


def _summary(plan: WriteBackPlan) -> str:
    if not plan.levels:
        return "The game has every edit already."
    count = plural(sum(len(it.written) for it in plan.levels), "edit")
    files = (
        f"{count} will be written to {_names([it.path for it in plan.files])}."
        if plan.files
        else ""
    )
    return f"{files or 'There is nothing to write.'} {_left(plan)}".strip()


def _left(plan: WriteBackPlan) -> str:
    count = sum(len(it.unwritten) for it in plan.levels)
    stay = "stays" if count == 1 else "stay"
    return f"{plural(count, 'edit')} cannot be written, and {stay} marked here." if count else ""


def _names(paths: Sequence[Path]) -> str:
    more = [f"{len(paths) - _MOST_NAMES:,} more"] if paths[_MOST_NAMES:] else []
    return listed([it.name for it in paths[:_MOST_NAMES]] + more)
