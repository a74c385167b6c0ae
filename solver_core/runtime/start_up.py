"""Settings of the whole process that make it quicker."""

import atexit
import gc
import os
import threading

_SECONDS_TO_START = 3.0
_KEPT_BYTES = 32 << 20


def hasten_process() -> None:
    """Call it before NumPy is imported, and only in a process that is ours."""
    # Nothing here multiplies large matrices, and BLAS would start a spinning thread for each core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    # Importing makes no garbage but many objects, which the collector would search again and again.
    resume = threading.Timer(_SECONDS_TO_START, gc.set_threshold, gc.get_threshold())
    resume.daemon = True
    resume.start()
    gc.set_threshold(0)
    atexit.register(gc.freeze)  # The system frees the memory sooner than a last collection.


def reuse_freed_memory() -> None:
    """Keep one graph's pages for the next, since new ones cost an eighth of a small analysis.

    glibc keeps up to twice the largest block that it has seen freed: see M_MMAP_THRESHOLD in
    mallopt(3). This changes nothing with another C library, or where a program has set its own.
    """
    bytes(_KEPT_BYTES // 2)
