"""Gives the window priority over worker threads, for the cores and for the GIL."""

import contextlib
import math
import os
import sys
import threading
import time

_NICENESS = 5
"""No higher, because a starved thread that holds the GIL stalls the window too."""
_LATE_SECONDS, _PAUSE_SECONDS = 0.016, 0.004
_BLOCKED_SECONDS = 0.12
"""A window that is later than this may be waiting for a worker."""

_last_turn = -math.inf


def lower_priority() -> None:
    """Lower this thread's priority. Only Linux has a niceness for each thread."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.nice(_NICENESS)


def note_turn(*, expect_more: bool = True) -> None:
    """The window calls this at least once a frame, for as long as it wants workers to give way."""
    global _last_turn
    _last_turn = time.monotonic() if expect_more else -math.inf


def give_way() -> None:
    """Keep a worker off the GIL while the window is late, as it needs the GIL for every widget."""
    while _LATE_SECONDS < time.monotonic() - _last_turn < _BLOCKED_SECONDS:
        if threading.current_thread() is threading.main_thread():
            return
        time.sleep(_PAUSE_SECONDS)
