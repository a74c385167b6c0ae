"""Where Leapcount finds its art and keeps its own files."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(*parts: str) -> Path:
    """The README, or a file under `docs/` or `resources/`. A wheel has them in this package."""
    installed = _PACKAGE / "_shipped"
    return (installed if installed.is_dir() else _PACKAGE.parent).joinpath(*parts)


def resource(*parts: str) -> Path:
    return shipped("resources", *parts)


def is_sample(path: Path) -> bool:
    return resource("samples").resolve() in path.resolve().parents


def cache_folder() -> Path:
    """For what can be computed again: compiled kernels and results. It may not exist yet."""
    return Path(os.environ.get("LEAPCOUNT_CACHE") or platformdirs.user_cache_path("leapcount"))


def state_folder() -> Path:
    """For settings and recovery files. It may not exist yet."""
    return Path(os.environ.get("LEAPCOUNT_STATE") or platformdirs.user_state_path("leapcount"))
