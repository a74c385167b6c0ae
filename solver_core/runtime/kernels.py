"""Gets the kernels ready without holding up the window.

Compiling takes seconds and mostly holds the GIL, so a child process fills the cache and this one
only loads from it.
"""

import contextlib
import hashlib
import os
import subprocess
import sys
import time
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from solver_core.runtime.folders import cache_folder
from solver_core.runtime.job import Job

_PACKAGE = Path(__file__).resolve().parent.parent
_loaded: set[str] = set()

IN_CHILD_PROCESSES = ("design.repair", "sat")
"""The packages whose kernels the window never runs itself, so nothing there waits for them."""


def load_kernels(package: str, job: Job) -> None:
    """Load the kernels of one of `kernel_packages()`, unless this process has already."""
    if package not in _loaded:
        job.check()
        compile_kernels(package, job)
        import_module(f"solver_core.{package}.warm_up").warm_up()
        _loaded.add(package)


def compile_kernels(package: str, job: Job, time_limit: float = 300) -> None:
    """Fill the cache, in at most `time_limit` seconds.

    Where that fails, each remaining kernel is compiled by the process that needs it.
    """
    with contextlib.suppress(OSError):
        _compile_unless_cached(package, job, time.monotonic() + time_limit)


def kernel_packages() -> list[str]:
    """The packages that have kernels, known by their `warm_up` module."""
    folders = (path.parent.relative_to(_PACKAGE) for path in _PACKAGE.rglob("warm_up.py"))
    return sorted({".".join(folder.parts) for folder in folders} - {"runtime"})


@cache
def source_stamp(*packages: str) -> str:
    """A digest of the rules' code and of further packages, to tell when a cache is out of date."""
    digest = hashlib.sha256()
    for name in ("model", "movement", "counting", *packages):
        paths = sorted(_PACKAGE.joinpath(*name.split(".")).rglob("*.py"))
        if not paths:
            raise ModuleNotFoundError(f"solver_core.{name} has no source files")
        for path in paths:
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def is_compiled(package: str) -> bool:
    return os.path.exists(_marker(package))  # noqa: PTH110 (`Path.exists` can raise.)


def mark_compiled(package: str) -> None:
    with contextlib.suppress(OSError):
        _marker(package).touch()


def start_module(
    name: str, *arguments: str, settings: Mapping[str, str] | None = None
) -> subprocess.Popen[bytes]:
    """Run one of our modules in a child process that shares this one's cache."""
    return subprocess.Popen(
        [sys.executable, "-m", name, *arguments],
        cwd=_PACKAGE.parent,
        env={**os.environ, "LEAPCOUNT_CACHE": str(cache_folder().resolve()), **(settings or {})},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )


def _marker(package: str) -> Path:
    """A file that is there once the package's kernels are in the cache."""
    compiler, sources = [sys.version, version("numba")], source_stamp(package, "runtime")
    stamp = hashlib.sha256(f"{compiler}{sources}".encode()).hexdigest()[:16]
    return cache_folder() / "kernels" / f"{package}-{stamp}.compiled"


def _compile_unless_cached(name: str, job: Job, deadline: float) -> None:
    marker = _marker(name)
    if marker.exists():
        return
    marker.parent.mkdir(parents=True, exist_ok=True)
    if os.access(marker.parent, os.W_OK):
        _run_warm_up(name, job, deadline)


def _run_warm_up(name: str, job: Job, deadline: float) -> None:
    with start_module("solver_core.runtime.warm_up", "--child", name) as child:
        try:
            while child.poll() is None and time.monotonic() < deadline:
                job.check()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    child.wait(0.02)
        finally:
            child.kill()
