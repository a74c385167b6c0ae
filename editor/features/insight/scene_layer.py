"""Paints a scene on the canvas from cached squares, so that scrolling only copies pixels."""

import math
from dataclasses import replace

from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

from editor.canvas.overlays.scene import OverlayScene
from editor.canvas.viewport import Viewport
from editor.widgets.svg import blank_image

STALE_OPACITY = 0.35
_SIDE = 256
"""In device pixels."""


class SceneLayer:
    def __init__(self) -> None:
        self._scene: OverlayScene | None = None
        self._zoom = (0.0, 0.0)
        self._squares: dict[tuple[int, int], QImage] = {}

    def paint(
        self, painter: QPainter, view: Viewport, scene: OverlayScene | None, stale: bool
    ) -> None:
        if scene is not self._scene or self._zoom != (view.scale, view.ratio):
            self._scene, self._zoom, self._squares = scene, (view.scale, view.ratio), {}
        if scene is None or not scene.marks:
            return
        side = _SIDE / view.ratio
        columns = range(math.floor(-view.left / side), math.ceil((view.width - view.left) / side))
        rows = range(math.floor(-view.top / side), math.ceil((view.height - view.top) / side))
        self._squares = {
            (x, y): self._squares.get((x, y)) or _square(scene, view, x, y)
            for x in columns
            for y in rows
        }
        painter.setOpacity(STALE_OPACITY if stale else 1)
        for (x, y), image in self._squares.items():
            painter.drawImage(QPointF(view.left + x * side, view.top + y * side), image)


def _square(scene: OverlayScene, view: Viewport, x: int, y: int) -> QImage:
    image, side = blank_image(_SIDE, _SIDE), _SIDE / view.ratio
    image.setDevicePixelRatio(view.ratio)
    extent = math.ceil(side)
    with QPainter(image) as painter:
        scene.paint_marks(
            painter, replace(view, left=-x * side, top=-y * side, width=extent, height=extent)
        )
    return image
