"""Draws the ghosts of one or more characters at a moment of their replay."""

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from editor.canvas.canvas import Canvas
from editor.canvas.viewport import Viewport
from editor.features.playtest import plates
from editor.features.playtest.actors import paint_enemies_at, paint_pose
from editor.widgets import Badge, LevelPainter, faded
from solver_core.analysis.ghosts import Team
from solver_core.analysis.route import Route

_SINGLE_OPACITY, _CROWD_OPACITY, _STALE_OPACITY = 0.9, 0.65, 0.4
_TRAIL_TICKS = 12
_CROSS = 0.16
"""Half the width of the mark of a loss, in cells."""


class GhostPainter:
    def __init__(self, teams: list[tuple[Team, Badge]]) -> None:
        self.teams = teams
        self.seconds = max(team.seconds for team, _ in teams)
        plays = [(route, team.character.speed) for team, _ in teams for route in team.routes]
        # The camera follows the first to win, and then the next that is still playing.
        self._by_finish = sorted(plays, key=lambda play: (not play[0].won, play[0].ticks / play[1]))
        if any(len(team.routes) > 1 for team, _ in teams):
            winners = sum(route.won for route, _ in plays)
            del self._by_finish[: (winners or len(plays)) // 2]  # In a crowd, start at the median.

    def leader(self, seconds: float) -> tuple[float, float] | None:
        """The place for the camera to follow."""
        for route, speed in self._by_finish:
            if seconds * speed <= route.ticks:
                pose = route.pose(seconds * speed)
                return pose.x, pose.y
        return None

    def paint(self, painter: QPainter, canvas: Canvas, seconds: float, stale: bool) -> None:
        level, opacity = canvas.level, _STALE_OPACITY if stale else 1
        visible = canvas.view.visible(level)
        with canvas.art(painter) as art:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for enemy in level.enemies:
                if visible.covers(enemy.at) or visible.covers(enemy.to):
                    art.paint_route(painter, enemy)
            paint_enemies_at(painter, art, level, visible, seconds)
            for team, badge in self.teams:
                time, single = seconds * team.character.speed, len(team.routes) == 1
                for route in team.routes:
                    pose = route.pose(time)
                    if not -_TRAIL_TICKS < pose.x - visible.x < visible.width + _TRAIL_TICKS:
                        continue
                    painter.setOpacity(opacity)
                    if time >= route.ticks - 1e-9 and not route.won:
                        _paint_loss(painter, art, (pose.x, min(pose.y, level.height - 1)), badge)
                        continue
                    if single:
                        _paint_trail(painter, art, route, time, badge)
                    painter.setOpacity(opacity * (_SINGLE_OPACITY if single else _CROWD_OPACITY))
                    paint_pose(painter, art, pose, badge, team.character.height)

    def paint_results(self, painter: QPainter, view: Viewport, stale: bool) -> None:
        rows = [
            [
                plates.shape(badge),
                plates.words(team.character.label, bold=True),
                plates.words(team.summary, plates.SOFT),
            ]
            for team, badge in self.teams
        ]
        painter.setOpacity(_STALE_OPACITY if stale else 1)
        plates.paint_plate(painter, QPointF(view.width - 16, 24), 1, *rows)


def _paint_trail(
    painter: QPainter, art: LevelPainter, route: Route, time: float, badge: Badge
) -> None:
    done = min(int(time), route.ticks)
    pose = route.pose(time)
    places = [*map(route.place, range(max(done - _TRAIL_TICKS, 0), done + 1)), (pose.x, pose.y)]
    pen = QPen(faded(badge.colour, 0.55), art.size / 7)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(pen)
    painter.drawPolyline(QPolygonF([art.centre(place) for place in places]))


def _paint_loss(
    painter: QPainter, art: LevelPainter, place: tuple[float, float], badge: Badge
) -> None:
    centre, reach = art.centre(place), _CROSS * art.size
    arms = QPointF(reach, reach), QPointF(reach, -reach)
    for colour, width in ((QColor(16, 20, 28), 5), (QColor(badge.colour), 9)):
        pen = QPen(colour, art.size / width)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        painter.setPen(pen)
        painter.drawLines([QLineF(centre - arm, centre + arm) for arm in arms])
