"""Shows what Z3 checked and what it did not, as the results come in."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QPlainTextEdit,
    QTreeWidget,
    QTreeWidgetItem,
)

from editor.shell.workbench import Workbench
from editor.widgets import badge_of, plain_label, set_role
from editor.widgets.controls import ProgressBar, push_button
from editor.widgets.layouts import column
from solver_core.model import Level
from solver_core.runtime.processes import in_process
from solver_core.sat import verify
from solver_core.sat.checks import SCOPE, TITLES, Finding, Verification, tally

_JOB = "verify"
_FIRST_FIGURE = 2
_SIGNS = {
    Finding.AGREES: "✓",
    Finding.AGREES_IN_REMAINDER: "◐",
    Finding.AGREES_AT_SMALLER_BUDGET: "◐",
    Finding.DISAGREES: "✕",
    Finding.NOT_CHECKED: "–",
}


class VerifyDialog(QDialog):
    """Not modal: the designer edits on, and the rows of edited levels are then dimmed."""

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.window)
        self._workbench = workbench
        self._pack = workbench.document.pack
        self._expected = 0
        self.found: list[Verification] = []

        self.summary = plain_label(parent=self, role="heading", wrap=True)
        self.bar = ProgressBar(self)
        self.table = QTreeWidget(self)
        self.table.setRootIsDecorated(False)
        self.table.setUniformRowHeights(True)
        self.table.setHeaderLabels(["Level", "Character", *TITLES.values()])
        self.table.setAccessibleName("Results")
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for index, width in enumerate((120, 100, 135)):
            self.table.header().setSectionResizeMode(index, QHeaderView.ResizeMode.Interactive)
            self.table.setColumnWidth(index, width)
        self.details = QPlainTextEdit(self, readOnly=True, tabChangesFocus=True)
        self.details.setAccessibleName("What was checked")
        self.details.setFixedHeight(self.fontMetrics().lineSpacing() * 7)

        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close, self)
        self.level_button = push_button("Verify the open level", self, self.verify_level)
        self.pack_button = push_button("Verify the whole pack", self, self.verify_pack)
        self.stop_button = push_button("Stop", self, self._stop)
        for button in (self.level_button, self.pack_button, self.stop_button):
            buttons.addButton(button, QDialogButtonBox.ButtonRole.ActionRole)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self._stop)
        self.table.currentItemChanged.connect(self._show_details)
        workbench.document.changed.connect(self._show_all)
        workbench.document.loaded.connect(self.reject)
        workbench.theme.changed.connect(self._show_all)
        workbench.closing.connect(self.reject)

        scope = plain_label(SCOPE, self, role="muted", wrap=True)
        column(self.summary, self.bar, self.table, self.details, scope, buttons, on=self)
        self.setWindowTitle("Verify with Z3")
        self.resize(800, 400)

    def verify_level(self) -> None:
        self._start([self._workbench.document.level])

    def verify_pack(self) -> None:
        self._start(self._workbench.document.pack.all_levels)

    def _start(self, levels: Sequence[Level]) -> None:
        figures, self._pack = self._workbench.figures, self._workbench.document.pack
        shown = {level.id: known for level in levels if (known := figures.analysis(level.id))}
        ids = [level.id for level in levels]
        work = in_process(partial(verify, self._pack, ids, None, claimed=shown))
        self.found, self._expected = [], len(levels) * len(self._pack.characters)
        self.table.clear()
        self._workbench.jobs.start(
            _JOB,
            work,
            lambda _: self._show_summary(),
            title="Verifying with Z3",
            on_partial=self._add,
            on_error=self._fail,
            on_cancel=self._show_summary,
        )
        self._show_summary()
        self.table.setFocus()

    def _stop(self) -> None:
        self._workbench.jobs.cancel(_JOB)

    def _fail(self, error: Exception) -> None:
        self._show_summary()
        self._workbench.notices.report(error, "Verifying with Z3")

    def _add(self, verification: Verification) -> None:
        level = self._pack.level(verification.level_id)
        character = self._pack.character(verification.character_id)
        names = [" ".join(each.label.split()) for each in (level, character)]
        findings = [f"{_SIGNS[check.finding]} {check.summary}" for check in verification.checks]
        item = QTreeWidgetItem(self.table, names + findings)
        item.setIcon(1, badge_of(self._pack, character.id).icon())
        first_to_disagree = verification.disagrees and not any(v.disagrees for v in self.found)
        self.found.append(verification)
        self._colour(item, verification, stale=level.id in self._stale_ids())
        if len(self.found) == 1 or first_to_disagree:
            self.table.setCurrentItem(item)
        self._show_summary()

    def _stale_ids(self) -> set[str]:
        """The levels that are not as they were when the run began."""
        now = self._workbench.document.pack
        if now is self._pack:
            return set()
        same = now.all_levels if now.characters == self._pack.characters else ()
        by_id = {level.id: level for level in same}
        return {level.id for level in self._pack.all_levels if by_id.get(level.id) != level}

    def _show_all(self) -> None:
        if self.isVisible():
            stale = self._stale_ids()
            for index, verification in enumerate(self.found):
                if item := self.table.topLevelItem(index):
                    self._colour(item, verification, verification.level_id in stale)
            self._show_summary()
            self._show_details()

    def _colour(self, item: QTreeWidgetItem, verification: Verification, stale: bool) -> None:
        colours = self._workbench.theme.colours
        inks = {Finding.AGREES: colours.good, Finding.DISAGREES: colours.bad}
        figures = [inks.get(check.finding, colours.muted) for check in verification.checks]
        for index, ink in enumerate([colours.text] * _FIRST_FIGURE + figures):
            ink = colours.dimmed if stale else ink
            if item.data(index, Qt.ItemDataRole.ForegroundRole) != ink:
                item.setData(index, Qt.ItemDataRole.ForegroundRole, ink)

    def _show_summary(self) -> None:
        running, done = self._workbench.jobs.is_running(_JOB), len(self.found)
        parts = [tally(self.found)] if self.found else []
        if done < self._expected:
            state = "Verifying" if running else "Stopped"
            parts.insert(0, f"{state}: {done:,} of {self._expected:,} done.")
        stale = not self._stale_ids().isdisjoint(each.level_id for each in self.found)
        if stale:
            parts.append("Dimmed rows are out of date.")
        self.summary.setText(" ".join(parts))
        disagrees = any(each.disagrees for each in self.found)
        set_role(self.summary, "bad" if disagrees else "warning" if stale else "heading")
        running = running and done < self._expected
        self.bar.setVisible(running)
        self.bar.show_fraction(done / self._expected if done else None if running else 0)
        self.stop_button.setEnabled(running)

    def _show_details(self) -> None:
        index = self.table.currentIndex().row()
        if not 0 <= index < len(self.found):
            self.details.clear()
            return
        verification = self.found[index]
        lines = [f"{TITLES[check.figure]}: {check.text}" for check in verification.checks]
        if verification.level_id in self._stale_ids():
            lines.insert(0, "Out of date: the level or the characters have changed since.")
        self.details.setPlainText("\n".join(lines))
