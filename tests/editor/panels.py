"""The parts of a window that many tests look at."""

from editor.features import characters, curve
from editor.features.design import proposals


def cards_of(workbench):
    return workbench.require(characters.install)


def curve_of(workbench):
    return workbench.require(curve.install)


def proposals_of(workbench):
    return workbench.require(proposals.install)
