"""Shows why: overlays, the risk strip, problems, what makes a level hard, and the route tree."""

from functools import partial

from editor.features import characters
from editor.features.insight.blockages import BlockageNotes
from editor.features.insight.hardness import HardnessPanel
from editor.features.insight.inspector import Inspector
from editor.features.insight.legs import leg_note
from editor.features.insight.overlays import Overlays
from editor.features.insight.problems_panel import ProblemsPanel
from editor.features.insight.risk_strip import RiskStrip
from editor.features.insight.tree_panel import TreePanel
from editor.shell.docks import DockPlace
from editor.shell.workbench import Workbench

__all__ = ["Inspector", "install"]


def install(workbench: Workbench) -> Overlays:
    overlays = Overlays(workbench)
    BlockageNotes(workbench, overlays)
    workbench.require(characters.install).add_notes(partial(leg_note, workbench))
    strip = RiskStrip(workbench)
    workbench.add_under_canvas(strip)
    workbench.add_under_canvas(strip.legs)
    add = partial(workbench.add_dock, place=DockPlace.RIGHT_BOTTOM)
    problems = ProblemsPanel(workbench, overlays)
    dock = add("problems", "Problems", problems, order=10, shortcut="F8")
    # On a small screen the panel is behind the curve, so its tab says when to look.
    problems.counted.connect(lambda n: dock.setWindowTitle(f"Problems ({n})" if n else "Problems"))
    problems.stepped.connect(partial(workbench.docks.bring_up, dock))
    add("hardness", "Why hard", HardnessPanel(workbench), order=11, shortcut="Shift+F8")
    add("routes", "Routes", TreePanel(workbench), order=12, shortcut="Ctrl+F8")
    return overlays
