"""`python -m solver_core.live.warm_up [PACKAGE…]` compiles kernels into the cache.

A package with kernels has a module `warm_up` whose function `warm_up()` runs each of them once.
"""

import sys
from importlib import import_module

from solver_core.live.kernels import kernel_packages

if __name__ == "__main__":
    for package in sys.argv[1:] or kernel_packages():
        import_module(f"solver_core.{package}.warm_up").warm_up()
