"""Lets the window have a core the moment that it wants one."""

import contextlib
import os
import sys

_NICENESS = 5
"""No more, as a starved thread that holds the GIL holds up the window too."""


def give_way() -> None:
    """Lower this thread's priority. Only on Linux is niceness a thread's own."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.nice(_NICENESS)
