import sys

import pytest

from editor import system_libraries
from editor.system_libraries import missing_packages, qt_platform, why_no_window

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux is probed")


@pytest.fixture
def debian(monkeypatch):
    """A machine with a display. Libraries put in the returned set are missing from it."""
    absent = set()
    monkeypatch.delenv("QT_QPA_PLATFORM")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("DISPLAY", ":7")
    monkeypatch.setattr(system_libraries, "_loads", lambda library: library not in absent)
    for probe in ("has_apt", "_has_a_font", "_display_answers"):
        monkeypatch.setattr(system_libraries, probe, lambda: True)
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
    ("probe", "reason"),
    [("_has_a_font", "fonts-dejavu-core"), ("_display_answers", "cannot open the display ':7'")],
)
def test_other_lacks(debian, monkeypatch, probe, reason):
    monkeypatch.setattr(system_libraries, probe, lambda: False)
    assert why_no_window().endswith(reason)


def test_no_display(debian, monkeypatch):
    monkeypatch.delenv("DISPLAY")
    assert "needs a display" in why_no_window()


def test_the_probe_tells_a_real_library_from_a_missing_one(monkeypatch):
    monkeypatch.setattr(system_libraries, "_ALWAYS", {"libEGL.so.1": "real", "libnone.so": "fake"})
    assert set(missing_packages("offscreen")) - {"fonts-dejavu-core"} == {"fake"}
