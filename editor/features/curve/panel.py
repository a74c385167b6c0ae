"""The plot and the controls beside it."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, QPointF, QSize, Qt
from PySide6.QtGui import QCursor, QFocusEvent, QHelpEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QToolButton, QToolTip, QWidget

from editor.features.curve.frame import PlotFrame
from editor.features.curve.measures import DIFFICULTY, MEASURES
from editor.features.curve.notes import Footnote, level_summary
from editor.features.curve.series import Series
from editor.features.curve.table import PointTable
from editor.shell.workbench import Workbench
from editor.widgets import badge_of, icon, plain_label, tooltip
from editor.widgets.layouts import STRETCH, column, row
from solver_core.model.editing.packs import position_of

_REDRAW_MS = 50
_SETTING = "curve/measure"
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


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

        self.plot = pg.PlotWidget(self, enableMenu=False)
        self.plot.setAccessibleName("Figures by level. Left and Right open the next level")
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
        self.target_button.setText("Target curve")
        self.target_button.setIcon(icon("target"))
        self.target_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.caveat.setMaximumWidth(self.measures.sizeHint().width())
        side = self.measures, self.caveat, self.target_button, (self.footnote, 1), STRETCH
        row((self.plot, 1), column(*side, spacing=3), on=self, margins=(0, 0, 2, 0))
        self.plot.setMinimumHeight(110)
        self.setFocusProxy(self.plot)

        self._timer = workbench.jobs.timer(_REDRAW_MS, self.redraw)
        self.measures.currentIndexChanged.connect(self._choose_measure)
        self.plot.scene().sigMouseMoved.connect(self._hover)
        self.plot.scene().sigMouseClicked.connect(self._click)
        self.plot.installEventFilter(self)
        self.plot.viewport().installEventFilter(self)
        workbench.figures.changed.connect(self._redraw_soon)
        workbench.document.loaded.connect(self._table.forget)
        self._show_measure()

    def sizeHint(self) -> QSize:
        return QSize(600, 140)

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
        spacing = min(0.8 / len(points), span / 60)
        for position, (id_, badge) in enumerate(badges.items()):
            if id_ not in self.series:
                self.series[id_] = Series(self.plot, badge)
            nudge = (position - (len(points) - 1) / 2) * spacing
            self.series[id_].draw(points[id_], self.frame.lane_height, nudge, open_index)

    def showEvent(self, event: QShowEvent) -> None:
        self.redraw()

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
            if step and self.plot.scene().focusItem() not in self._extra_items:
                document = self._workbench.document
                self._open(position_of(document.pack, document.level.id) + step)
                return True
        return False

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
