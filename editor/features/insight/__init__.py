"""Shows why: overlays, the risk strip, problems, what makes a level hard, and the route tree."""

from editor.features.insight.blockages import BlockageNotes
from editor.features.insight.hardness import HardnessPanel
from editor.features.insight.overlays import Overlays
from editor.features.insight.problems_panel import ProblemsPanel
from editor.features.insight.risk_strip import RiskStrip
from editor.features.insight.tree_panel import TreePanel
from editor.shell.docks import DockPlace
from editor.shell.workbench import Workbench


def install(workbench: Workbench) -> None:
    overlays = Overlays(workbench)
    BlockageNotes(workbench, overlays)
    workbench.add_under_canvas(RiskStrip(workbench))
    panels = (
        ("problems", "Problems", ProblemsPanel(workbench, overlays), "F8"),
        ("hardness", "Why hard", HardnessPanel(workbench), "Shift+F8"),
        ("routes", "Routes", TreePanel(workbench), "Ctrl+F8"),
    )
    for order, (name, title, panel, shortcut) in enumerate(panels, start=10):
        workbench.add_dock(
            name, title, panel, DockPlace.RIGHT_BOTTOM, order=order, shortcut=shortcut
        )
