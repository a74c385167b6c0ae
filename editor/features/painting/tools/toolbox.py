"""The table of tools, and which of them is in use."""

from typing import NamedTuple

from editor.features.painting.tools.checkpoints import CheckpointTool
from editor.features.painting.tools.drawing import (
    BrushTool,
    EraserTool,
    FillTool,
    LineTool,
    PickTool,
    RectangleTool,
    TileTool,
)
from editor.features.painting.tools.locks import LockTool
from editor.features.painting.tools.portals import PortalTool
from editor.features.painting.tools.routes import RouteTool
from editor.features.painting.tools.selecting import SelectTool
from editor.features.painting.tools.springs import SpringTool
from editor.features.painting.tools.starts import StartTool
from editor.features.painting.tools.tool_state import EditingTool, ToolState
from editor.shell.workbench import Workbench
from solver_core.model import Cell, Tile
from solver_core.model.editing.clips import Clip


class ToolEntry(NamedTuple):
    name: str
    """Also the name of its icon."""
    label: str
    key: str
    tool: EditingTool
    hint: str


class _GoalBrush(BrushTool):
    FIXED_TILE = Tile.GOAL


class Toolbox:
    def __init__(self, workbench: Workbench) -> None:
        self._canvas = workbench.canvas
        self.state = state = ToolState(workbench)
        self.brush = BrushTool(state)
        self.selector = SelectTool(state)
        self.starts = StartTool(state)
        self.routes = RouteTool(state)
        self.portals = PortalTool(state)
        self.springs = SpringTool(state)
        self.checkpoints = CheckpointTool(state)
        self.locks = LockTool(state)
        tools = {
            "brush": ("Brush", "B", self.brush),
            "eraser": ("Eraser", "E", EraserTool(state)),
            "line": ("Line", "L", LineTool(state)),
            "rectangle": ("Rectangle", "P", RectangleTool(state)),
            "fill": ("Fill", "F", FillTool(state)),
            "pick": ("Pick", "I", PickTool(state)),
            "select": ("Select", "R", self.selector),
            "start": ("Start", "S", self.starts),
            "goal": ("Goal", "G", _GoalBrush(state)),
            "route": ("Enemies and lifts", "N", self.routes),
            "portal": ("Portal", "O", self.portals),
            "spring": ("Spring height", "U", self.springs),
            "checkpoint": ("Checkpoint", "H", self.checkpoints),
            "lock": ("Lock regions", "K", self.locks),
        }
        self.entries = [ToolEntry(name, *tool, _HINTS[name]) for name, tool in tools.items()]
        self._last_painter: EditingTool = self.brush
        state.picked.connect(lambda: self.use(self._last_painter))
        state.cell_picked.connect(self._pick)
        self.use(self.brush)

    @property
    def current(self) -> ToolEntry:
        return next(entry for entry in self.entries if entry.tool is self._canvas.tool)

    @property
    def stamp(self) -> Clip | None:
        """The stamp that the tool in use paints with."""
        return self._canvas.tool.stamp if isinstance(self._canvas.tool, TileTool) else None

    def use(self, tool: EditingTool) -> None:
        if isinstance(tool, TileTool) and not tool.FIXED_TILE:
            self._last_painter = tool
        if tool is not self.selector:
            self.selector.select()
        self._canvas.use_tool(tool)
        self.state.changed.emit()

    def _pick(self, cell: Cell) -> None:
        for tool in (self.routes, self.checkpoints, self.portals):
            if tool.select_at(cell):
                self.use(tool)
                return
        self.state.pick(self.state.workbench.document.level.tile(cell))


_HINTS = {
    "brush": "Drag to paint. Shift+click draws a line. Right-click picks. Right-drag: a stamp",
    "eraser": "Drag to erase tiles, entities and characters' own starts",
    "line": "Drag a line. Shift keeps it level or upright",
    "rectangle": "Drag a block. Shift leaves it hollow",
    "fill": "Click to fill an area of the same tile",
    "pick": "Click a tile or an entity to place more like it. Drag to capture a stamp",
    "select": "Drag to select, then drag to move. Shift adds. Ctrl+drag copies. X and Y flip",
    "start": "Click: the start. Shift+click: the chosen character's own. Right-click removes",
    "goal": "Click or drag to paint goals. Entering any of them wins",
    "route": "Click to add. Shift+click extends the route. Drag its handles. Right-click removes",
    "portal": "Drag from the entrance to the exit. Drag either end later. Right-click removes",
    "spring": "Click to add a spring. Drag up from it to set its height. Right-click removes",
    "checkpoint": "Click to add. The shortest route sets its number and keys. Drag to move",
    "lock": "Drag a region for repairs and tuning to leave alone. Right-click unlocks",
}
