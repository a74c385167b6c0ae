"""Draws each mark with a label that says its rule, its note, and whether it holds."""

from dataclasses import replace

from PySide6.QtCore import QObject, QRectF, Qt
from PySide6.QtGui import QPainter

from editor.canvas.marks import outline
from editor.canvas.viewport import Viewport
from editor.features.insight import Inspector
from editor.features.intent.tool import MarkTool, mark_at
from editor.shell.workbench import Workbench
from editor.widgets import faded
from editor.widgets.svg import svg_image
from solver_core.analysis.problems import MarkState, mark_state, subjects_of
from solver_core.model import Mark, MarkRule
from solver_core.phrasing import listed

_SHORT_NOTE, _LONG, _ICON, _PADDING = 120, 420, 12, 4
"""In pixels. A note is cut short unless the pointer is on its mark."""
_ICONS: dict[MarkState | None, str] = {MarkState.HOLDS: "check", MarkState.BROKEN: "blocked"}
_REMARKS = {MarkState.ACCEPTED: " (broken, accepted)", MarkState.UNPROVED: " (not proved)"}


class MarkLayer(QObject):
    def __init__(self, workbench: Workbench, inspector: Inspector, tool: MarkTool) -> None:
        super().__init__(workbench)
        self._workbench, self._canvas = workbench, workbench.canvas
        self._inspector, self._tool = inspector, tool
        self.shown = True
        inspector.changed.connect(self._redraw)

    def toggle(self) -> None:
        self.shown = not self.shown
        self._canvas.update()

    def _redraw(self) -> None:
        if self._canvas.level.marks:
            self._canvas.update()

    def states(self) -> dict[Mark, MarkState | None]:
        """None for a note, and while the level on the canvas is not checked yet."""
        level, everyone = self._canvas.level, self._workbench.document.pack.characters
        problems = self._inspector.problems_of(level)
        return {
            mark: None if problems is None else mark_state(mark, level, everyone, problems)
            for mark in level.marks
        }

    def label(self, mark: Mark, state: MarkState | None) -> str:
        if mark.rule is MarkRule.NOTE:
            return mark.note
        text = mark.rule.capitalize()
        if mark.characters is not None:
            everyone = self._workbench.document.pack.characters
            subjects = subjects_of(mark, self._canvas.level, everyone)
            names = [each.label for each in subjects] or ["nobody"]
            text += f" {'to' if mark.rule is MarkRule.CLOSED else 'for'} {listed(names)}"
        text += _REMARKS.get(state, "") if state else ""
        return f"{text}: {mark.note}" if mark.note else text

    def paint(self, painter: QPainter, view: Viewport) -> None:
        canvas, colours = self._canvas, self._canvas.theme.colours
        if canvas.mode or not canvas.level.marks or not (self.shown or canvas.tool is self._tool):
            return
        screen, taken = QRectF(-4, -4, view.width + 8, view.height + 8), list[QRectF]()
        hovered, states = mark_at(canvas.level, canvas.hover), self.states()
        for mark in sorted(states, key=lambda each: each == hovered):
            box, state = view.box(*mark.area).intersected(screen), states[mark]
            if box.isEmpty():
                continue
            tints = {MarkState.HOLDS: colours.good, MarkState.BROKEN: colours.bad}
            tint = tints.get(state, colours.muted) if state else colours.muted
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            outline(painter, box, tint, fill=0.1, dashed=True)
            name = "info" if mark.rule is MarkRule.NOTE else _ICONS.get(state, "mark")
            text = self.label(mark, state) if mark == hovered else self._brief(painter, mark, state)
            chip = self._chip(painter, text, box)
            if mark != hovered and any(map(chip.intersects, taken)):
                chip.moveTop(box.bottom() + 2)
                if any(map(chip.intersects, taken)):
                    continue
            taken.append(chip)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(tint)
            painter.setBrush(faded(colours.base, 0.93))
            painter.drawRoundedRect(chip, 3, 3)
            pixels = round(_ICON * view.ratio)
            corner = QRectF(chip.x() + _PADDING, chip.y() + _PADDING, _ICON, _ICON)
            painter.drawImage(corner, svg_image(f"icons/{name}", pixels, pixels, tint.name()))
            painter.setPen(colours.text)
            words = chip.adjusted(_ICON + 2 * _PADDING, 1, 0, 0)
            painter.drawText(words, Qt.TextFlag.TextWordWrap, text)

    def _brief(self, painter: QPainter, mark: Mark, state: MarkState | None) -> str:
        elided, right = painter.fontMetrics().elidedText, Qt.TextElideMode.ElideRight
        note = elided(" ".join(mark.note.split()), right, _SHORT_NOTE)
        return elided(self.label(replace(mark, note=note), state), right, _LONG)

    def _chip(self, painter: QPainter, text: str, box: QRectF) -> QRectF:
        """A label's place: above its mark, and within the canvas."""
        metrics, room = painter.fontMetrics(), self._canvas.label_area
        size = metrics.boundingRect(0, 0, _LONG, 0, Qt.TextFlag.TextWordWrap, text).size()
        width, height = size.width() + _ICON + 3 * _PADDING, size.height() + 3
        left = max(min(box.left(), room.right() - width), room.left())
        return QRectF(left, max(box.top() - height - 2, room.top()), width, height)
