"""The tools in the toolbar and the menus, and the palette that goes with them."""

from functools import partial

from PySide6.QtWidgets import QWidget

from editor.features.painting.commands import add_row_and_column_actions, add_selection_actions
from editor.features.painting.options import ToolOptions
from editor.features.painting.palette import PALETTE, Palette
from editor.features.painting.tools.tool_state import EditingTool, ToolState
from editor.features.painting.tools.toolbox import Toolbox, ToolEntry
from editor.shell.docks import DockPlace
from editor.shell.workbench import Workbench
from editor.widgets import ElidedLabel
from editor.widgets.layouts import NO_MARGINS, column

__all__ = ["EditingTool", "ToolEntry", "add_tool", "install"]


def install(workbench: Workbench) -> Toolbox:
    toolbox = Toolbox(workbench)
    _add_tool_actions(workbench, toolbox)
    add_selection_actions(workbench, toolbox)
    add_row_and_column_actions(workbench, toolbox)
    _add_panel(workbench, toolbox)
    _add_hint(workbench, toolbox)
    workbench.canvas.add_layer(toolbox.locks.paint_locks, 45)
    toolbox.state.changed.connect(workbench.actions.refresh)
    toolbox.state.changed.connect(workbench.canvas.update)
    return toolbox


def add_tool(workbench: Workbench, entry: ToolEntry) -> None:
    """Add another feature's tool after the others."""
    toolbox = workbench.require(install)
    toolbox.entries.append(entry)
    _add_tool_action(workbench, toolbox, entry)


def _add_tool_action(workbench: Workbench, toolbox: Toolbox, entry: ToolEntry) -> None:
    def activate() -> None:
        toolbox.use(entry.tool)
        workbench.canvas.setFocus()

    workbench.add_action(
        f"tool.{entry.name}",
        entry.label,
        activate,
        entry.key,
        menu="Edit/Tools",
        icon=entry.name,
        tip=entry.hint,
        checked=lambda: workbench.canvas.tool is entry.tool,
        toolbar=200 + toolbox.entries.index(entry),
    )


def _add_tool_actions(workbench: Workbench, toolbox: Toolbox) -> None:
    for entry in toolbox.entries:
        _add_tool_action(workbench, toolbox, entry)
    action = partial(workbench.add_action, menu="Edit/Tools")
    for name, key, step in (("Previous", "[", -1), ("Next", "]", 1)):
        run = partial(_step_tile, toolbox.state, step)
        action(f"tile.{name.lower()}", f"{name} tile", run, key, section=60)
    for tile in PALETTE:
        run = partial(toolbox.state.pick, tile)
        workbench.add_action(f"tile.{tile.name.lower()}", f"Paint with {tile.label}", run)


def _step_tile(state: ToolState, step: int) -> None:
    state.pick(PALETTE[(PALETTE.index(state.tile) + step) % len(PALETTE)])


def _add_panel(workbench: Workbench, toolbox: Toolbox) -> None:
    panel = QWidget(workbench.window)
    palette, options = Palette(toolbox, panel), ToolOptions(toolbox, panel)
    panel.setFocusProxy(palette)
    # The options go on top, so that the palette stays under the pointer when they change height.
    column(options, (palette, 1), on=panel, spacing=4, margins=NO_MARGINS)

    def fit() -> None:
        height = page.sizeHint().height() if (page := options.currentWidget()) else 0
        options.setFixedHeight(height)
        panel.setMaximumHeight(height + 4 + palette.sizeHint().height())

    options.currentChanged.connect(fit)
    fit()
    for entity in palette.entities:
        name = entity.label.lower()
        run = partial(entity.choose, toolbox)
        workbench.add_action(f"entity.{name.replace(' ', '_')}", f"Place: {name}", run)
    workbench.add_dock("tiles", "Tiles", panel, DockPlace.LEFT_BOTTOM, shortcut="T")


def _add_hint(workbench: Workbench, toolbox: Toolbox) -> None:
    canvas = workbench.canvas
    label = ElidedLabel(parent=workbench.window, role="muted")
    label.setContentsMargins(4, 0, 0, 0)
    workbench.window.statusBar().addWidget(label, 1)

    def refresh() -> None:
        elsewhere = canvas.mode or canvas.preview
        label.setText("Escape goes back to editing" if elsewhere else toolbox.current.hint)

    for signal in (toolbox.state.changed, canvas.mode_changed, canvas.preview_changed):
        signal.connect(refresh)
    refresh()
