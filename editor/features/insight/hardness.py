"""What makes the level hard for the chosen character: exact figures, then rules of thumb."""

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QScrollArea, QWidget

from editor.canvas.overlays.risks import LOSS_BADGES
from editor.canvas.overlays.subject import Subject
from editor.features.insight.level_query import LevelQuery
from editor.shell.workbench import Workbench
from editor.widgets import ElidedLabel, faded, plain_label, set_role, tooltip
from solver_core.analysis.findings import Hardness, Losses, Score
from solver_core.phrasing import percent
from solver_core.runtime.job import Job

if TYPE_CHECKING:
    from solver_core.analysis.cache import AnalysisCache

_EXACT = {
    "pits": ("Lost to pits", "The share of all plays that falls out of the level."),
    "spikes": ("Lost to spikes", "The share of all plays whose last heart spikes take."),
    "enemies": ("Lost to enemies", "The share of all plays whose last heart an enemy takes."),
    "time": ("Out of time", "The share of all plays still going when the budget ends."),
    "take_offs": (
        "Fewest take-offs",
        "The fewest jumps in any win, from the ground, a wall or the air. Springs and stomps are "
        "free.",
    ),
}
_RULES_OF_THUMB = {
    "strength": (
        "Strength score",
        "The enemies' strength, less the character's. An enemy counts for its kind × the rank of "
        "its speed. Hearts and abilities count for the character, scaled by the player's skill.",
    ),
    "choke": (
        "Choke score",
        "Choke points nearer an enemy than the start, less the others. The narrower a choke "
        "point, the more it counts.",
    ),
}


class _ShareBar(QWidget):
    """One cause's share of all the losses."""

    def __init__(self, colour: str, parent: QWidget) -> None:
        super().__init__(parent)
        self._colour = colour
        self._share, self._opacity = 0.0, 1.0

    def show_share(self, share: float, stale: bool) -> None:
        self._share, self._opacity = share, 0.35 if stale else 1
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(0, self.height() // 2 - 3, self.width(), 7)
        with QPainter(self) as painter:
            painter.fillRect(box, faded(self.palette().mid().color(), 0.6))
            box.setWidth(box.width() * self._share)
            painter.fillRect(box, faded(self._colour, self._opacity))


class _HardnessRow(NamedTuple):
    value: QLabel
    bar: _ShareBar | None
    formula: ElidedLabel | None


class HardnessPanel(QScrollArea):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.window, widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.query = LevelQuery(workbench, "Finding what makes it hard", _hardness)
        self.query.run_while_visible(self)
        self._page = QWidget(self)
        self._grid = QGridLayout(self._page)
        self._grid.setContentsMargins(6, 3, 6, 2)
        self._grid.setVerticalSpacing(3)
        self._grid.setColumnStretch(1, 1)
        self._grid.setColumnMinimumWidth(2, self.fontMetrics().horizontalAdvance(">99.9%"))
        self.error = plain_label(parent=self._page, wrap=True)
        self._grid.addWidget(self.error, 0, 0, 1, 3)
        self.rows: dict[str, _HardnessRow] = {}
        self.heading = self._add_section("Exact", _EXACT)
        self._add_section("Rules of thumb · higher is harder", _RULES_OF_THUMB)
        self._grid.setRowStretch(self._grid.rowCount(), 1)
        self.setWidget(self._page)
        self.setAccessibleName("What makes it hard")
        self.query.changed.connect(lambda: self._show() if self.query.active else None)
        self._show()

    def _add_section(self, title: str, rows: dict[str, tuple[str, str]]) -> ElidedLabel:
        heading = ElidedLabel(title, self._page, role="heading")
        self._grid.addWidget(heading, self._grid.rowCount(), 0, 1, 3)
        for name, (text, meaning) in rows.items():
            label, value = plain_label(text, self._page), plain_label(parent=self._page)
            value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            colour = LOSS_BADGES[name].colour if name in LOSS_BADGES else "#8a94a3"
            bar = _ShareBar(colour, self._page) if name in Losses._fields else None
            formula = ElidedLabel(parent=self._page) if name in _RULES_OF_THUMB else None
            line = self._grid.rowCount()
            for column, widget in enumerate((label, bar or formula, value)):
                if widget:
                    widget.setToolTip(tooltip(meaning, text))
                    self._grid.addWidget(widget, line, column)
            self.rows[name] = _HardnessRow(value, bar, formula)
        return heading

    def _show(self) -> None:
        query, hardness = self.query, self.query.value
        player = query.answered.player if query.answered and hardness else ""
        self.heading.setText(" · ".join(filter(None, ("Exact", player, query.note))))
        self.error.setText(query.error_text)
        self.error.setVisible(bool(query.error_text))
        set_role(self.error, "dimmed" if query.stale else "warning")
        for name, row in self.rows.items():
            text, share, formula = _row_content(hardness, name) if hardness else ("–", 0, "")
            row.value.setText(text)
            set_role(row.value, "dimmed" if query.stale else "")
            if row.bar:
                row.bar.show_share(share, query.stale)
            if row.formula:
                row.formula.setText(formula)
                set_role(row.formula, "dimmed" if query.stale else "muted")


def _row_content(hardness: Hardness, name: str) -> tuple[str, float, str]:
    """A row's figure, the length of its bar, and its formula."""
    losses = hardness.losses
    if name in Losses._fields:
        if losses is None:
            return "no win", 0, ""
        share, lost = getattr(losses, name), sum(losses[:-1])
        return percent(min(share, 1)), share / (lost or 1), ""
    figure = getattr(hardness, name)
    if isinstance(figure, Score):
        # Rounded first, so that the sum shown adds up.
        against, in_favour = round(figure.against, 1), round(figure.in_favour, 1)
        net = f"{against - in_favour:+.1f}".replace("-", "−") if against != in_favour else "0"
        return net, 0, f"{against:.1f} − {in_favour:.1f}"
    return "no win" if figure is None else f"{figure:,}", 0, ""


def _hardness(analysis: "AnalysisCache", subject: Subject, job: Job) -> Hardness:
    return analysis.hardness(subject.character.id, subject.skill.slip, job)
