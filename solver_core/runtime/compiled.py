"""How kernels are compiled, cached and run.

A kernel releases the GIL, allocates nothing and does a bounded slice of work, so that the Python
which calls it can hold it to a memory budget, report progress and cancel it.
"""

import contextlib
import hashlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import CompileResultCacheImpl, FunctionCache, InTreeCacheLocator
from numba.extending import intrinsic, register_jitable

from solver_core.runtime.folders import cache_folder
from solver_core.runtime.job import Job

F = TypeVar("F", bound=Callable[..., Any])

SLICE = 4_000_000
"""About how many moves a kernel visits before it returns: a few milliseconds of work."""

IS_INTERPRETED = bool(numba.config.DISABLE_JIT)
"""Kernels run as plain Python, as they do for the first figures of a first run."""

# Without the runtime, passing an array costs no atomic reference count.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_stamps: dict[str, str] = {}


def kernel(function: F) -> F:
    """Compile a function that Python calls, and keep the machine code on disk."""
    dispatcher = numba.njit(nogil=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    with contextlib.suppress(RuntimeError):  # No folder is writable: compile on every run.
        dispatcher._cache = _ForgivingCache(function)
    return cast(F, dispatcher)


def inlined(function: F) -> F:
    """Let kernels inline a function. To Python it stays an ordinary one."""
    _stamp(function)
    return cast(F, register_jitable(forceinline=True, **_OPTIONS)(function))


def rarely_called(function: F) -> F:
    """As `inlined`, but compiled only once, and kept out of the way of the common path."""
    _stamp(function)
    return cast(F, register_jitable(**_OPTIONS)(function))


def primitive(typer: Callable[..., Any]) -> Callable[..., Any]:
    """Define an operation for kernels in LLVM's own terms, as a numba intrinsic."""
    _stamp(typer)
    return cast(Callable[..., Any], intrinsic(typer))


def slices(count: int, job: Job, cost: int = 8) -> Iterator[tuple[int, int]]:
    """Cut `count` items, each as costly as `cost` moves, into ranges, stopping if cancelled."""
    size = max(1, SLICE // cost)
    for start in range(0, count, size):
        job.check()
        yield start, min(start + size, count)


@contextlib.contextmanager
def compiling_refused(error: type[Exception]) -> Iterator[None]:
    """Raise an error on calling a kernel that is not in the cache."""
    with event.install_listener("numba:compile", _Refusal(error)):
        yield


class _Refusal(event.Listener):  # type: ignore[misc]
    def __init__(self, error: type[Exception]) -> None:
        self._error = error

    def on_start(self, _: object) -> None:
        raise self._error

    def on_end(self, _: object) -> None:
        pass


def _stamp(function: Callable[..., Any]) -> str:
    """A digest of all that gets compiled into the function's module.

    numba notices only changes to a kernel's own file, not to the callees and constants that it
    imports, so each stamp names a cache folder of its own.
    """
    module = function.__module__
    if module not in _stamps:
        digest = hashlib.sha256(Path(function.__code__.co_filename).read_bytes())
        for name, value in function.__globals__.items():
            home = getattr(value, "__module__", None)
            used = value if isinstance(value, int) else _stamps.get(home or "")
            if used is not None:
                digest.update(f"{name}={used}".encode())
        _stamps[module] = digest.hexdigest()[:12]
    return _stamps[module]


class _StampLocator(InTreeCacheLocator):  # type: ignore[misc]
    """Finds machine code by its source alone, so that a new installation reuses a kept cache."""

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        super().__init__(function, file)
        self._stamp = _stamp(function)
        self._cache_path = str(cache_folder() / "kernels" / f"{function.__module__}-{self._stamp}")

    def get_source_stamp(self) -> str:
        return self._stamp


class _StampedResults(CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_StampLocator, *CompileResultCacheImpl._locator_classes)


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """Compiles again, with no error, if the cache is damaged or full."""

    _impl_class = _StampedResults

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        # When our folder is unusable, numba falls back on `__pycache__`, which has no stamp.
        return super()._index_key(sig, codegen), _stamp(self._py_func)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            # The base method first imports all of numba's library, which only compiling needs.
            return self._load_overload(sig, target_context)
        except Exception:  # Unpickling damaged bytes can raise anything.
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with contextlib.suppress(OSError):
            super().save_overload(sig, data)
