"""Repairs, tuning and generation, and the review of what they propose."""

from editor.features.design import generate, proposals, repair, tune, variants
from editor.features.design.repair import Remedy, remedy_for
from editor.shell.workbench import Workbench

__all__ = ["Remedy", "install", "remedy_for"]


def install(workbench: Workbench) -> None:
    generate.install(workbench)
    workbench.require(proposals.install)
    repair.install(workbench)
    tune.install(workbench)
    variants.install(workbench)
