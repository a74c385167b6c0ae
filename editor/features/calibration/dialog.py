"""Reads attempts, shows the fit, and offers its skill and its deaths to the rest of the window."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QTreeView,
)

from editor.canvas.overlays.deaths import with_deaths
from editor.canvas.overlays.scene import LegendEntry, OverlayScene
from editor.canvas.overlays.subject import Subject
from editor.features import insight, playtest
from editor.features.calibration.plot import RatePlot
from editor.features.calibration.table import RateTable
from editor.shell.workbench import Workbench
from editor.state.query import Query
from editor.widgets import badge_of, plain_label, set_role, tooltip
from editor.widgets.controls import WholeNumberBox, push_button
from editor.widgets.layouts import STRETCH, column, row
from editor.widgets.text import Role
from solver_core.calibration.result import SKILL_NAME, Calibration, with_skill
from solver_core.formats.attempts import read_attempts
from solver_core.model import Pack
from solver_core.runtime.job import Job

_FILES = "Recorded attempts (*.csv *.tsv *.txt);;All files (*)"
_PROMPT = (
    "Open a CSV file with a row for each attempt, and the columns level, character and won. Add x "
    "and y to see where players died.\nAn attempt is one life: from the start or a checkpoint, to "
    "a loss or the goal."
)
_TILE_TIP = "If the file's x and y are in pixels, the side of a tile. Leave 1 if they are in tiles."


class _Fitted(NamedTuple):
    pack: Pack
    calibration: Calibration


class CalibrationDialog(QDialog):
    """Not modal. An edit marks the fit as old, and does not refit: the attempts came first."""

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.window)
        self.setWindowTitle("Calibrate to your players")
        self._workbench, self._document = workbench, workbench.document
        self._overlays = workbench.require(insight.install)
        self._log = workbench.require(playtest.install)
        self._path: Path | None = None
        self.query = Query[_Fitted](workbench.jobs, "Calibrating", delay_ms=0)
        self.open_button = push_button("&Open attempts…", self, self._choose_file)
        self.playtests_button = push_button("Use my &playtests", self, self._use_playtests)
        self.refit_button = push_button("&Fit again", self, self._fit, "retry")
        self.tile = WholeNumberBox("Tile size", 1, 4096, self)
        self.tile.setToolTip(tooltip(_TILE_TIP))
        self.headline = plain_label(parent=self, wrap=True)
        self.notes = QPlainTextEdit(self, readOnly=True, tabChangesFocus=True)
        self.notes.setAccessibleName("Findings")
        self.plot, self.rows = RatePlot(workbench.theme, self), RateTable(self)
        self.table = QTreeView(self, rootIsDecorated=False, uniformRowHeights=True)
        self.table.setAccessibleName("Clear rates")
        self.table.setModel(self.rows)
        self.skill_name = QLineEdit(SKILL_NAME, self)
        self.skill_name.setAccessibleName("Name of the skill")
        self.add_button = push_button("&Add as a skill", self, self._add_skill, "add")
        self.deaths_button = push_button("Show &deaths", self, self._show_chosen, "overlay")
        self.deaths_button.setToolTip("Over the Danger overlay of the chosen row's level")
        self._lay_out()

        self.query.changed.connect(self._show_fit)
        self.tile.valueChanged.connect(lambda: self._path and self._fit())
        self.tile.refused.connect(lambda text: self._say(text, "bad"))
        self.skill_name.textChanged.connect(self._refresh)
        self.plot.picked.connect(self._show_row)
        self.table.activated.connect(self._show_chosen)
        self._document.loaded.connect(self.query.clear)
        self._document.changed.connect(self._refresh)
        workbench.closing.connect(self.close)
        self._show_fit()

    def _lay_out(self) -> None:
        header = self.table.header()
        header.setStretchLastSection(False)
        header.setResizeContentsPrecision(30)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.notes.setFixedHeight(self.fontMetrics().lineSpacing() * 6)
        sources = self.open_button, self.playtests_button, self.refit_button
        top = row(*sources, STRETCH, plain_label("Tile size in x and y", self), self.tile)
        close = push_button("Close", self, self.close)
        bottom = row(self.skill_name, self.add_button, self.deaths_button, STRETCH, close)
        middle = row((self.plot, 4), (self.table, 5))
        column(top, self.headline, self.notes, (middle, 1), bottom, on=self)
        self.resize(860, 560)

    def open_file(self, path: Path) -> None:
        self._path = path
        self._fit()

    def _choose_file(self) -> None:
        folder = self._path.parent if self._path else self._workbench.files.folder
        if name := QFileDialog.getOpenFileName(self, "Open attempts", str(folder), _FILES)[0]:
            self.open_file(Path(name))

    def _use_playtests(self) -> None:
        self._path = None
        self._fit()

    def _fit(self) -> None:
        pack, path, tile = self._document.pack, self._path, self.tile.value()
        played = self._log.recording()

        def work(job: Job) -> _Fitted:
            from solver_core.calibration.calibrate import calibrate

            recording = read_attempts(path, pack, job, tile) if path else played
            return _Fitted(pack, calibrate(pack, recording, job))

        self.query.clear()
        self.query.ask(object(), work)

    def _show_fit(self) -> None:
        pack, found = self.query.value or (self._document.pack, None)
        rates = found.rates if found else ()
        self.rows.show_rates(rates)
        self.plot.show_rates(rates, {each.id: badge_of(pack, each.id) for each in pack.characters})
        self.notes.setPlainText("\n".join([*found.findings, *found.warnings]) if found else _PROMPT)

        def add_deaths(scene: OverlayScene, subject: Subject) -> OverlayScene:
            assert found
            level = subject.level
            deaths = found.deaths.get((level.id, subject.character.id), Counter())
            scene = with_deaths(scene, deaths)
            if deaths and pack.level(level.id).content_key != level.content_key:
                old = LegendEntry("the deaths are from before an edit")
                return replace(scene, legend=[*scene.legend, old])
            return scene

        has_deaths = bool(found and found.deaths)
        self._overlays.add_to("danger", add_deaths if has_deaths else None)
        self.deaths_button.setEnabled(has_deaths)
        self._refresh()

    def _refresh(self) -> None:
        query, fitted = self.query, self.query.value
        source = self._path.name if self._path else "Your playtests"
        if fitted and _is_edited(fitted, self._document.pack):
            self._say(f"From before an edit: {fitted.calibration.headline}", "warning")
        elif fitted:
            self._say(f"{source}: {fitted.calibration.headline}", "heading")
        elif query.error:
            self._say(query.error_text, "bad")
        elif query.stale:
            self._say(f"{source}: {'stopped' if query.stopped else 'fitting…'}", "muted")
        else:
            self._say("No attempts yet", "muted")
        name = self.skill_name.text().strip().casefold()
        exists = any(skill.name.casefold() == name for skill in self._document.pack.skills)
        self.add_button.setText("Upd&ate this skill" if exists else "&Add as a skill")
        self.add_button.setEnabled(bool(fitted and name))
        self.refit_button.setEnabled(query.asked is not None)

    def _say(self, text: str, role: Role) -> None:
        self.headline.setText(text)
        set_role(self.headline, role)

    def _add_skill(self) -> None:
        assert self.query.value
        name, slip = self.skill_name.text().strip(), self.query.value.calibration.fit.slip
        if self._document.apply(f"Fit the skill {name}", lambda it: with_skill(it, name, slip)):
            skills = self._document.pack.skills
            named = (skill for skill in skills if skill.name.casefold() == name.casefold())
            self._workbench.view.show_skill(next(named))

    def _show_chosen(self) -> None:
        """The chosen row or, with none, the one with the most deaths."""
        assert self.query.value
        deaths, rates = self.query.value.calibration.deaths, self.rows.rates
        counts = [deaths.get((it.level.id, it.character.id), Counter()).total() for it in rates]
        chosen = self.table.selectedIndexes()
        self._show_row(chosen[0].row() if chosen else counts.index(max(counts)))
        self.hide()  # On a small screen it covers the canvas.

    def _show_row(self, index: int) -> None:
        rate, pack = self.rows.rates[index], self._document.pack
        self.table.setCurrentIndex(self.rows.index(index, 0))
        if any(level.id == rate.level.id for level in pack.all_levels):
            self._document.open_level(rate.level.id)
        if any(character.id == rate.character.id for character in pack.characters):
            self._workbench.view.choose_character(rate.character.id)
        self._overlays.show("danger")


def _is_edited(fitted: _Fitted, pack: Pack) -> bool:
    """Every character counts, since they share the automatic budget."""
    levels = {level.id: level for level in pack.all_levels}
    played = {rate.level.id: rate.level for rate in fitted.calibration.rates}
    before, now = ([(it.id, it.traits) for it in each.characters] for each in (fitted.pack, pack))
    return before != now or any(
        id_ not in levels or (levels[id_] is not old and levels[id_].content_key != old.content_key)
        for id_, old in played.items()
    )
