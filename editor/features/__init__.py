"""The parts of the window. Each package here has an `install(workbench)`, and is found by name."""

import importlib
import pkgutil
from collections.abc import Iterable

from editor.shell.workbench import Workbench


def install_features(workbench: Workbench, names: Iterable[str] | None = None) -> None:
    """Install the named features, or all of them."""
    if names is None:
        names = [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]
    for name in names:
        workbench.require(importlib.import_module(f"{__name__}.{name}").install)
