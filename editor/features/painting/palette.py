"""The panel of tiles and entities."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QWidget

from editor.features.painting.tools.drawing import TileTool
from editor.features.painting.tools.tool_state import EditingTool
from editor.features.painting.tools.toolbox import Toolbox
from editor.widgets import icon, tile_swatch, tooltip
from editor.widgets.pictures import sprite_swatch
from solver_core.model import TILES, Level, Tile
from solver_core.model.editing.routes import BLINKING, PRESETS, placed_mover
from solver_core.tile_art import mover_sprites

PALETTE = tuple(TILES)
_SWATCH, _CELL, _ROWS = 24, 28, 5
_FLOOR = Level("floor", ("....", "####"))


class EntitySwatch(NamedTuple):
    label: str
    help: str
    icon: QIcon
    tool: EditingTool
    prepare: Callable[[], object] = lambda: None
    is_chosen: Callable[[], bool] = lambda: True

    def choose(self, toolbox: Toolbox) -> None:
        self.prepare()
        toolbox.use(self.tool)


class Palette(QListWidget):
    def __init__(self, toolbox: Toolbox, parent: QWidget) -> None:
        super().__init__(parent)
        self._toolbox, self._state = toolbox, toolbox.state
        self.entities = list(_entity_swatches(toolbox))
        self.setAccessibleName("Tiles")
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setIconSize(QSize(_SWATCH, _SWATCH))
        self.setGridSize(QSize(_CELL, _CELL))
        self.setMinimumSize(3 * _CELL, _ROWS * _CELL + 4)
        self.setStyleSheet(
            "Palette::item { border: 2px solid transparent; border-radius: 4px; }"
            "Palette::item:selected { border-color: palette(highlight); }"
        )
        for tile in PALETTE:
            art = icon("eraser") if tile is Tile.EMPTY else _icon(partial(tile_swatch, tile))
            self._add(tile.label, TILES[tile].help, art)
        for entity in self.entities:
            self._add(entity.label, entity.help, entity.icon)
        self._follow_state()
        self.currentRowChanged.connect(self._pick)
        self.clicked.connect(self._choose)
        self.activated.connect(self._choose)
        self._state.changed.connect(self._follow_state)

    def sizeHint(self) -> QSize:
        return QSize(6 * _CELL + 6, _ROWS * _CELL + 4)

    def _add(self, label: str, help_text: str, art: QIcon) -> None:
        item = QListWidgetItem(self)
        item.setIcon(art)
        item.setSizeHint(QSize(_CELL, _CELL))
        item.setToolTip(tooltip(help_text, label))
        item.setData(Qt.ItemDataRole.AccessibleTextRole, label)

    def _pick(self, row: int) -> None:
        if row < len(PALETTE):
            self._state.pick(PALETTE[row])
        else:
            self.entities[row - len(PALETTE)].choose(self._toolbox)

    def _choose(self, index: QModelIndex) -> None:
        self._pick(index.row())
        self._state.workbench.canvas.setFocus()

    def _follow_state(self) -> None:
        tool, rows = self._toolbox.current.tool, enumerate(self.entities, len(PALETTE))
        chosen = (row for row, each in rows if each.tool is tool and each.is_chosen())
        tile = PALETTE.index(tool.ink() if isinstance(tool, TileTool) else self._state.tile)
        with QSignalBlocker(self):
            self.setCurrentRow(next(chosen, -1 if self._toolbox.stamp else tile))


def _entity_swatches(toolbox: Toolbox) -> Iterator[EntitySwatch]:
    routes, portals = toolbox.routes, toolbox.portals

    def sprite(name: str, *, fading: bool = False) -> QIcon:
        return _icon(partial(sprite_swatch, name, fading=fading))

    for preset in PRESETS:
        sample = placed_mover(_FLOOR, preset, replace(preset.mover, width=1), (0, 0))
        yield EntitySwatch(
            preset.label,
            preset.help,
            sprite(mover_sprites(_FLOOR, sample)[0].name, fading=preset is BLINKING),
            routes,
            partial(routes.choose, preset),
            partial(lambda wanted: routes.preset is wanted, preset),
        )
    for label, how, art, touch in (
        ("Doorway", "entered with up", "doorway", False),
        ("Touch portal", "that works on contact", "portal", True),
    ):
        yield EntitySwatch(
            label,
            f"A one-way portal {how}",
            sprite(art),
            portals,
            partial(portals.choose, touch),
            partial(lambda wanted: portals.touch == wanted, touch),
        )
    restart = "A player who loses starts again here"
    yield EntitySwatch("Checkpoint", restart, sprite("checkpoint"), toolbox.checkpoints)
    throw = "Place a spring, or set how high one throws"
    yield EntitySwatch("Spring height", throw, icon("spring"), toolbox.springs)


def _icon(draw: Callable[[int], QImage]) -> QIcon:
    result = QIcon()
    for scale in (1, 2, 3):
        pixmap = QPixmap.fromImage(draw(_SWATCH * scale))
        for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
            result.addPixmap(pixmap, mode)
    return result
