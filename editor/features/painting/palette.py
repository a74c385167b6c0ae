"""The panel of tiles."""

from PySide6.QtCore import QModelIndex, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QWidget

from editor.features.painting.tools.tool_state import ToolState
from editor.widgets import icon, tile_swatch, tooltip
from solver_core.model import TILES, Tile

PALETTE = tuple(TILES)
_SWATCH, _CELL = 24, 28


class Palette(QListWidget):
    def __init__(self, state: ToolState, parent: QWidget) -> None:
        super().__init__(parent)
        self._state = state
        self.setAccessibleName("Tiles")
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setIconSize(QSize(_SWATCH, _SWATCH))
        self.setGridSize(QSize(_CELL, _CELL))
        self.setMinimumSize(3 * _CELL, 3 * _CELL + 4)
        self.setStyleSheet(
            "Palette::item { border: 2px solid transparent; border-radius: 4px; }"
            "Palette::item:selected { border-color: palette(highlight); }"
        )
        for tile in PALETTE:
            item = QListWidgetItem(self)
            item.setIcon(_icon(tile))
            item.setSizeHint(QSize(_CELL, _CELL))
            item.setToolTip(tooltip(TILES[tile].help, tile.label))
            item.setData(Qt.ItemDataRole.AccessibleTextRole, tile.label)
        self._follow_state()
        self.currentRowChanged.connect(lambda row: state.pick(PALETTE[row]))
        self.clicked.connect(self._choose)
        self.activated.connect(self._choose)
        state.changed.connect(self._follow_state)

    def sizeHint(self) -> QSize:
        return QSize(6 * _CELL + 6, 3 * _CELL + 4)

    def _choose(self, index: QModelIndex) -> None:
        self._state.pick(PALETTE[index.row()])
        self._state.workbench.canvas.setFocus()

    def _follow_state(self) -> None:
        with QSignalBlocker(self):
            self.setCurrentRow(PALETTE.index(self._state.tile))


def _icon(tile: Tile) -> QIcon:
    if tile is Tile.EMPTY:
        return icon("eraser")
    result = QIcon()
    for scale in (1, 2, 3):
        pixmap = QPixmap.fromImage(tile_swatch(tile, _SWATCH * scale))
        for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
            result.addPixmap(pixmap, mode)
    return result
