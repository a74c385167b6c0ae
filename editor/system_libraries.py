"""Finds the system libraries that Qt is missing on Linux.

Qt itself aborts, and blames xcb-cursor whichever library is missing. `run.py` uses this module
before anything is installed, so it needs only the standard library.
"""

import ctypes
import os
import shutil
import sys
from collections.abc import Mapping

# The libraries that Qt's wheels link to, and the Debian and Ubuntu packages that hold them.
_REQUIRED = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_BY_PLATFORM = {
    "xcb": {
        "libX11-xcb.so.1": "libx11-xcb1",
        "libxcb-cursor.so.0": "libxcb-cursor0",
        "libxcb-icccm.so.4": "libxcb-icccm4",
        "libxcb-image.so.0": "libxcb-image0",
        "libxcb-keysyms.so.1": "libxcb-keysyms1",
        "libxcb-randr.so.0": "libxcb-randr0",
        "libxcb-render-util.so.0": "libxcb-render-util0",
        "libxcb-render.so.0": "libxcb-render0",
        "libxcb-shape.so.0": "libxcb-shape0",
        "libxcb-shm.so.0": "libxcb-shm0",
        "libxcb-sync.so.1": "libxcb-sync1",
        "libxcb-util.so.1": "libxcb-util1",
        "libxcb-xfixes.so.0": "libxcb-xfixes0",
        "libxcb-xkb.so.1": "libxcb-xkb1",
        "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    },
    "wayland": {
        "libwayland-client.so.0": "libwayland-client0",
        "libwayland-cursor.so.0": "libwayland-cursor0",
    },
}
_FONT_PACKAGE = "fonts-dejavu-core"
_FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")


def qt_platform(environment: Mapping[str, str] = os.environ) -> str | None:
    """The plug-in that Qt will draw with on Linux, or None if there is no display."""
    if chosen := environment.get("QT_QPA_PLATFORM"):
        return chosen.replace(";", ":").partition(":")[0]
    if environment.get("WAYLAND_DISPLAY"):
        return "wayland"
    return "xcb" if environment.get("DISPLAY") else None


def missing_packages(platform: str) -> list[str]:
    """The Debian packages that Qt needs to draw on `platform` and that this system lacks."""
    if sys.platform != "linux":
        return []
    needed = _REQUIRED | _BY_PLATFORM.get(platform, {})
    missing = [package for library, package in needed.items() if not _loads(library)]
    # Only Debian's family is known to keep its fonts in these folders.
    if has_apt() and not _has_a_font():
        missing.append(_FONT_PACKAGE)
    return missing


def has_apt() -> bool:
    return shutil.which("apt-get") is not None


def install_advice(packages: list[str]) -> str:
    names = " ".join(packages)
    if has_apt():
        return f"Qt needs system libraries. Install them with: sudo apt-get install {names}"
    return f"Qt needs system libraries. Install your system's versions of Debian's {names}"


def why_no_window() -> str | None:
    """One line on why Qt could not open a window here, or None if it can."""
    if sys.platform != "linux":
        return None
    platform = qt_platform()
    if platform is None:
        return "the editor needs a display, and DISPLAY is not set. For commands, see --help"
    if packages := missing_packages(platform):
        return install_advice(packages)
    if platform == "xcb" and not _can_open_display():
        return f"cannot open the display {os.environ.get('DISPLAY', '')!r}"
    return None


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _has_a_font() -> bool:
    folders = map(os.path.expanduser, _FONT_FOLDERS)
    return any(files for folder in folders for _, _, files in os.walk(folder))


def _can_open_display() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server resets when its last client leaves, just as Qt would be connecting.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)
