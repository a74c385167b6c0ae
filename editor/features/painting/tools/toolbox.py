"""The table of tools, and which of them is in use."""

from typing import NamedTuple

from editor.features.painting.tools.drawing import (
    BrushTool,
    EraserTool,
    FillTool,
    LineTool,
    PickTool,
    RectangleTool,
    TileTool,
)
from editor.features.painting.tools.enemies import EnemyTool
from editor.features.painting.tools.locks import LockTool
from editor.features.painting.tools.selecting import SelectTool
from editor.features.painting.tools.starts import StartTool
from editor.features.painting.tools.tool_state import EditingTool, ToolState
from editor.shell.workbench import Workbench
from solver_core.model import Tile


class ToolEntry(NamedTuple):
    name: str
    """Also the name of its icon."""
    label: str
    key: str
    tool: EditingTool
    hint: str


class _GoalBrush(BrushTool):
    def ink(self) -> Tile:
        return Tile.GOAL


class Toolbox:
    def __init__(self, workbench: Workbench) -> None:
        self._canvas = workbench.canvas
        self.state = state = ToolState(workbench)
        self.brush = BrushTool(state)
        self.selector = SelectTool(state)
        self.starts = StartTool(state)
        self.enemies = EnemyTool(state)
        self.locks = LockTool(state)
        tools = {
            "brush": ("Brush", "B", self.brush),
            "eraser": ("Eraser", "E", EraserTool(state)),
            "line": ("Line", "L", LineTool(state)),
            "rectangle": ("Rectangle", "P", RectangleTool(state)),
            "fill": ("Fill", "F", FillTool(state)),
            "pick": ("Pick a tile", "I", PickTool(state)),
            "select": ("Select", "R", self.selector),
            "start": ("Start", "S", self.starts),
            "goal": ("Goal", "G", _GoalBrush(state)),
            "enemy": ("Enemy", "N", self.enemies),
            "lock": ("Lock regions", "K", self.locks),
        }
        self.entries = [ToolEntry(name, *tool, _HINTS[name]) for name, tool in tools.items()]
        self._last_painter: EditingTool = self.brush
        state.picked.connect(lambda: self.use(self._last_painter))
        self.use(self.brush)

    @property
    def current(self) -> ToolEntry:
        return next(entry for entry in self.entries if entry.tool is self._canvas.tool)

    def use(self, tool: EditingTool) -> None:
        if isinstance(tool, TileTool) and not isinstance(tool, EraserTool | _GoalBrush):
            self._last_painter = tool
        if tool is not self.selector:
            self.selector.select(None)
        self._canvas.use_tool(tool)
        self.state.changed.emit()


_HINTS = {
    "brush": "Drag to paint. Shift+click draws a line. Right-click picks a tile",
    "eraser": "Drag to erase tiles, enemies and characters' own starts",
    "line": "Drag a line. Shift keeps it level or upright",
    "rectangle": "Drag a block. Shift leaves it hollow",
    "fill": "Click to fill an area of the same tile",
    "pick": "Click a tile to paint with it",
    "select": "Drag to select, then drag to move. Ctrl+drag copies. X and Y flip",
    "start": "Click: the start. Shift+click: the chosen character's own. Right-click removes",
    "goal": "Click or drag to paint goals. Entering any of them wins",
    "enemy": "Click to add. Drag an enemy, or the handle at its route's end. Right-click removes",
    "lock": "Drag a region for repairs and tuning to leave alone. Right-click unlocks",
}
