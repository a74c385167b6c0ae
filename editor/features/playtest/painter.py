"""Draws what a play changes: the character, the movers, and tiles that are taken or opened."""

from PySide6.QtGui import QPainter

from editor.canvas.canvas import Canvas
from editor.features.playtest.actors import paint_movers_at, paint_pose
from editor.features.playtest.removed_tiles import RemovedTiles
from editor.widgets import Badge
from solver_core.model import Cell, Tile
from solver_core.playtest.game import Game
from solver_core.playtest.movers import Moment


class PlayPainter:
    def __init__(self, canvas: Canvas, game: Game, badge: Badge) -> None:
        self._canvas, self._game, self.badge = canvas, game, badge
        self.removed = RemovedTiles(game.session.level)
        self.restart()

    def restart(self) -> None:
        self._session, self._ticks = self._game.session, 0
        self._coins: frozenset[Cell] = frozenset()
        self.catch_up()

    def catch_up(self) -> None:
        game, session = self._game, self._game.session
        if session is not self._session:
            self._session, self._ticks = session, 0
        for tick in range(self._ticks + 1, game.ticks + 1):
            self._coins |= {at for at in session.cells(tick) if session.level.tile(at) is Tile.COIN}
        self._ticks = game.ticks
        self.removed.set(game.pose.keys, self._coins)

    def paint(self, painter: QPainter) -> None:
        game, level = self._game, self._game.session.level
        visible = self._canvas.view.visible(level)
        with self._canvas.art(painter) as art:
            self.removed.paint(painter, art, visible, self._canvas.shows_grid)
            art.paint_fixtures(painter, level, visible, routes=False)
            paint_movers_at(painter, art, level, visible, Moment(game.seconds))
            paint_pose(painter, art, game.pose, self.badge, game.session.character)
