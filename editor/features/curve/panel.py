"""The plot and the controls beside it."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, QPointF, QSize, Qt
from PySide6.QtGui import QCursor, QFocusEvent, QHelpEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QGridLayout,
    QSizePolicy,
    QToolButton,
    QToolTip,
    QWidget,
)

from editor.features.curve.frame import PlotFrame
from editor.features.curve.measures import DIFFICULTY, MEASURES
from editor.features.curve.notes import Footnote, level_summary
from editor.features.curve.series import Series
from editor.features.curve.table import PointTable
from editor.features.curve.zoom import ZoomBox
from editor.shell.workbench import Workbench
from editor.widgets import badge_of, icon, plain_label, tooltip
from editor.widgets.controls import icon_button
from editor.widgets.layouts import NO_MARGINS, STRETCH, column, row
from solver_core.model.editing.packs import position_of

_REDRAW_MS = 50
_SETTING = "curve/measure"
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_ZOOMS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}
_WHOLE = "Show the whole curve. The wheel zooms along the levels, and Ctrl+wheel along the scale"
_NARROW = 520
"""In a narrower panel the controls go above the plot, and the notes under it."""


class CurvePanel(QWidget):
    """On `plot`, x is the level's number from 1, and difficulty runs from 0 to 1."""

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.window)
        self._workbench = workbench
        self._table = PointTable(workbench.figures)
        self._extra_items: list[Any] = []
        self._hovered: int | None = None
        self.series: dict[str, Series] = {}
        remembered = workbench.settings.value(_SETTING)
        self.measure = next((each for each in MEASURES if each.key == remembered), DIFFICULTY)

        self.plot = pg.PlotWidget(self, viewBox=ZoomBox(), enableMenu=False)
        self.plot.setAccessibleName("Figures by level. Left and Right open a level. + and - zoom")
        self.frame = PlotFrame(self.plot, workbench.theme)
        self.measures = QComboBox(self)
        self.measures.setAccessibleName("Shown as")
        for index, measure in enumerate(MEASURES):
            self.measures.addItem(measure.title)
            self.measures.setItemData(index, tooltip(measure.tip), Qt.ItemDataRole.ToolTipRole)
        self.measures.setCurrentIndex(MEASURES.index(self.measure))
        self.caveat = plain_label(parent=self, role="muted", wrap=True)
        self.footnote = Footnote(self)
        self.target_button = QToolButton(
            self, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup
        )
        self.target_button.setAccessibleName("Target curve")
        self.target_button.setToolTip("Target curve")
        self.target_button.setIcon(icon("target"))
        self.whole_button = icon_button("fit", _WHOLE, self)
        self.wide_button = QToolButton(self)

        self._controls, self._notes = QWidget(self), QWidget(self)
        self._is_narrow: bool | None = None
        buttons = row(self.target_button, self.whole_button, self.wide_button, STRETCH, spacing=0)
        self._flow = column(
            (self.measures, 1), buttons, on=self._controls, spacing=2, margins=NO_MARGINS
        )
        column(
            self.caveat, (self.footnote, 1), STRETCH, on=self._notes, spacing=0, margins=NO_MARGINS
        )
        # A note that comes or goes must not move the plot.
        self._notes.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._notes.setMinimumHeight(2 * self.fontMetrics().height() + 6)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 2, 0)
        self._grid.setSpacing(3)
        self._grid.setColumnStretch(0, 1)
        self._grid.setRowStretch(1, 1)
        self._arrange()
        self.plot.setMinimumHeight(110)
        self.setFocusProxy(self.plot)

        self._timer = workbench.jobs.timer(_REDRAW_MS, self.redraw)
        self.measures.currentIndexChanged.connect(self._choose_measure)
        self.plot.scene().sigMouseMoved.connect(self._hover)
        self.plot.scene().sigMouseClicked.connect(self._click)
        self.frame.box.sigRangeChanged.connect(self._follow_zoom)
        self.whole_button.clicked.connect(self.frame.box.show_whole)
        self.plot.installEventFilter(self)
        self.plot.viewport().installEventFilter(self)
        workbench.figures.changed.connect(self._redraw_soon)
        workbench.document.loaded.connect(self._table.forget)
        workbench.document.loaded.connect(self.frame.box.show_whole)
        self._show_measure()

    def sizeHint(self) -> QSize:
        return QSize(280, 140)

    @property
    def shows_difficulty(self) -> bool:
        return self.measure is DIFFICULTY

    def show_difficulty(self) -> None:
        self.measures.setCurrentIndex(MEASURES.index(DIFFICULTY))

    def add_item(self, item: Any) -> None:
        """Add a graphics item that is shown with difficulty, and hidden with other measures."""
        self._extra_items.append(item)
        self.plot.addItem(item, ignoreBounds=True)
        item.setVisible(self.shows_difficulty)

    def redraw(self) -> None:
        workbench = self._workbench
        pack = workbench.document.pack
        span = len(pack.levels)
        points = self._table.read(pack, self.measure, workbench.view.slip)
        heights = np.concatenate([each.heights for each in points.values()])
        open_index = position_of(pack, workbench.document.level.id)
        self.frame.fit(self.measure, span, heights[np.isfinite(heights)].max(initial=0))
        self.frame.mark(open_index + 1)
        if self.shows_difficulty:
            self.footnote.show_level(points.values(), open_index)

        badges = {id_: badge_of(pack, id_) for id_ in points}
        for id_ in [id_ for id_, old in self.series.items() if old.badge != badges.get(id_)]:
            self.series.pop(id_).remove()
        in_view = self.frame.numbers_in_view
        spacing = min(0.8 / len(points), len(in_view) / 60)
        for position, (id_, badge) in enumerate(badges.items()):
            if id_ not in self.series:
                self.series[id_] = Series(self.plot, badge)
            nudge = (position - (len(points) - 1) / 2) * spacing
            self.series[id_].draw(points[id_], self.frame.lane_height, nudge, open_index, in_view)

    def showEvent(self, event: QShowEvent) -> None:
        self.redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        self._redraw_soon()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hovered = None
        elif isinstance(event, QFocusEvent) and watched is self.plot:
            self.frame.show_focus(event.gotFocus())
        elif isinstance(event, QHelpEvent) and self._hovered is not None:
            # Otherwise the scene handles the tooltip event, and hides our summary.
            if not any(item.toolTip() for item in self.plot.items(event.pos())):
                self._show_summary(self._hovered)
                return True
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            step = _STEPS.get(Qt.Key(event.key()))
            document = self._workbench.document
            position = position_of(document.pack, document.level.id)
            if step and self.plot.scene().focusItem() not in self._extra_items:
                self._open(position + step)
                return True
            if zoom := _ZOOMS.get(Qt.Key(event.key())):
                self.frame.box.zoom(zoom, position + 1)
                return True
        return False

    def _arrange(self) -> None:
        is_narrow = self.width() < _NARROW
        if is_narrow == self._is_narrow:
            return
        self._is_narrow, grid = is_narrow, self._grid
        places = (
            ((0, 0, 1, 2), (1, 0, 1, 2), (2, 0, 1, 2))
            if is_narrow
            else ((0, 1, 1, 1), (0, 0, 3, 1), (1, 1, 2, 1))
        )
        for part, place in zip((self._controls, self.plot, self._notes), places, strict=True):
            grid.removeWidget(part)
            grid.addWidget(part, *place)
        directions = QBoxLayout.Direction
        self._flow.setDirection(directions.LeftToRight if is_narrow else directions.TopToBottom)

    def _follow_zoom(self, *_: object) -> None:
        self.whole_button.setEnabled(any(map(self.frame.box.is_zoomed, (0, 1))))
        self._redraw_soon()

    def _redraw_soon(self) -> None:
        if self.isVisible() and not self._timer.isActive():
            levels = len(self._workbench.document.pack.levels)
            self._timer.start(_REDRAW_MS + levels // 2)  # A long curve costs more to draw.

    def _choose_measure(self, index: int) -> None:
        self.measure = MEASURES[index]
        self._table.forget()
        self._workbench.settings.setValue(_SETTING, self.measure.key)
        self._show_measure()

    def _show_measure(self) -> None:
        self.measures.setToolTip(tooltip(self.measure.tip))
        self.caveat.setText(self.measure.caveat)
        self.caveat.setVisible(bool(self.measure.caveat))
        self.target_button.setVisible(not self.measure.caveat)
        self.footnote.setVisible(self.shows_difficulty)
        for item in self._extra_items:
            item.setVisible(self.shows_difficulty)
        self.redraw()

    def _index_at(self, position: QPointF) -> int | None:
        box = self.plot.getViewBox()
        index: int = round(box.mapSceneToView(position).x()) - 1
        inside = box.sceneBoundingRect().contains(position)
        return index if inside and 0 <= index < len(self._workbench.document.pack.levels) else None

    def _hover(self, position: QPointF) -> None:
        dragging = bool(self.plot.scene().dragButtons)
        index = None if dragging else self._index_at(position)
        if index == self._hovered:
            return
        self._hovered = index
        if index is None:
            QToolTip.hideText()
        else:
            self._show_summary(index)

    def _show_summary(self, index: int) -> None:
        if index < len(self._workbench.document.pack.levels):
            summary = level_summary(self._workbench, index, self.measure)
            QToolTip.showText(QCursor.pos(), summary, self.plot)

    def _click(self, event: Any) -> None:
        index = self._index_at(event.scenePos())
        ours = event.button() == Qt.MouseButton.LeftButton and not event.isAccepted()
        if ours and index is not None:
            self._open(index)

    def _open(self, index: int) -> None:
        document = self._workbench.document
        if 0 <= index < len(document.pack.levels):
            document.open_level(document.pack.levels[index].id)
