import os
import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtGui import QImage

from editor.canvas.overlays.catalogue import OVERLAYS
from editor.cli.commands.render import OverlayName
from solver_core.formats.pack import save_pack
from solver_core.model import Level, Mark, MarkRule, Pack, Rect
from tests.solver_core.analysis.brute_force import level_of

LEVEL = level_of(
    "#" * 16, "." * 16, "S..............G", *["###..####...####"] * 4, "#########...####"
)


@pytest.fixture
def render(leapcount, tmp_path, qapp):
    marked = replace(LEVEL, marks=(Mark(MarkRule.CLOSED, Rect(1, 1, 2, 2)),))
    levels = (marked, replace(LEVEL, id="draft", start=None), Level("long", ("." * 2048,)))
    save_pack(Pack(levels=levels), tmp_path / "a.leap")

    def run(*words, level=LEVEL.id, name="a.png"):
        return leapcount(
            "render", tmp_path / "a.leap", "--level", level, "-o", tmp_path / name, *words
        )

    run.picture = lambda: QImage(str(tmp_path / "a.png"))
    return run


def test_every_overlay_of_the_window_changes_the_picture_in_its_own_way(render):
    assert list(OverlayName) == list(OVERLAYS)
    assert render("--json").json["width"] == 16 * 24
    pictures = [render.picture()]
    for name in OVERLAYS:
        assert render("--overlay", name, "--json").json["height"] > pictures[0].height()
        without_legend = render.picture().copy(pictures[0].rect())
        assert without_legend not in pictures, name
        pictures.append(without_legend)


def test_the_character_and_the_slip_are_used(render):
    out = render("--overlay", "danger", "--character", "agile", "--slip", "0").out
    assert "Danger: Agile, slip 0.0; pits 0%" in out


def test_the_printed_legend_spells_out_its_numbers(render):
    assert "1 cell; 2 cells; 3 cells for all wins" in render("--overlay", "choke").out


def test_a_draft_is_drawn_but_has_no_overlay(render):
    assert render(level="draft").status == 0
    refusal = render("--overlay", "reach", level="draft").refusal
    assert refusal == "level 'draft', character 'tank': The level has no start."


def test_a_long_level_gets_smaller_cells(render):
    assert render("--json", level="long").json["width"] == 2048 * 15
    assert render("--cell", 16, level="long").refusal.endswith("15 fits")


@pytest.mark.parametrize(
    ("words", "more", "cause"),
    [
        ((), {"level": "nowhere"}, "there is no level 'nowhere'"),
        (("--character", "nobody"), {}, "there is no character 'nobody'"),
        (("--overlay", "fog"), {}, "'fog' is not one of"),
        ((), {"name": "a.leap"}, "must end in .png"),
        ((), {"name": "a.leap/b.png"}, "b.png"),
    ],
)
def test_bad_input(render, words, more, cause):
    assert cause in render(*words, **more).refusal


def test_it_needs_no_display(render, tmp_path):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    words = ["render", tmp_path / "a.leap", "--level", LEVEL.id, "-o", tmp_path / "a.png"]
    done = subprocess.run(
        [sys.executable, "-m", "editor.cli", *words], env=environment, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert render.picture().width() == 16 * 24
