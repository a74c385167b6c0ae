"""The curve: each character's figures along the order of play."""

from editor.features.curve import target
from editor.features.curve.panel import CurvePanel
from editor.shell.docks import Place
from editor.shell.workbench import Workbench

__all__ = ["curve_of", "install"]


def install(workbench: Workbench) -> None:
    target.install(workbench, curve_of(workbench))


def curve_of(workbench: Workbench) -> CurvePanel:
    """The window's curve, installed now if need be, so that features load in any order."""
    if panel := workbench.window.findChild(CurvePanel):
        return panel
    panel = CurvePanel(workbench)
    workbench.add_dock("curve", "Curve", panel, Place.BOTTOM, order=10)
    return panel
