"""The target curve on the plot, with points to drag, add and remove."""

from dataclasses import replace
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from editor.features.curve.panel import CurvePanel
from editor.shell.workbench import Workbench
from editor.widgets.plots import TargetBand
from solver_core.model import TargetCurve
from solver_core.model.target import Point
from solver_core.phrasing import percent

_GRIP = 7
"""How near, in pixels, the pointer must be."""
_LEFT, _RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
_HINT = "Drag a point, or the line to add one. Right-click removes a point."


class TargetHandles(pg.GraphicsObject):  # type: ignore[misc]
    """Covers the plot, but takes only the mouse events near the curve."""

    def __init__(self, workbench: Workbench, panel: CurvePanel) -> None:
        super().__init__()
        self._workbench, self._document, self._panel = workbench, workbench.document, panel
        self._band = TargetBand()
        self._highlighted: int | None = None
        self._is_near = False
        self._drag: tuple[object, int, TargetCurve] | None = None
        """Its undo gesture, the point's index, and the curve as it began."""
        self._drawn: object = None
        self.setZValue(5)
        for item in (*self._band.items, self):
            panel.add_item(item)
        self._document.changed.connect(self._redraw)
        workbench.theme.follow(panel, self._restyle)
        self._redraw()

    def boundingRect(self) -> QRectF:
        return QRectF(self.viewRect() or QRectF())

    def viewTransformChanged(self) -> None:
        super().viewTransformChanged()
        self.prepareGeometryChange()

    def paint(self, painter: QPainter, *_: Any) -> None:
        if not (curve := self._document.pack.target):
            return
        colours, to_device = self._workbench.theme.colours, painter.transform()
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colours.text, 1.2))
        radius = 3.5 if len(curve.points) < 60 else 1.5
        for index, point in enumerate(curve.points):
            painter.setBrush(colours.accent if index == self._highlighted else colours.plot)
            size = 5 if index == self._highlighted else radius
            painter.drawEllipse(to_device.map(QPointF(*self._on_plot(point))), size, size)

    def scene_position(self, point: Point) -> QPointF:
        position: QPointF = self.mapToScene(QPointF(*self._on_plot(point)))
        return position

    def hoverEvent(self, event: Any) -> None:
        if self._drag:
            return
        position = None if event.isExit() else event.scenePos()
        lit = None if position is None else self._point_at(position)
        is_near = position is not None and (lit is not None or self._is_on_line(position))
        if is_near:
            event.acceptDrags(_LEFT)
        if is_near and not self._is_near:
            self.setCursor(Qt.CursorShape.SizeAllCursor)
            self._workbench.say(_HINT)
        elif self._is_near and not is_near:
            self.unsetCursor()
        if (lit, is_near) != (self._highlighted, self._is_near):
            self._highlighted, self._is_near = lit, is_near
            self.update()

    def mouseClickEvent(self, event: Any) -> None:
        curve, index = self._document.pack.target, self._point_at(event.scenePos())
        if curve and index is not None and event.button() == _RIGHT and len(curve.points) > 1:
            event.accept()
            self._highlighted = None
            rest = curve.points[:index] + curve.points[index + 1 :]
            self._set("Remove a target point", curve, rest)

    def mouseDragEvent(self, event: Any) -> None:
        if event.isStart() and event.button() == _LEFT:
            self._drag = self._grab(event.buttonDownScenePos())
        if not self._drag:
            event.ignore()
            return
        event.accept()
        gesture, index, curve = self._drag
        position, difficulty = self._point_from(event.scenePos())
        before, after = curve.points[:index], curve.points[index + 1 :]
        position = min(max(position, before[-1][0] if before else 0), after[0][0] if after else 1)
        self._highlighted = index
        points = (*before, (position, difficulty), *after)
        self._set("Drag the target curve", curve, points, gesture)
        number = 1 + position * (len(self._document.pack.levels) - 1)
        self._workbench.say(f"Target at level {number:.3g}: {percent(difficulty)}")
        if event.isFinish():
            self._drag = None

    def _grab(self, position: QPointF) -> tuple[object, int, TargetCurve] | None:
        """The point under the pointer, or a new one if that is on the line."""
        curve, index = self._document.pack.target, self._point_at(position)
        if curve and index is not None:
            return object(), index, curve
        if not (curve and self._is_on_line(position)):
            return None
        new = self._point_from(position)
        index = sum(point[0] <= new[0] for point in curve.points)
        points = (*curve.points[:index], new, *curve.points[index:])
        return object(), index, replace(curve, points=points)

    def _set(
        self, text: str, curve: TargetCurve, points: tuple[Point, ...], gesture: object = None
    ) -> None:
        target = replace(curve, points=points)
        self._document.apply(text, lambda pack: replace(pack, target=target), gesture=gesture)

    @property
    def _length(self) -> float:
        """The curve's width on the plot. With one level, it is drawn in the space beside it."""
        return len(self._document.pack.levels) - 1 or 0.45

    def _on_plot(self, point: Point) -> tuple[float, float]:
        return 1 + point[0] * self._length, point[1]

    def _point_from(self, position: QPointF) -> Point:
        """Snapped to whole percents, and to a level when near one."""
        place = self.mapFromScene(position)
        along = place.x() - 1
        if self._length >= 1 and abs(along - round(along)) < _GRIP * self.pixelWidth():
            along = round(along)
        return round(min(max(along / self._length, 0), 1), 4), round(min(max(place.y(), 0), 1), 2)

    def _point_at(self, position: QPointF) -> int | None:
        curve = self._document.pack.target
        offsets = [self.scene_position(each) - position for each in curve.points] if curve else []
        near = [(abs(complex(each.x(), each.y())), index) for index, each in enumerate(offsets)]
        return min(near)[1] if near and min(near)[0] <= _GRIP else None

    def _is_on_line(self, position: QPointF) -> bool:
        curve = self._document.pack.target
        along = (self.mapFromScene(position).x() - 1) / self._length
        if not curve or not 0 <= along <= 1:
            return False
        return abs(self.scene_position((along, curve.at(along))).y() - position.y()) <= _GRIP

    def _redraw(self) -> None:
        curve = self._document.pack.target
        if (curve, self._length) == self._drawn:
            return
        self._drawn = curve, self._length
        points = [(0, curve.at(0)), *curve.points, (1, curve.points[-1][1])] if curve else []
        self._band.draw([self._on_plot(each) for each in points], curve.tolerance if curve else 0)
        self.update()

    def _restyle(self) -> None:
        self._band.restyle(self._workbench.theme.colours)
        self.update()
