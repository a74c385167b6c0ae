"""`python -m solver_core.runtime.warm_up [PACKAGE…]` compiles kernels into the cache.

A package with kernels has a module `warm_up` whose function `warm_up()` runs each of them once.
"""

import os
import sys
import threading
from importlib import import_module

from solver_core.runtime.kernels import kernel_packages, mark_compiled


def end_with_parent() -> None:
    """The parent holds our input open for as long as it lives, however it dies."""
    # On Windows, loading a library such as NumPy's hangs while a thread is reading standard
    # input. So the pipe moves to another descriptor first.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        os.read(pipe, 1)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


if __name__ == "__main__":
    is_child = sys.argv[1:2] == ["--child"]
    if is_child and sys.platform != "win32":
        os.nice(10)
    packages = sys.argv[1 + is_child :] or kernel_packages()
    modules = [import_module(f"solver_core.{package}.warm_up") for package in packages]
    if is_child:
        end_with_parent()
    for package, module in zip(packages, modules, strict=True):
        module.warm_up()
        mark_compiled(package)
