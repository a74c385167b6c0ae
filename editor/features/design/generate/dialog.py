"""Starts, shows, stops and accepts a run of the generator. Editing goes on beside it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QPushButton

from editor.features.design.generate.form import GenerateForm
from editor.features.design.generate.plot import ProgressPlot
from editor.features.design.generate.request import GenerateRequest, Placement
from editor.features.design.generate.results import GeneratedLevels
from editor.features.design.generate.review import LevelReview
from editor.features.playtest import play_draft
from editor.shell.workbench import Workbench
from editor.widgets import Badge, badge_of, plain_label, set_role
from editor.widgets.controls import ProgressBar, RefusedNumbers
from editor.widgets.layouts import column, row
from editor.widgets.text import Role
from editor.widgets.turns import bring_up
from solver_core.design.generate.outcome import MOST_SHARED, Generation
from solver_core.errors import LeapcountError
from solver_core.phrasing import listed, plural
from solver_core.runtime.job import Job
from solver_core.runtime.processes import in_process

_JOB = "generate"
_OUT_OF_DATE = "The characters have changed, so the generator's figures are out of date."


class GenerateDialog(QDialog):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.window)
        self.setWindowTitle("Generate levels")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workbench, self._document = workbench, workbench.document
        self.request: GenerateRequest | None = None
        self.results = GeneratedLevels(self)
        self._badges: list[Badge] = []
        self._ending = ""
        self.is_closed = False

        self.form = GenerateForm(workbench, self)
        self.review = LevelReview(self.results, workbench, self)
        self.status = plain_label(parent=self, wrap=True)
        self.bar = ProgressBar(self, height=6)
        self.start_button = QPushButton(self)
        self.accept_button = QPushButton(self, autoDefault=False)
        self.hide_button = QPushButton("&Hide", self, autoDefault=False)
        self.hide_button.setToolTip("Go on editing. The run and its levels are kept")
        self.close_button = QPushButton(self, autoDefault=False)
        self.start_button.setDefault(True)
        self._refused = RefusedNumbers(self.form, lambda why: self._say(why, "bad"))

        self.start_button.clicked.connect(self._start_or_stop)
        self.accept_button.clicked.connect(self._accept_levels)
        self.hide_button.clicked.connect(self._hide_for_now)
        self.close_button.clicked.connect(self.close)
        self.review.play_button.clicked.connect(self._play)
        self.review.reroll_button.clicked.connect(self._reroll)
        self.review.enlarge_button.toggled.connect(self._refresh)
        self.results.dataChanged.connect(self._refresh)
        self._document.loaded.connect(self.reject)
        workbench.view.skill_changed.connect(self._refresh)
        workbench.closing.connect(self.reject)
        self.finished.connect(self._clean_up)

    @cached_property
    def plot(self) -> ProgressPlot:
        """Made in a later turn of the event loop, as it takes as long as all the rest."""
        return ProgressPlot(self._workbench.theme, self)

    @property
    def best(self) -> Generation | None:
        return self.results.best

    @property
    def is_running(self) -> bool:
        return self._workbench.jobs.is_running(_JOB)

    def offer(self, placement: Placement | None = None) -> None:
        """Come to the front, set up for `placement` unless there is a run to show."""
        if placement and not (self.is_running or self.best):
            self.form.placements.setCurrentText(placement.value)
        self._workbench.notices.dismiss(_JOB)
        bring_up(self, lambda: self.plot, self._lay_out, self._refresh)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_escape = event.key() == Qt.Key.Key_Escape
        if is_escape and self.review.is_enlarged:
            self.review.enlarge_button.setChecked(False)
        elif is_escape and self.is_running:
            self._stop()  # And keep what there is.
        elif is_escape and self.best:
            self._hide_for_now()  # One Escape too many after a playtest must not lose the levels.
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        if self.layout():  # It was asked for twice before it showed.
            return
        self.form.setFixedWidth(self.form.sizeHint().width())
        body = row(self.form, (column(self.plot, (self.review, 1), self.bar), 1), spacing=12)
        buttons = self.start_button, self.accept_button, self.hide_button, self.close_button
        column((body, 1), row((self.status, 1), *buttons), on=self)
        self.resize(1100, 690)
        self.form.changed.connect(self._refresh)  # Any sooner, it would make the plot.

    def _start_or_stop(self) -> None:
        if self.is_running:
            self._stop()
            return
        if not self._refused.may_go_on():
            return
        try:
            request = self.form.request()
        except LeapcountError as error:
            self._say(f"Cannot start: {error}.", "bad")
            return
        settings, pack = request.settings, self._document.pack
        self.request, self.results.first_number = request, request.index_in(pack) + 1
        self._badges = [badge_of(pack, id_) for id_ in settings.ids]
        targets = [settings.target_for(index).mean for index in range(len(settings.targets))]
        self.plot.show_targets(targets, settings.tolerance, self.results.first_number)
        self.review.enlarge_button.setChecked(False)
        self.results.show(None)

        def work(job: Job) -> Generation:
            from solver_core.design.generate.search import generate_levels

            return in_process(partial(generate_levels, settings))(job)

        self._run(work, self._show_best)

    def _reroll(self) -> None:
        best, row = self.best, self.review.row
        assert best is not None

        def work(job: Job) -> Generation:
            from solver_core.design.generate.search import reroll

            return in_process(partial(reroll, best, [row]))(job)

        self.results.keep(row, True)
        self._run(work, None)  # Stopping it then leaves the level as it was.

    def _run(
        self, work: Callable[[Job], Generation], on_partial: Callable[[Generation], None] | None
    ) -> None:
        self._ending = ""
        self.bar.show_fraction(0)
        self._workbench.jobs.start(
            _JOB,
            work,
            self._finish,
            title="Generating",
            on_partial=on_partial,
            on_progress=lambda fraction, _: self.bar.show_fraction(fraction or 0),
            on_error=self._fail,
            on_cancel=partial(self._end, "Stopped"),
        )
        self._refresh()

    def _play(self) -> None:
        assert self.request is not None
        workbench, ids = self._workbench, self.request.settings.ids
        present = [each.id for each in self._document.pack.characters if each.id in ids]
        if present and workbench.view.character.id not in present:
            workbench.view.choose_character(present[0])
        level = replace(self.results.levels[self.review.row].level, characters=ids)
        self.hide()
        workbench.window.activateWindow()
        play_draft(workbench, level, self._come_back)

    def _come_back(self) -> None:
        if not self.is_closed:
            self.offer()

    def _stop(self) -> None:
        self._workbench.jobs.cancel(_JOB)

    def _hide_for_now(self) -> None:
        self.hide()
        self._remind()

    def _remind(self) -> None:
        if not (self.isVisible() or self.is_closed):
            text = "Levels are being generated." if self.is_running else self.status.text()
            self._workbench.notices.post(_JOB, text, "info", {"Show": self.offer})

    def _clean_up(self) -> None:
        self.is_closed = True
        self._stop()
        self.review.closeup.show_level(None)
        self._workbench.notices.dismiss(_JOB)

    def _show_best(self, best: Generation) -> None:
        self.plot.show_best(best, self._badges)
        self.results.show(best)

    def _finish(self, best: Generation) -> None:
        self._show_best(best)
        self.bar.show_fraction(1)
        self._end("Done")

    def _end(self, ending: str) -> None:
        self._ending = ending
        self._refresh()
        self._remind()

    def _fail(self, error: Exception) -> None:
        self._end("Stopped")
        if isinstance(error, LeapcountError):
            self._say(f"The search stopped: {error}", "bad")
            self._remind()
        else:
            self._workbench.notices.report(error, "Generating")

    def _accept_levels(self) -> None:
        if not ((request := self.request) and self.best):
            return
        best = self.best.only(self.results.kept_rows)
        self._stop()
        levels = [each.level for each in best.levels]
        try:
            pack = request.applied(self._document.pack, levels)
        except LeapcountError as error:
            self._say(f"Cannot accept: {error}.", "bad")
            return
        first = pack.levels[request.index_in(self._document.pack)]
        text = f"Generate {plural(len(levels), 'level')}"
        if self._document.apply(text, pack, open_level=first.id):
            self._workbench.say(best.summary if request.suits(pack) else _OUT_OF_DATE)
            self.accept()

    def _refresh(self) -> None:
        request, best, running, pack = self.request, self.best, self.is_running, self._document.pack
        if running and self.form.isAncestorOf(self.focusWidget() or self):
            self.start_button.setFocus()
        self.form.setEnabled(not running)
        self.start_button.setText("&Stop" if running else "&Start again" if best else "&Start")
        self.hide_button.setVisible(running or best is not None)
        self.review.set_running(running)
        for widget in (self.form, self.plot):
            widget.setVisible(not self.review.is_enlarged)
        kept = len(self.results.kept_rows)
        self.accept_button.setEnabled(kept > 0)
        self.accept_button.setText(
            f"&Accept: {request.verb(pack, kept).lower()}" if request and kept else "&Accept"
        )
        self.close_button.setText("Discard" if best else "Close")
        if request and best:
            self._describe(request, best)
        elif running:
            self._say("Measuring the first candidates…", "muted")
        else:
            self._preview_targets()

    def _describe(self, request: GenerateRequest, best: Generation) -> None:
        if not request.suits(self._document.pack):
            self._say(_OUT_OF_DATE, "warning")
            return
        missed = [each.aim for each in self.results.aims if not each.is_met]
        text = f"{self._ending or 'Searching'} after {plural(best.evaluations, 'candidate')}."
        if self._ending and self.results.aims:
            text += f" Missed: {listed(missed)}." if missed else " Every aim is met."
        if self._ending and best.look_alikes:
            text += f" {len(best.look_alikes)} share over {MOST_SHARED:.0%} with another level."
        self._say(text, "warning" if self._ending and missed else "")

    def _preview_targets(self) -> None:
        before = self.form.levels_before
        self.plot.show_targets(self.form.targets(), self.form.tolerance.share, before + 1)
        skill = self._workbench.view.skill.name
        self._say(
            f"Targets are for the {skill} skill. The pack is left alone until you accept.", "muted"
        )

    def _say(self, text: str, role: Role) -> None:
        self.status.setText(text)
        set_role(self.status, role)
