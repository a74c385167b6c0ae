"""`python -m solver_core.runtime.warm_up [PACKAGE…]` compiles kernels into the cache.

A package with kernels has a module `warm_up` whose function `warm_up()` runs each of them once.
"""

import os
import sys
import threading
from importlib import import_module

from solver_core.runtime.kernels import kernel_packages


def _end_with_parent() -> None:
    """The parent holds our input open for as long as it lives, however it dies."""
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    packages = sys.argv[1:]
    if packages[:1] == ["--child"]:
        del packages[0]
        threading.Thread(target=_end_with_parent, daemon=True).start()
        if sys.platform != "win32":
            os.nice(10)
    for package in packages or kernel_packages():
        import_module(f"solver_core.{package}.warm_up").warm_up()
