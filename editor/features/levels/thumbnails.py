"""Thumbnails, drawn only for rows on screen and one at a time between other events."""

from collections import OrderedDict
from typing import NamedTuple

from PySide6.QtCore import QObject, QSize, QTimer, Signal
from PySide6.QtGui import QImage

from editor.look import Colours, thumbnail
from solver_core.model import Level

_KEPT = 200
_REDRAW_MS = 150
"""How long an edited level keeps its old picture, so that a stroke does not redraw it per cell."""


class _Order(NamedTuple):
    level: Level
    colours: Colours
    box: QSize


class Thumbnails(QObject):
    drawn = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._images: OrderedDict[str, tuple[_Order, QImage]] = OrderedDict()
        self._wanted: dict[str, _Order] = {}
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._draw_one)

    def get(self, level: Level, colours: Colours, box: QSize) -> QImage | None:
        """The latest picture of the level, if any. `drawn` tells when there is a newer one."""
        order = _Order(level, colours, box)
        done, image = self._images.get(level.id, (None, None))
        if done == order:
            self._images.move_to_end(level.id)
        else:
            self._wanted[level.id] = order
            if not self._timer.isActive():
                self._timer.start(0 if image is None else _REDRAW_MS)
        return image

    def forget(self) -> None:
        self._images.clear()
        self._wanted.clear()

    def _draw_one(self) -> None:
        if not self._wanted:
            return
        level_id, order = next(iter(self._wanted.items()))
        # The repaint that follows asks again for those that are still on screen.
        more = len(self._wanted) > 1
        self._wanted.clear()
        self._images[level_id] = order, thumbnail(*order)
        if len(self._images) > _KEPT:
            self._images.popitem(last=False)
        self.drawn.emit()
        if more:
            self._timer.start(5)
