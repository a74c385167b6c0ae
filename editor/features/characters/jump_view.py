"""A drawing of a character's full jump, beside the widest gap and highest wall that it clears."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from editor.shell.workbench import Workbench
from editor.widgets import Badge, LevelPainter, faded
from solver_core.model import Cell, Character, Level, Tile
from solver_core.runtime.job import Job

_TAKE_OFF = 2
"""The last column of ground before the gap."""
_GROUND_ROWS = 2
_MIN_COLUMNS, _MIN_ROWS = 20, 8
"""Ordinary jumps share one scale, so that a longer one looks longer."""


class JumpView(QWidget):
    def __init__(self, workbench: Workbench, parent: QWidget) -> None:
        super().__init__(parent)
        self._workbench = workbench
        self._shown: tuple[Character, Badge] | None = None
        self._asked: tuple[object, ...] = ()
        self.places: list[Cell] = []
        """The jump, from (0, 0)."""
        self.stale = True
        self.setMinimumHeight(170)

    def show_character(self, character: Character, badge: Badge) -> None:
        self._shown = character, badge
        self.setAccessibleName(" and ".join(_captions(character)))
        self.update()
        if character.traits == self._asked:
            return
        self._asked, self.stale = character.traits, True

        def trace(job: Job) -> list[Cell]:
            from solver_core.movement.preview import longest_flight  # It imports numba.

            return list(longest_flight(character))

        self._workbench.jobs.start("characters.jump", trace, self._show_jump)

    def _show_jump(self, places: list[Cell]) -> None:
        self.places, self.stale = places, False
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        character, badge = self._shown
        ratio = self.devicePixelRatioF()
        width, height = self.width() * ratio, self.height() * ratio
        columns = max(_wall_column(character) + 3, _MIN_COLUMNS)
        rows = max(character.jump_height + character.height + _GROUND_ROWS + 1, _MIN_ROWS)
        size = max(int(min(width / columns, height / rows)), 1)
        level = _sample_level(character, int(width // size) + 1, int(height // size) + 1)
        art = LevelPainter(self._workbench.theme.colours, size)
        with QPainter(self) as painter:
            painter.scale(1 / ratio, 1 / ratio)
            painter.translate(0, int(height) - level.height * size)
            art.paint_level(painter, level)
            feet = level.height - _GROUND_ROWS - 1
            self._paint_jump(painter, art, character, badge, feet)
            art.paint_character(painter, (_TAKE_OFF, feet), badge, character.height)
            self._paint_captions(painter, art, character, feet)

    def _paint_jump(
        self, painter: QPainter, art: LevelPainter, character: Character, badge: Badge, feet: int
    ) -> None:
        if not character.jump_height or not self.places:
            return
        # A jump ends level with the far edge, and one more step lands on it.
        places = [*self.places, (self.places[-1][0] + 1, 0)]
        cells = [(_TAKE_OFF + x, feet + y) for x, y in places]
        points = [art.centre(cell) for cell in cells]
        painter.save()
        painter.setOpacity(0.35 if self.stale else 1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(faded(badge.colour, 0.7), max(art.size / 10, 1)))
        painter.drawPolyline(points)
        for point in points[1:-1]:
            badge.paint(painter, point, art.size * 0.36, art.colours.base)
        art.paint_character(painter, cells[-1], badge, character.height)
        painter.restore()

    def _paint_captions(
        self, painter: QPainter, art: LevelPainter, character: Character, feet: int
    ) -> None:
        ratio = self.devicePixelRatioF()
        painter.scale(ratio, ratio)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        columns = (_TAKE_OFF + (character.jump_distance + 1) / 2, _wall_column(character) + 0.5)
        for column, text in zip(columns, _captions(character), strict=False):
            box = QRectF(self.fontMetrics().boundingRect(text)).adjusted(-6, -1, 6, 1)
            box.moveCenter(QPointF(art.centre((column, feet + 1.5)) / ratio))
            box.moveRight(min(box.right(), self.width() - 2))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(art.colours.base, 0.9))
            painter.drawRoundedRect(box, 4, 4)
            painter.setPen(art.colours.text)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _captions(character: Character) -> tuple[str, ...]:
    if not character.jump_height:
        return ("cannot jump",)
    return f"gap of {character.jump_distance}", f"wall of {character.jump_height}"


def _wall_column(character: Character) -> int:
    return _TAKE_OFF + character.jump_distance + 5


def _sample_level(character: Character, width: int, height: int) -> Level:
    ground = height - _GROUND_ROWS
    gap = range(_TAKE_OFF + 1, _TAKE_OFF + 1 + character.jump_distance)
    wall = _wall_column(character)

    def is_solid(x: int, y: int) -> bool:
        if character.jump_height and x in gap:
            return False
        return y >= ground - (character.jump_height if wall <= x < wall + 2 else 0)

    rows = (
        "".join(Tile.SOLID if is_solid(x, y) else Tile.EMPTY for x in range(width))
        for y in range(height)
    )
    return Level("jump", tuple(rows))
