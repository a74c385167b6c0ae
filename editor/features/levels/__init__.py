"""The list of levels in order of play."""

from editor.docks import Place
from editor.features.levels.panel import LevelsPanel
from editor.workbench import Workbench


def install(workbench: Workbench) -> None:
    workbench.add_dock("levels", "Levels", LevelsPanel(workbench), Place.LEFT_TOP, order=10)
