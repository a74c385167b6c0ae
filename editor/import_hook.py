"""Takes PySide out of Python's imports."""

import builtins
from importlib import import_module


def drop_import_hook() -> None:
    """Call it before the window's modules are imported.

    PySide reads and keeps the source of every later module, in case it says `from __feature__`.
    None of ours does, and the sources of the window and its libraries take 30 MB.
    """
    import_module("PySide6.QtCore")
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
