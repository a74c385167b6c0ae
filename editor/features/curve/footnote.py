"""The notes beside the plot: the open level's mean difficulty, and what hollow symbols mean."""

from collections.abc import Collection

import numpy as np
from PySide6.QtWidgets import QSizePolicy, QWidget

from editor.features.curve.table import SeriesData
from editor.widgets import plain_label, set_role, tooltip
from editor.widgets.layouts import STRETCH, column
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
        column(self.mean, self.hollow, STRETCH, on=self, spacing=4, margins=(4, 2, 0, 0))

    def show_level(self, difficulties: Collection[SeriesData], index: int) -> None:
        meant = [each for each in difficulties if each.meant[index]]
        heights = np.minimum([each.heights[index] for each in meant], 1)
        is_known = bool(meant) and not np.isnan(heights).any()
        self.mean.setText(f"Level {index + 1}: mean {percent(heights.mean())}" if is_known else "")
        set_role(self.mean, "dimmed" if any(each.stale[index] for each in meant) else "")
        self.hollow.setVisible(not all(each.meant.all() for each in difficulties))
