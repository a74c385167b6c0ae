"""The list of levels in order of play."""

from editor.features.levels import forms
from editor.features.levels.panel import LevelsPanel
from editor.shell.docks import Place
from editor.shell.workbench import Workbench


def install(workbench: Workbench) -> None:
    forms.install(workbench)
    workbench.add_dock("levels", "Levels", LevelsPanel(workbench), Place.LEFT_TOP, order=10)
