"""Fits a skill to the recorded attempts of a designer's own players."""

from editor.features.calibration.dialog import CalibrationDialog
from editor.shell.workbench import Workbench


def install(workbench: Workbench) -> None:
    def bring_up() -> None:
        dialog = workbench.require(CalibrationDialog)
        dialog.show()
        dialog.raise_()
        dialog.activateWindow()

    workbench.add_action(
        "calibration.open",
        "Calibrate to your players…",
        bring_up,
        menu="Play",
        section=30,
        tip="Fit a skill to recorded attempts, and see where real players died",
    )
