"""Generating levels: a window beside the editor in which the search can be watched."""

from editor.features.design.generate.dialog import GenerateDialog
from editor.features.design.generate.request import Placement
from editor.shell.actions import Action
from editor.shell.workbench import Workbench


def install(workbench: Workbench) -> None:
    def show(placement: Placement) -> None:
        found = workbench.window.findChildren(GenerateDialog)
        dialogs = [each for each in found if not each.is_closed]
        dialog = dialogs[0] if dialogs else GenerateDialog(workbench)
        dialog.offer(placement)

    workbench.add_actions(
        Action(
            "generate.pack",
            "Generate levels…",
            lambda: show(Placement.WHOLE_PACK),
            menu="Design",
            section=10,
            shortcut="Ctrl+Shift+G",
            icon="generate",
            tip="Evolve levels along a difficulty curve",
        ),
        Action(
            "generate.insert",
            "Generate a level after this one…",
            lambda: show(Placement.AFTER_OPEN_LEVEL),
            menu="Design",
            section=10,
            tip="Evolve one level that fits between this one and the next",
        ),
    )
