"""Draws characters and enemies in motion, for playtests and ghosts."""

from PySide6.QtGui import QPainter

from editor.widgets import Badge, LevelPainter
from solver_core.analysis.route import Pose, enemy_steps
from solver_core.model import Level, Rect
from solver_core.model.editing.shapes import overlap

_HURT = "#ff3b30"


def paint_pose(painter: QPainter, art: LevelPainter, pose: Pose, badge: Badge, height: int) -> None:
    if pose.hurt:
        badge = badge._replace(colour=_HURT)
    art.paint_character(painter, (pose.x, pose.y), badge, height, left=pose.left)


def paint_enemies_at(
    painter: QPainter, art: LevelPainter, level: Level, visible: Rect, seconds: float
) -> None:
    for enemy in level.enemies:
        if overlap(enemy.bounds, visible):
            art.paint_mover(painter, level, enemy, enemy_steps(enemy, seconds))
