"""The plot of each character's figures by level, and the target curve drawn on it."""

from functools import partial

from editor.features.curve.panel import CurvePanel
from editor.features.curve.target_commands import TargetCommands
from editor.features.curve.target_handles import TargetHandles
from editor.shell.docks import DockPlace
from editor.shell.workbench import Workbench
from solver_core.design.generate.curves import PRESETS

_MENU = "Design/Target curve"


def install(workbench: Workbench) -> CurvePanel:
    panel = CurvePanel(workbench)
    dock = workbench.add_dock("curve", "Curve", panel, DockPlace.BOTTOM, order=5)
    is_wide = partial(workbench.docks.is_at_bottom, dock)
    workbench.add_action(
        "curve.wide",
        "Curve under the canvas",
        lambda: workbench.docks.move(
            dock, DockPlace.RIGHT_BOTTOM if is_wide() else DockPlace.BOTTOM
        ),
        "Shift+F12",
        menu="View",
        section=90,
        icon="curve",
        checked=is_wide,
    )
    TargetHandles(workbench, panel)
    panel.wide_button.setDefaultAction(workbench.actions["curve.wide"])
    commands = TargetCommands(workbench, panel)
    panel.target_button.setMenu(workbench.actions.menu(_MENU, section=10))

    def has_curve() -> bool:
        return workbench.document.pack.target is not None

    add = partial(workbench.add_action, menu=_MENU, section=20)
    for name, preset in PRESETS.items():
        run = partial(commands.use_preset, name)
        add(f"target.{preset.__name__}", name, run, section=10, tip="A target curve")
    add(
        "target.edit",
        "Edit target curve…",
        commands.edit,
        "Ctrl+T",
        icon="target",
        tip="Its points, its tolerance, and targets for single characters",
    )
    add(
        "target.order",
        "Order levels to fit",
        commands.order_levels,
        tip="Reorder the levels so that their difficulty follows the target curve",
        enabled=lambda: has_curve() and len(workbench.document.pack.levels) > 1,
    )
    add("target.remove", "Remove target curve", commands.remove, section=30, enabled=has_curve)
    return panel
