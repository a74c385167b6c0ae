"""Repairs, tuning and generation, and the review of what they propose."""

from editor.features.design import generate, proposals, repair, tune
from editor.shell.workbench import Workbench


def install(workbench: Workbench) -> None:
    generate.install(workbench)
    proposals.install(workbench)
    repair.install(workbench)
    tune.install(workbench)
