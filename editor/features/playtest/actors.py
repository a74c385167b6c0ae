"""Draws characters and movers in motion, for playtests and ghosts."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QPainter

from editor.widgets import Badge, LevelPainter
from solver_core.model import Character, Level, Rect
from solver_core.model.editing.shapes import overlap
from solver_core.playtest.movers import Moment

if TYPE_CHECKING:
    from solver_core.analysis.route import Pose

_HURT = "#ff3b30"


def paint_pose(
    painter: QPainter, art: LevelPainter, pose: "Pose", badge: Badge, character: Character
) -> None:
    if pose.hurt:
        badge = badge._replace(colour=_HURT)
    size = character.height, character.width
    art.paint_character(painter, (pose.x, pose.y), badge, *size, left=pose.left)


def paint_movers_at(
    painter: QPainter, art: LevelPainter, level: Level, visible: Rect, moment: Moment
) -> None:
    for mover in (*level.lifts, *level.enemies):
        if overlap(mover.bounds, visible):
            art.paint_mover(painter, level, mover, moment.steps(mover))
