"""Fits a skill to the recorded attempts of a designer's own players."""

from editor.features.calibration.dialog import CalibrationDialog
from editor.shell.workbench import Workbench
from editor.widgets.turns import bring_up


def install(workbench: Workbench) -> None:
    workbench.add_action(
        "calibration.open",
        "Calibrate to your players…",
        lambda: bring_up(workbench.require(CalibrationDialog)),
        menu="Play",
        section=30,
        tip="Fit a skill to recorded attempts, and see where real players died",
    )
