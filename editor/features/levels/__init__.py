"""The list of levels in order of play, and the dialogs that change a whole level."""

from functools import partial

from editor.features.levels.panel import LevelsPanel
from editor.features.levels.properties import LevelPropertiesDialog, PackNameDialog
from editor.features.levels.resize import ResizeDialog
from editor.shell.docks import DockPlace
from editor.shell.workbench import Workbench


def install(workbench: Workbench) -> None:
    action = partial(
        workbench.add_action, menu="Level", section=60, enabled=lambda: not workbench.canvas.mode
    )
    action(
        "level.properties",
        "Properties…",
        lambda: LevelPropertiesDialog(workbench).open(),
        ("Alt+Enter", "Alt+Return"),
        icon="settings",
        tip="The level's name, budget and ceiling, and the characters that it is meant for",
    )
    action(
        "level.resize", "Resize…", lambda: ResizeDialog(workbench).open(), "Ctrl+R", icon="resize"
    )
    action(
        "pack.rename",
        "Rename pack…",
        lambda: PackNameDialog(workbench).open(),
        menu="File",
        section=20,
    )
    workbench.add_dock("levels", "Levels", LevelsPanel(workbench), DockPlace.LEFT_TOP, order=10)
