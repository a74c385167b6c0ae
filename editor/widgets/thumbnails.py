"""Thumbnails, drawn only for rows on screen and one at a time between other events."""

from collections import OrderedDict
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QSize, QTimer, Signal
from PySide6.QtGui import QImage

from editor.state.art_library import ArtLibrary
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
    art_revision: int


class Thumbnails(QObject):
    drawn = Signal(str)
    """The id of a level that has a new picture."""

    def __init__(self, parent: QObject, art: ArtLibrary | None = None) -> None:
        """With `art` they are drawn on a worker: the first at each size takes over a frame."""
        super().__init__(parent)
        self._art, self._job = art, f"thumbnail {id(self)}"
        self._images: OrderedDict[str, tuple[_ThumbnailRequest, QImage]] = OrderedDict()
        self._wanted: OrderedDict[str, _ThumbnailRequest] = OrderedDict()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._draw_one)

    def get(self, level: Level, colours: Colours, box: QSize) -> QImage | None:
        """The latest picture of the level, if any. `drawn` tells when there is a newer one."""
        request = _ThumbnailRequest(
            level, colours, box, self._art.revision(level) if self._art else 0
        )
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
                self._timer.start(0 if image is None else _redraw_ms(level))
        return image

    def follow(self, level: Level) -> None:
        """Request a new picture, if it has changed since its picture."""
        if level.id in self._images:
            done, _ = self._images[level.id]
            self.get(level, *self._wanted.get(level.id, done)[1:3])

    def forget(self) -> None:
        if self._art:
            self._art.jobs.cancel(self._job)
        self._images.clear()
        self._wanted.clear()

    def _draw_one(self) -> None:
        if not self._wanted or (self._art and self._art.jobs.is_running(self._job)):
            return
        _, request = self._wanted.popitem(last=False)
        level, colours, box, _ = request
        if self._art:
            game = self._art.to_draw(level)
            self._art.jobs.start(
                self._job,
                lambda _: thumbnail(level, colours, box, game),
                partial(self._keep, request),
                needs_kernels=False,
            )
        else:
            self._keep(request, thumbnail(level, colours, box))

    def _keep(self, request: _ThumbnailRequest, image: QImage) -> None:
        level_id = request.level.id
        self._images[level_id] = request, image
        if len(self._images) > _KEPT:
            self._images.popitem(last=False)
        self.drawn.emit(level_id)
        if self._wanted:
            is_edited = self._wanted.get(level_id, request) != request
            self._timer.start(_redraw_ms(request.level) if is_edited else 5)


def _redraw_ms(level: Level) -> int:
    return max(_REDRAW_MS, level.width * level.height // _CELLS_A_MS)
