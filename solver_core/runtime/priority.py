"""Gives the window priority over worker threads."""

import contextlib
import os
import sys

_NICENESS = 5
"""No higher, because a starved thread that holds the GIL stalls the window too."""


def lower_priority() -> None:
    """Lower this thread's priority. Only Linux has a niceness for each thread."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.nice(_NICENESS)
