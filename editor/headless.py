"""Starts Qt for drawing pictures with no window."""

import os
from functools import cache

from editor.system_libraries import install_advice, missing_packages
from solver_core.errors import LeapcountError


@cache
def start_qt() -> object:
    """Drawing text needs a QApplication. The cache keeps it alive."""
    if packages := missing_packages("offscreen"):
        raise LeapcountError(install_advice(packages))
    from PySide6.QtWidgets import QApplication

    # Windows always has a desktop, and its offscreen platform finds no fonts.
    platform = [] if os.name == "nt" else ["-platform", "offscreen"]
    return QApplication.instance() or QApplication(["leapcount", *platform])
