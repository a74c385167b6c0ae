"""Verify with Z3: a second opinion on the figures that the window shows."""

from editor.features.verify.dialog import VerifyDialog
from editor.shell.workbench import Workbench


def install(workbench: Workbench) -> None:
    def verify() -> None:
        dialog = workbench.require(VerifyDialog)
        dialog.verify_level()
        dialog.show()
        dialog.activateWindow()

    workbench.add_action(
        "verify.level",
        "Verify with Z3",
        verify,
        "F7",
        menu="Analyse",
        section=90,
        icon="verify",
        tip="Have Z3 recount this level, as far as it can in a few seconds",
    )
