"""Generating levels: a window beside the editor in which the search can be watched."""

from functools import partial

from editor.features.design.generate.dialog import GenerateDialog
from editor.features.design.generate.request import Placement
from editor.shell.workbench import Workbench


def install(workbench: Workbench) -> None:
    def show(placement: Placement) -> None:
        found = workbench.window.findChildren(GenerateDialog)
        dialogs = [each for each in found if not each.is_closed]
        dialog = dialogs[0] if dialogs else GenerateDialog(workbench)
        dialog.offer(placement)

    add = partial(workbench.add_action, menu="Design", section=10)
    add(
        "generate.pack",
        "Generate levels…",
        lambda: show(Placement.AT_THE_END),
        "Ctrl+Shift+G",
        icon="generate",
        tip="Evolve levels along a difficulty curve",
    )
    add(
        "generate.insert",
        "Generate a level after this one…",
        lambda: show(Placement.AFTER_OPEN_LEVEL),
        tip="Evolve one level that fits between this one and the next",
    )
