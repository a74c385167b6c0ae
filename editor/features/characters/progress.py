"""The character editor's progress line for the recount of the pack."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from editor.state.figures import LiveFigures
from editor.widgets import ElidedLabel, set_role, tooltip
from editor.widgets.controls import ProgressBar, compact_button
from editor.widgets.layouts import row

_SHOW_AFTER_MS = 400
"""Work that ends sooner is never shown, or the line would flash on every edit."""


class SolverProgress(QWidget):
    """Empty, but the same size, while there is nothing to say."""

    def __init__(self, figures: LiveFigures, parent: QWidget) -> None:
        super().__init__(parent)
        self._figures = figures
        self._busy = False
        self._delay = QTimer(self, singleShot=True, interval=_SHOW_AFTER_MS)
        self._delay.timeout.connect(self._refresh)
        self.label = ElidedLabel(parent=self, role="muted")
        self.bar = ProgressBar(self, height=7)
        self.bar.setFixedWidth(80)
        self.button = compact_button("Stop", self)
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.button.clicked.connect(self._stop_or_resume)
        row((self.label, 1), self.bar, self.button, on=self, margins=(2, 0, 0, 0))
        self.setFixedHeight(self.fontMetrics().height() + 6)
        figures.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        progress = self._figures.progress()
        text, fraction = "", None
        if progress.error:
            text = progress.error
        elif progress.stopped:
            text = "Counting is stopped"
        elif not progress.ready:
            text = "Preparing the solver…"
        elif progress.levels_done < progress.levels:
            text = f"Recounting levels: {progress.levels_done:,} of {progress.levels:,}"
            fraction = progress.levels_done / progress.levels

        if fraction is not None and not self._busy:
            self._delay.start()
        self._busy = fraction is not None
        if self._busy and self._delay.isActive():
            text, fraction = "", None

        preparing = not (progress.ready or progress.error or progress.stopped)
        self.label.setText(text)
        self.label.setToolTip(tooltip(text))
        set_role(self.label, "bad" if progress.error else "muted")
        self.bar.setVisible(preparing or fraction is not None)
        self.bar.show_fraction(None if preparing else fraction or 0)
        self.button.setVisible(progress.stopped or fraction is not None)
        self.button.setText("Resume" if progress.stopped else "Stop")

    def _stop_or_resume(self) -> None:
        solver = self._figures.solver
        if solver.progress().stopped:
            solver.resume()
        else:
            solver.stop()
        self._refresh()
