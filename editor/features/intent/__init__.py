"""Marks that say what a level is for: their tool, their form and their picture on the canvas."""

from editor.canvas.canvas import ACTORS_Z
from editor.features import insight, painting
from editor.features.intent.layer import MarkLayer
from editor.features.intent.tool import MarkTool
from editor.shell.workbench import Workbench

_HINT = (
    "Click a pick-up or drag a region. Click a mark to edit it, or drag it. "
    "Shift+drag starts inside a mark. Right-click removes"
)


def install(workbench: Workbench) -> MarkLayer:
    tool = MarkTool(workbench.require(painting.install).state)
    painting.add_tool(workbench, painting.ToolEntry("mark", "Mark intent", "M", tool, _HINT))
    workbench.require(insight.install)
    layer = MarkLayer(workbench, workbench.require(insight.Inspector), tool)
    workbench.canvas.add_layer(layer.paint, ACTORS_Z + 5)
    workbench.add_action(
        "view.marks", "Marks", layer.toggle, menu="View", section=40, checked=lambda: layer.shown
    )
    return layer
