"""Makes glibc give freed memory back to the system. Other C libraries do so unasked.

Left alone, it keeps a heap for each thread, and each stays as large as its largest graph.
"""

import ctypes
import sys

_MB = 1 << 20
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_SETTINGS = {
    _M_ARENA_MAX: 1,
    # A block this large is unmapped when freed. Smaller ones are reused, as new pages are slow.
    _M_MMAP_THRESHOLD: 3 * _MB,
    _M_TRIM_THRESHOLD: 32 * _MB,
}
_libc = ctypes.CDLL(None) if sys.platform == "linux" else None
_glibc = _libc if hasattr(_libc, "gnu_get_libc_version") else None


def share_one_heap() -> None:
    """Call it before any thread starts."""
    if _glibc:
        for setting, value in _SETTINGS.items():
            _glibc.mallopt(setting, value)


def release_free_pages() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
