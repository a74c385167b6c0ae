"""A level's figures in words: the notes beside the plot, and the tooltip over it."""

from collections.abc import Collection
from html import escape

import numpy as np
from PySide6.QtWidgets import QSizePolicy, QWidget

from editor.features.curve.measures import Measure
from editor.features.curve.table import SeriesData
from editor.shell.workbench import Workbench
from editor.widgets import plain_label, set_role, tooltip
from editor.widgets.layouts import STRETCH, column
from solver_core import phrasing
from solver_core.model import Result, Skill, Status
from solver_core.phrasing import percent

_MEAN = (
    "The open level's mean difficulty, over the characters that it is meant for. One that cannot "
    "win counts as 100%. This is the figure that is compared with the target curve."
)


class Footnote(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.mean = plain_label(parent=self, wrap=True)
        self.mean.setToolTip(tooltip(_MEAN))
        self.hollow = plain_label("Hollow: not meant for that level", self, role="muted", wrap=True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        column(self.mean, self.hollow, STRETCH, on=self, spacing=0, margins=(4, 2, 0, 0))

    def show_level(self, difficulties: Collection[SeriesData], index: int) -> None:
        meant = [each for each in difficulties if each.meant[index]]
        heights = np.minimum([each.heights[index] for each in meant], 1)
        is_known = bool(meant) and not np.isnan(heights).any()
        self.mean.setText(f"Level {index + 1}: mean {percent(heights.mean())}" if is_known else "")
        set_role(self.mean, "dimmed" if any(each.stale[index] for each in meant) else "")
        self.hollow.setVisible(not all(each.meant.all() for each in difficulties))


def level_summary(workbench: Workbench, index: int, measure: Measure) -> str:
    """A table in rich text, with a row for each character."""
    pack, skill, colours = workbench.document.pack, workbench.view.skill, workbench.theme.colours
    level = pack.levels[index]

    def describe(result: Result) -> str | None:
        if result.status is not Status.OK:
            return phrasing.verdict(result)
        known = measure.height(result, skill.slip) is not None
        return _words(result, measure, skill) if known else None

    rows, budget = [], ""
    for character in pack.characters:
        figure = workbench.figures.figure(level.id, character.id, describe)
        text = figure.value if figure else "not counted yet"
        if figure and figure.stale:
            text += " (before the last edit)"
        elif figure:
            budget = f" · budget of {phrasing.plural(figure.moves, 'tick')}"
        if not level.is_meant_for(character.id):
            text += " (not meant for this level)"
        ink = colours.text if figure and not figure.stale else colours.dimmed
        rows.append(
            f'<tr><td style="color: {pack.colour_of(character.id)}">'
            f"<b>{escape(character.label)}</b>&nbsp;&nbsp;</td>"
            f'<td style="color: {ink.name()}; white-space: pre">{escape(text)}</td></tr>'
        )
    return (
        f'<div style="white-space: pre"><b>{index + 1}. {escape(level.label)}</b><br>'
        f"{escape(skill.name)}{budget}</div><table>{''.join(rows)}</table>"
    )


def _words(result: Result, measure: Measure, skill: Skill) -> str:
    if measure.key in ("paths", "bits"):
        paths, bits = f"{phrasing.magnitude(result.log_winning or 0)} paths", result.path_bits
        return paths if bits is None else f"{paths} · {bits:,.1f} bits"
    difficulty = phrasing.difficulty(result, skill.slip)
    return f"{difficulty} · {phrasing.attempts(result.attempts(skill.slip) or 1)} attempts"
