"""The View menu, and the status bar's line on what is under the pointer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, Qt

from editor.canvas.camera import ACTUAL_SIZE
from editor.features.view.minimap import Minimap
from editor.features.view.screen_frame import ScreenFrame
from editor.shell.workbench import Workbench
from editor.widgets import plain_label
from editor.widgets.turns import paint_next_turn
from solver_core.model import Cell, Level
from solver_core.model.editing.placing import shown_blocks, spring_at
from solver_core.model.editing.routes import preset_of
from solver_core.phrasing import plural

_LONGEST_LINE = "2047, 999 Checkpoint 100, keys abc     2048 × 146     400%  "


def install(workbench: Workbench) -> None:
    _add_zoom_actions(workbench)
    _add_switch(workbench, "grid", workbench.canvas.update, "Ctrl+G")
    _add_switch(workbench, "rulers", workbench.canvas.update, "Ctrl+Shift+R")
    _add_switch(workbench, "rooms", workbench.canvas.update)
    _add_switch(workbench, "minimap", Minimap(workbench).refresh, "Ctrl+M")
    _add_screen_frame(workbench)
    _add_window_actions(workbench)
    _add_coordinates(workbench)


def _add_zoom_actions(workbench: Workbench) -> None:
    canvas, camera = workbench.canvas, workbench.canvas.camera

    def focus() -> QPointF | None:
        return canvas.view.centre(canvas.hover) if canvas.hover else None

    zoom = partial(workbench.add_action, menu="View", section=10)
    zoom(
        "view.zoom_in",
        "Zoom in",
        lambda: camera.zoom_by(1, focus()),
        ("Ctrl++", "Ctrl+="),
        icon="zoom_in",
    )
    zoom(
        "view.zoom_out", "Zoom out", lambda: camera.zoom_by(-1, focus()), "Ctrl+-", icon="zoom_out"
    )
    zoom("view.actual_size", "Actual size", lambda: camera.zoom_to(ACTUAL_SIZE, focus()), "Ctrl+0")
    zoom("view.fit", "Fit the level", camera.fit, ("Ctrl+/", "Ctrl+1"), icon="fit", toolbar=120)


def _add_switch(
    workbench: Workbench, name: str, redraw: Callable[[], object], *shortcuts: str
) -> None:
    canvas, settings, attribute = workbench.canvas, workbench.settings, f"shows_{name}"
    setattr(canvas, attribute, settings.value(name, True, bool))

    def shown() -> bool:
        return bool(getattr(canvas, attribute))

    def toggle() -> None:
        setattr(canvas, attribute, not shown())
        settings.setValue(name, shown())
        redraw()

    workbench.add_action(
        f"view.{name}", name.capitalize(), toggle, shortcuts, menu="View", section=20, checked=shown
    )


def _add_screen_frame(workbench: Workbench) -> None:
    frame, add = ScreenFrame(workbench), partial(workbench.add_action, menu="View", section=25)
    add(
        "view.screen_frame",
        "Screen frame",
        frame.toggle,
        "Ctrl+Shift+F",
        tip="What a player at the pointer could see",
        checked=frame.is_shown,
    )
    add("view.screen_size", "Screen size…", frame.ask_size, tip="The game's screen, in tiles")


def _add_window_actions(workbench: Workbench) -> None:
    theme, window, docks = workbench.theme, workbench.window, workbench.docks

    def switch_panels() -> None:
        if docks.all_hidden:
            docks.unhide_all()
        else:
            docks.hide_all()
            workbench.canvas.setFocus()
            workbench.say("F12 brings the panels back")

    def reset_layout() -> None:
        docks.arrange()
        paint_next_turn(window)

    def switch_theme() -> None:
        theme.set_dark(not theme.dark)
        workbench.settings.setValue("theme", "dark" if theme.dark else "light")

    def switch_full_screen() -> None:
        window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)

    go = partial(workbench.add_action, menu="View/Panels", section=90)
    look = partial(workbench.add_action, menu="View", section=90)
    look(
        "view.hide_panels",
        "Hide all panels",
        switch_panels,
        "F12",
        icon="panels",
        tip="Give the canvas the whole window",
        checked=lambda: docks.all_hidden,
        toolbar=121,
    )
    go("view.canvas", "Canvas", workbench.canvas.setFocus, "F4")
    go("view.notices", "Messages", workbench.notices.take_focus, "Shift+F4")
    go("view.reset_layout", "Reset the layout", reset_layout, section=95)
    look("view.dark", "Dark theme", switch_theme, "Ctrl+Shift+T", checked=lambda: theme.dark)
    look("view.full_screen", "Full screen", switch_full_screen, "F11", checked=window.isFullScreen)


def _add_coordinates(workbench: Workbench) -> None:
    canvas = workbench.canvas
    label = plain_label(parent=workbench.window)
    label.setObjectName("coordinates")
    label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    # A fixed size spares the window a new layout at every move of the mouse.
    label.setFixedSize(label.fontMetrics().size(0, _LONGEST_LINE))
    label.setIndent(6)
    workbench.window.statusBar().addPermanentWidget(label)

    def refresh() -> None:
        level, cell = canvas.level, canvas.hover
        parts = [f"{level.width} × {level.height}", f"{canvas.view.scale / ACTUAL_SIZE:.0%}"]
        if cell and level.contains(cell):
            parts.insert(0, f"{cell[0]}, {cell[1]} {_contents(level, cell)}")
        label.setText("     ".join(parts))

    workbench.document.level_changed.connect(refresh)
    for signal in (canvas.hover_changed, canvas.view_changed, canvas.preview_changed):
        signal.connect(refresh)


def _contents(level: Level, cell: Cell) -> str:
    """The topmost entity in `cell`, or else its tile."""
    for mover in reversed((*level.lifts, *level.enemies)):
        if mover.bounds.covers(cell) and any(block.covers(cell) for block in shown_blocks(mover)):
            return f"{preset_of(mover).label}, speed {mover.speed}"
    for number, checkpoint in enumerate(level.checkpoints, 1):
        if checkpoint.at == cell:
            keys = ", ".join(checkpoint.keys.upper())
            return f"Checkpoint {number}" + (f", with key {keys}" if keys else "")
    for portal in level.portals:
        if portal.at == cell:
            return f"{'Portal' if portal.touch else 'Doorway'} to {portal.to[0]}, {portal.to[1]}"
    for portal in level.portals:
        if portal.to == cell:
            return f"Exit from {portal.at[0]}, {portal.at[1]}"
    if spring := spring_at(level, cell):
        return f"Spring, {plural(spring.height, 'row')}"
    return level.tile(cell).label
