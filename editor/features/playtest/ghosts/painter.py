"""Draws the ghosts of one or more characters at a moment of their replay."""

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from editor.canvas.canvas import Canvas
from editor.features.playtest import plates
from editor.features.playtest.actors import paint_pose
from editor.features.playtest.removed_tiles import RemovedTiles
from editor.widgets import Badge, LevelPainter, faded
from solver_core.analysis.ghosts import Team
from solver_core.analysis.route import Route
from solver_core.model import Character, Level
from solver_core.playtest.footing import Footing
from solver_core.playtest.movers import Moment

Position = tuple[float, float]

_SINGLE_OPACITY, _CROWD_OPACITY, _STALE_OPACITY = 0.9, 0.65, 0.4
_TRAIL_TICKS = 12
_CROSS = 0.16
"""Half the width of the mark of a loss, in cells."""


class GhostPainter:
    def __init__(self, level: Level, teams: list[tuple[Team, Badge]]) -> None:
        self.teams = teams
        self._footings = [Footing(level, team.character) for team, _ in teams]
        self._removed = RemovedTiles(level)
        self.seconds = max(team.seconds for team, _ in teams)
        plays = [(route, team.character.speed) for team, _ in teams for route in team.routes]
        # The camera follows the first to win, and then the next that is still playing.
        self._by_finish = sorted(plays, key=lambda play: (not play[0].won, play[0].ticks / play[1]))
        if any(len(team.routes) > 1 for team, _ in teams):
            winners = sum(route.won for route, _ in plays)
            del self._by_finish[: (winners or len(plays)) // 2]  # In a crowd, start at the median.

    def leader(self, seconds: float) -> Position | None:
        """The place for the camera to follow."""
        for route, speed in self._by_finish:
            if seconds * speed <= route.ticks:
                pose = route.pose(seconds * speed)
                return pose.x, pose.y
        return None

    def paint_open_doors(self, painter: QPainter, canvas: Canvas, seconds: float) -> None:
        """Only for a lone ghost: several would not agree on which are open."""
        if len(self._by_finish) == 1:
            route, speed = self._by_finish[0]
            self._removed.set(route.pose(seconds * speed).keys)
            with canvas.art(painter) as art:
                visible = canvas.view.visible(canvas.level)
                self._removed.paint(painter, art, visible, canvas.shows_grid)

    def paint(self, painter: QPainter, canvas: Canvas, moment: Moment, stale: bool) -> None:
        level, opacity = canvas.level, _STALE_OPACITY if stale else 1
        visible = canvas.view.visible(level)
        with canvas.art(painter) as art:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for (team, badge), footing in zip(self.teams, self._footings, strict=True):
                time, single = moment.seconds * team.character.speed, len(team.routes) == 1
                for route in team.routes:
                    pose = footing.pose(route, moment)
                    if not -_TRAIL_TICKS < pose.x - visible.x < visible.width + _TRAIL_TICKS:
                        continue
                    painter.setOpacity(opacity)
                    if time >= route.ticks - 1e-9 and not route.won:
                        _paint_loss(painter, art, (pose.x, min(pose.y, level.height - 1)), badge)
                        continue
                    if single:
                        _paint_trail(painter, art, route, time, badge, team.character)
                    painter.setOpacity(opacity * (_SINGLE_OPACITY if single else _CROWD_OPACITY))
                    paint_pose(painter, art, pose, badge, team.character)

    def paint_results(self, painter: QPainter, corner: QPointF, stale: bool) -> None:
        rows = [
            [
                plates.shape(badge),
                plates.words(team.character.label, bold=True),
                plates.words(team.summary, plates.SOFT),
            ]
            for team, badge in self.teams
        ]
        painter.setOpacity(_STALE_OPACITY if stale else 1)
        plates.paint_plate(painter, corner + QPointF(0, 2), 0, *rows)


def _paint_trail(
    painter: QPainter,
    art: LevelPainter,
    route: Route,
    time: float,
    badge: Badge,
    character: Character,
) -> None:
    done = min(int(time), route.ticks)
    strokes: list[list[Position]] = [
        [*way] for way in route.strokes(max(done - _TRAIL_TICKS, 0), done)
    ]
    if done < route.ticks and len(route.pieces(done + 1)) == 1:
        strokes[-1].append(route.pose(time)[:2])
    pen = QPen(faded(badge.colour, 0.55), art.size / 7)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(pen)
    middle = (character.width - 1) / 2
    for stroke in strokes:
        painter.drawPolyline(QPolygonF([art.centre((x + middle, y)) for x, y in stroke]))


def _paint_loss(painter: QPainter, art: LevelPainter, place: Position, badge: Badge) -> None:
    centre, reach = art.centre(place), _CROSS * art.size
    arms = QPointF(reach, reach), QPointF(reach, -reach)
    for colour, width in ((QColor(16, 20, 28), 5), (QColor(badge.colour), 9)):
        pen = QPen(colour, art.size / width)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        painter.setPen(pen)
        painter.drawLines([QLineF(centre - arm, centre + arm) for arm in arms])
