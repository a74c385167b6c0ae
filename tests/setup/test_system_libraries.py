import ctypes
import os
import shutil
import sys
from unittest.mock import Mock

import pytest

from editor.system_libraries import missing_packages, qt_platform, why_no_window

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux is probed")


@pytest.fixture
def debian(monkeypatch):
    """A whole machine. Add library names, "fonts" or "display" to the set to take them away."""
    absent = set()
    monkeypatch.delenv("QT_QPA_PLATFORM")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("DISPLAY", ":7")

    def load(library):
        if library in absent:
            raise OSError(library)
        return Mock(
            xcb_connect=Mock(return_value=1), xcb_connection_has_error=lambda _: "display" in absent
        )

    monkeypatch.setattr(ctypes, "CDLL", load)
    monkeypatch.setattr(shutil, "which", lambda program: f"/usr/bin/{program}")
    monkeypatch.setattr(os, "walk", lambda top: [] if "fonts" in absent else [(top, [], ["a.ttf"])])
    return absent


@pytest.mark.parametrize(
    ("environment", "platform"),
    [
        ({}, None),
        ({"DISPLAY": ":0"}, "xcb"),
        ({"DISPLAY": ":0", "WAYLAND_DISPLAY": "wayland-0"}, "wayland"),
        ({"QT_QPA_PLATFORM": "wayland;xcb"}, "wayland"),
        ({"DISPLAY": ":0", "QT_QPA_PLATFORM": "offscreen:size=9x9"}, "offscreen"),
    ],
)
def test_platform(environment, platform):
    assert qt_platform(environment) == platform


def test_the_real_packages_are_named(debian):
    assert why_no_window() is None
    debian |= {"libxcb-icccm.so.4", "libEGL.so.1"}
    assert why_no_window().endswith(": sudo apt-get install libegl1 libxcb-icccm4")
    assert missing_packages("offscreen") == ["libegl1"]


@pytest.mark.parametrize(
    ("missing", "reason"),
    [("fonts", "fonts-dejavu-core"), ("display", "cannot open the display ':7'")],
)
def test_missing_fonts_and_a_dead_display_are_named(debian, missing, reason):
    debian.add(missing)
    assert why_no_window().endswith(reason)


def test_no_display(debian, monkeypatch):
    monkeypatch.delenv("DISPLAY")
    assert "needs a display" in why_no_window()


def test_the_libraries_that_qt_runs_on_here_are_found():
    assert set(missing_packages("offscreen")) <= {"fonts-dejavu-core"}
