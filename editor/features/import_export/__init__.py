"""Importing from other level editors, and exporting."""

from editor.features.import_export import exporting, game_art, importing
from editor.shell.workbench import Workbench


def install(workbench: Workbench) -> None:
    exporting.install(workbench)
    workbench.require(importing.install)
    game_art.install(workbench)
