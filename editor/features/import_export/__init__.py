"""Importing from other level editors, and exporting."""

from editor.features.import_export import exporting, importing
from editor.shell.workbench import Workbench


def install(workbench: Workbench) -> None:
    exporting.install(workbench)
    importing.install(workbench)
