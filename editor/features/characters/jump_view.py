"""A drawing of a character's longest flight, with its widest gap and highest wall."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from editor.shell.workbench import Workbench
from editor.widgets import Badge, LevelPainter, faded
from solver_core.model import Cell, Character, Level, Rect, Tile
from solver_core.model.limits import MAX_CELLS
from solver_core.runtime.job import Job

_TAKE_OFF = 2
"""The last column of ground before the gap."""
_MIN_COLUMNS, _MIN_ROWS = 20, 8
"""Ordinary jumps share one scale, so that a longer one looks longer."""
_SMALLEST_TILE = 4
"""In pixels. A longer jump is drawn over plain blocks."""


class JumpScene(NamedTuple):
    """Row 0 is that of the feet at take-off."""

    character: Character
    flight: tuple[Cell, ...]
    """From (0, 0)."""
    gap: int
    wall: int

    @property
    def wall_column(self) -> int:
        return _TAKE_OFF + self.gap + self.character.width + 4

    @property
    def depth(self) -> int:
        """The rows of ground: enough to show a flight that dips below the ledge."""
        return max(y for _, y in self.flight) + 2

    @property
    def captions(self) -> tuple[str, ...]:
        if not self.gap and not self.wall:
            return ("cannot jump",)
        return f"gap of {self.gap:,}", f"wall of {self.wall:,}"

    def blocks(self, columns: int) -> list[Rect]:
        far = _TAKE_OFF + 1 + self.gap
        return [
            Rect(0, 1, _TAKE_OFF + 1, self.depth),
            Rect(far, 1, columns - far, self.depth),
            Rect(self.wall_column, 1 - self.wall, 2, self.wall),
        ]


class JumpView(QWidget):
    def __init__(self, workbench: Workbench, parent: QWidget) -> None:
        super().__init__(parent)
        self._workbench = workbench
        self._badge: Badge | None = None
        self._asked: tuple[object, ...] = ()
        self.scene: JumpScene | None = None
        self.stale = True
        self.setMinimumHeight(150)
        self.setToolTip("The most that it clears with air jumps, the late jump and the dash")

    def show_character(self, character: Character, badge: Badge) -> None:
        self._badge = badge
        self.update()
        if character.traits == self._asked:
            return
        self._asked, self.stale = character.traits, True

        def trace(job: Job) -> JumpScene:
            # Start-up must not import numba.
            from solver_core.counting.jump_reach import jump_reach
            from solver_core.movement.preview import longest_flight

            return JumpScene(character, longest_flight(character), *jump_reach(character))

        self._workbench.jobs.start("characters.jump", trace, self._show_jump, needs_kernels=False)

    def _show_jump(self, scene: JumpScene) -> None:
        self.scene, self.stale = scene, False
        self.setAccessibleName(" and ".join(scene.captions))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (scene := self.scene) or not self._badge:
            return
        ratio, colours = self.devicePixelRatioF(), self._workbench.theme.colours
        width, height = self.width() * ratio, self.height() * ratio
        top = max(scene.wall, *(-y for _, y in scene.flight)) + scene.character.height
        rows = max(top + scene.depth + 1, _MIN_ROWS)
        fitting = min(width / max(scene.wall_column + 3, _MIN_COLUMNS), height / rows)
        art = LevelPainter(colours, max(int(fitting), _SMALLEST_TILE))
        shrink = min(fitting / art.size, 1)
        columns, rows = (int(length / art.size / shrink) + 1 for length in (width, height))
        with QPainter(self) as painter:
            painter.setOpacity(0.35 if self.stale else 1)
            painter.fillRect(self.rect(), colours.sky)
            painter.scale(1 / ratio, 1 / ratio)
            painter.translate(0, int(height))
            painter.scale(shrink, shrink)
            painter.translate(0, -rows * art.size)
            feet = rows - scene.depth - 1
            blocks = [block._replace(y=block.y + feet) for block in scene.blocks(columns)]
            if shrink == 1 and columns * rows <= MAX_CELLS:
                art.paint_level(painter, _level_of(blocks, columns, rows))
            else:
                for block in blocks:
                    painter.fillRect(QRectF(*(each * art.size for each in block)), colours.muted)
            _paint_flight(painter, art, scene, self._badge, feet)
            painter.resetTransform()
            self._paint_captions(painter, scene, art.size * shrink / ratio)

    def _paint_captions(self, painter: QPainter, scene: JumpScene, cell: float) -> None:
        colours, right = self._workbench.theme.colours, self.width() - 2.0
        columns = _TAKE_OFF + 1 + scene.gap / 2, scene.wall_column + 1
        for column, text in reversed(list(zip(columns, scene.captions, strict=False))):
            box = QRectF(self.fontMetrics().boundingRect(text)).adjusted(-6, -1, 6, 1)
            box.moveCenter(QPointF(column * cell, self.height() - max(cell, box.height() * 0.6)))
            box.moveLeft(max(min(box.left(), right - box.width()), 2))
            if text != scene.captions[0]:
                box.moveLeft(max(box.left(), box.width() * 1.2))  # Room for the first caption.
            right = box.left() - 2
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(colours.base, 0.9))
            painter.drawRoundedRect(box, 4, 4)
            painter.setPen(colours.text)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _paint_flight(
    painter: QPainter, art: LevelPainter, scene: JumpScene, badge: Badge, feet: int
) -> None:
    character = scene.character
    cells = [(_TAKE_OFF + x, feet + y) for x, y in scene.flight]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if len(cells) > 1:
        cells.append((cells[-1][0] + 1, feet))  # One more step lands on the far ledge.
        points = [art.centre((x + (character.width - 1) / 2, y)) for x, y in cells]
        pen = QPen(faded(badge.colour, 0.7), max(art.size / 10, 1.5))
        pen.setCosmetic(True)
        painter.setPen(pen)
        painter.drawPolyline(points)
        for point in points[1:-1] if art.size > _SMALLEST_TILE else ():
            badge.paint(painter, point, art.size * 0.36, art.colours.base)
    for cell in {cells[0], cells[-1]}:
        art.paint_character(painter, cell, badge, character.height, character.width)


def _level_of(blocks: list[Rect], width: int, height: int) -> Level:
    rows = [[Tile.EMPTY] * width for _ in range(height)]
    for block in blocks:
        for y in range(block.y, block.y + block.height):
            rows[y][block.x : block.x + block.width] = [Tile.SOLID] * block.width
    return Level("jump", tuple(map("".join, rows)))
