"""Outlines the cells in which the level on the canvas differs from its game."""

from bisect import bisect_left
from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QObject, Qt
from PySide6.QtGui import QPainter, QPen, QTransform

from editor.canvas.canvas import ACTORS_Z
from editor.canvas.viewport import Viewport
from editor.shell.workbench import Workbench
from editor.state.query import Query
from editor.widgets import faded
from solver_core.model import Cell, Level, Tile
from solver_core.runtime.job import Job
from solver_core.write_back.edits import difference, game_version, start_changes

_SETTING = "outline_edits"
_SIDES = (
    ((0, -1), (0, 0, 1, 0)),
    ((0, 1), (0, 1, 1, 1)),
    ((-1, 0), (0, 0, 0, 1)),
    ((1, 0), (1, 0, 1, 1)),
)
_MOST_LINES = 20_000
"""More would hold up drawing, and be no more use than the mark in the list."""

_MOST_BOLD_LINES = 1500
"""With more in view they are drawn a pixel wide, which is many times faster."""


class EditOutlines(NamedTuple):
    present: list[QLineF]
    """Around what was painted or put there."""
    gone: list[QLineF]
    """Around what only the game has."""


class EditMarks(QObject):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._workbench = workbench
        self.shown = workbench.settings.value(_SETTING, True, bool) is True
        self.query = Query[EditOutlines](workbench.jobs, "Comparing with the game", immediate=True)
        self.query.changed.connect(lambda: workbench.canvas.update())
        workbench.document.level_opened.connect(self.query.clear)
        workbench.document.level_changed.connect(self._follow)
        workbench.canvas.add_layer(self._paint, ACTORS_Z + 5)
        self._follow()

    def toggle(self) -> None:
        self.shown = not self.shown
        self._workbench.settings.setValue(_SETTING, self.shown)
        self._follow()

    def _follow(self) -> None:
        level = self._workbench.document.level
        if self.shown and level.source:
            self.query.ask(level, partial(_outlines, level))
        else:
            self.query.clear()

    def _paint(self, painter: QPainter, view: Viewport) -> None:
        canvas = self._workbench.canvas
        if (
            not self.query.value
            or canvas.mode
            or canvas.level is not self._workbench.document.level
        ):
            return
        painter.setTransform(QTransform(view.scale, 0, 0, view.scale, view.left, view.top), True)
        seen, styles = view.visible(canvas.level), (Qt.PenStyle.SolidLine, Qt.PenStyle.DotLine)
        for outline, style in zip(self.query.value, styles, strict=True):
            first, stop = (
                bisect_left(outline, float(x), key=QLineF.x1)
                for x in (seen.x - 1, seen.x + seen.width + 2)
            )
            lines, colour = outline[first:stop], faded("#ffc233", 1)
            bold = QPen(faded("black", 0.55), 4), QPen(colour, 2, style)
            for pen in bold if len(lines) <= _MOST_BOLD_LINES else (QPen(colour, 1, style),):
                pen.setCosmetic(True)
                painter.setPen(pen)
                painter.drawLines(lines)


def _outlines(level: Level, job: Job) -> EditOutlines:
    game = game_version(level)
    if game is None or (game.width, game.height) != (level.width, level.height):
        return EditOutlines([], [])
    tiles, entities = difference(game, level)
    job.check()
    present = {it.cell for it in tiles if it.new is not Tile.EMPTY}
    gone = {it.cell for it in tiles}
    for _, old, new in start_changes(game, level):
        present.update([new] if new else ())
        gone.update([old] if old else ())
    for _, before, after in entities:
        present.update(after.block_at(after.at).cells() if after else ())
        gone.update(before.block_at(before.at).cells() if before else ())
    return EditOutlines(_border(present), _border(gone - present))


def _border(cells: Collection[Cell]) -> list[QLineF]:
    """From left to right."""
    sides = sorted(
        (x + x1, y + y1, x + x2, y + y2)
        for x, y in cells
        for (dx, dy), (x1, y1, x2, y2) in _SIDES
        if (x + dx, y + dy) not in cells
    )
    return [QLineF(*side) for side in sides[:_MOST_LINES]]
