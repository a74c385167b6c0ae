"""Each module here is one command, and defines the Typer function `command`.

`import_` is `leapcount import`, and `write_back` is `leapcount write-back`. Modules import
numba, z3 and Qt inside the function, so that `--help` and usage errors come at once.
"""

import importlib
import pkgutil
from collections.abc import Callable
from typing import cast


def modules() -> dict[str, str]:
    """The name of each command's module, by the command's name."""
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return {it.removesuffix("_").replace("_", "-"): it for it in names if not it.startswith("_")}


def load(name: str) -> Callable[..., None]:
    module = importlib.import_module(f"{__name__}.{modules()[name]}")
    return cast(Callable[..., None], module.command)
