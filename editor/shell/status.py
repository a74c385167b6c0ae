"""The status bar's progress of background work, with the button that stops it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from editor.shell.workbench import Workbench
from editor.widgets import ElidedLabel
from editor.widgets.controls import ProgressBar, compact_button
from editor.widgets.layouts import NO_MARGINS, row

_SHOW_AFTER_MS = 300
"""Work that ends sooner is never shown, so that painting does not make the bar flicker."""


class _Work(NamedTuple):
    text: str
    fraction: float | None
    button: str = ""
    press: Callable[[], object] = lambda: None


class WorkStatus(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.window)
        self._workbench = workbench
        self._error: str | None = None
        self.label = ElidedLabel(parent=self, role="muted")
        self.label.setMaximumWidth(420)
        self.bar = ProgressBar(self)
        self.bar.setFixedWidth(100)
        self.button = compact_button("", self)
        self.button.clicked.connect(self._press)
        row(self.label, self.bar, self.button, on=self, margins=NO_MARGINS)
        workbench.window.statusBar().addPermanentWidget(self)
        workbench.window.statusBar().setFixedHeight(self.button.sizeHint().height() + 6)
        self.hide()

        self._delay = QTimer(self, singleShot=True, interval=_SHOW_AFTER_MS)
        self._delay.timeout.connect(self._appear)
        workbench.jobs.changed.connect(self._refresh)
        workbench.figures.changed.connect(self._refresh)
        workbench.add_action(
            "work.cancel",
            "Cancel or resume background work",
            self._press,
            "Ctrl+.",
            menu="Analyse",
            section=99,
            enabled=lambda: bool((work := self._work()) and work.button),
        )

    def _work(self) -> _Work | None:
        jobs, solver = self._workbench.jobs, self._workbench.figures.solver
        if runs := jobs.titled():
            run = runs[-1]
            is_held_up = run.needs_kernels and not solver.kernels_loaded
            detail = "preparing the solver first" if is_held_up else run.text
            text = run.title if detail in ("", run.title) else f"{run.title}: {detail}"
            more = f" (and {len(runs) - 1} more)" * (len(runs) > 1)
            return _Work(text + more, run.fraction, "Cancel", partial(jobs.cancel, run.key))
        progress = solver.progress()
        share = progress.levels_done / max(progress.levels, 1)
        if progress.stopped:
            return _Work("Counting is stopped", share, "Resume", solver.resume)
        if not progress.ready and not progress.error:
            return _Work("Preparing the solver, which takes longer the first time", None)
        if progress.counting is not None:
            return _Work("Counting paths exactly", progress.counting, "Cancel", solver.stop)
        if progress.levels_done < progress.levels and progress.ready:
            text = f"Counted {progress.levels_done:,} of {progress.levels:,} levels"
            return _Work(text, share, "Cancel", solver.stop)
        return None

    def _refresh(self) -> None:
        self._report_error()
        work = self._work()
        if work is None:
            self._delay.stop()
            self.hide()
            return
        self.label.setText(work.text)
        self.bar.show_fraction(work.fraction)
        self.button.setText(work.button)
        self.button.setVisible(bool(work.button))
        if self.isHidden() and not self._delay.isActive():
            self._delay.start()

    def _appear(self) -> None:
        self.setVisible(self._work() is not None)

    def _press(self) -> None:
        if work := self._work():
            work.press()
        self._refresh()

    def _report_error(self) -> None:
        error = self._workbench.figures.progress().error
        if error and error != self._error:
            self._workbench.notices.report_bug("The solver failed, so figures are missing.", error)
        self._error = error
