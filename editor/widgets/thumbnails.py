"""Thumbnails, drawn only for rows on screen and one at a time between other events."""

from collections import OrderedDict
from typing import NamedTuple

from PySide6.QtCore import QObject, QSize, QTimer, Signal
from PySide6.QtGui import QImage

from editor.widgets import Colours, thumbnail
from solver_core.model import Level

_KEPT = 200
_MOST_WANTED = 64
"""More than fit on screen. Those asked for earlier have scrolled away."""
_REDRAW_MS = 150
"""How long an edited level keeps its old picture, so that a stroke does not redraw it per cell."""
_CELLS_A_MS = 200
"""A large level waits longer, as its picture costs much of a frame."""


class _ThumbnailRequest(NamedTuple):
    level: Level
    colours: Colours
    box: QSize


class Thumbnails(QObject):
    drawn = Signal(str)
    """The id of a level that has a new picture."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._images: OrderedDict[str, tuple[_ThumbnailRequest, QImage]] = OrderedDict()
        self._wanted: OrderedDict[str, _ThumbnailRequest] = OrderedDict()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._draw_one)

    def get(self, level: Level, colours: Colours, box: QSize) -> QImage | None:
        """The latest picture of the level, if any. `drawn` tells when there is a newer one."""
        request = _ThumbnailRequest(level, colours, box)
        done, image = self._images.get(level.id, (None, None))
        if done == request:
            self._images.move_to_end(level.id)
            self._wanted.pop(level.id, None)
        else:
            self._wanted[level.id] = request
            self._wanted.move_to_end(level.id)
            if len(self._wanted) > _MOST_WANTED:
                self._wanted.popitem(last=False)
            if not self._timer.isActive():
                wait = max(_REDRAW_MS, level.width * level.height // _CELLS_A_MS)
                self._timer.start(0 if image is None else wait)
        return image

    def follow(self, level: Level) -> None:
        """Request a new picture, if it has changed since its picture."""
        if level.id in self._images:
            done, _ = self._images[level.id]
            self.get(*self._wanted.get(level.id, done)._replace(level=level))

    def forget(self) -> None:
        self._images.clear()
        self._wanted.clear()

    def _draw_one(self) -> None:
        if not self._wanted:
            return
        level_id, request = self._wanted.popitem(last=False)
        self._images[level_id] = request, thumbnail(*request)
        if len(self._images) > _KEPT:
            self._images.popitem(last=False)
        self.drawn.emit(level_id)
        if self._wanted:
            self._timer.start(5)
