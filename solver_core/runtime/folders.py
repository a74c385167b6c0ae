"""Where Leapcount finds its art and keeps its own files."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent


def resource(*parts: str) -> Path:
    """A file under `resources/`, which a wheel carries inside this package."""
    installed = _PACKAGE / "_resources"
    return (installed if installed.is_dir() else _PACKAGE.parent / "resources").joinpath(*parts)


def cache_folder() -> Path:
    """For what can be computed again: compiled kernels and results. It may not exist yet."""
    return Path(os.environ.get("LEAPCOUNT_CACHE") or platformdirs.user_cache_path("leapcount"))


def state_folder() -> Path:
    """For settings and recovery files. It may not exist yet."""
    return Path(os.environ.get("LEAPCOUNT_STATE") or platformdirs.user_state_path("leapcount"))
