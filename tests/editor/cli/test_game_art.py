import base64
import io
import re

import numpy as np
import pytest
from PIL import Image

from solver_core.runtime.folders import resource
from tests.solver_core.formats.projects import tile_layer
from tests.solver_core.game_art.pictures import CLEAR, RED, game, middles


@pytest.fixture
def level(tmp_path):
    return game(tmp_path, tile_layer("Ground", "...", "111"))


@pytest.fixture
def render(leapcount, qapp, tmp_path):
    def run(path, *flags, level="map"):
        outcome = leapcount("render", path, "--level", level, "-o", tmp_path / "out.png", *flags)
        return outcome, outcome.status or np.asarray(
            Image.open(tmp_path / "out.png").convert("RGBA")
        )

    return run


def test_the_source_s_art_is_drawn_only_when_asked_for(render, level):
    ground = {
        art: middles(render(level, *art)[1], 24)[1][0]
        for art in ((), ("--art", "source"), ("--art", "both"))
    }
    assert ground["--art", "source"] == RED
    assert len(set(ground.values())) == 3


def test_bare_is_the_art_alone_at_its_own_size(render, level):
    _, pixels = render(level, "--art", "source", "--bare")
    assert (pixels.shape, middles(pixels)) == ((32, 48, 4), [[CLEAR] * 3, [RED] * 3])
    assert "takes no overlay" in render(level, "--bare", "--overlay", "reach")[0].refusal
    unlinked = resource("samples", "corridor.leap")
    assert "no art of its own" in render(unlinked, "--bare", level="corridor")[0].refusal


def test_a_missing_image_falls_back_with_a_warning(render, level, tmp_path):
    (tmp_path / "art.png").unlink()
    outcome, pixels = render(level, "--art", "source")
    assert "art.png is missing" in outcome.err
    assert np.array_equal(pixels, render(level)[1])


def test_the_report_holds_the_art_or_says_what_is_missing(leapcount, level, tmp_path):
    def page():
        assert leapcount("export", level, "--to", "html", "-o", tmp_path / "r.html").status == 0
        return (tmp_path / "r.html").read_text(encoding="utf-8")

    [data] = re.findall('href="data:image/png;base64,(.*?)"', text := page())
    pixels = np.asarray(Image.open(io.BytesIO(base64.b64decode(data))))
    assert middles(pixels, len(pixels) // 2) == [[CLEAR] * 3, [RED] * 3]
    assert "img-src data:" in text
    assert 'class="tiles"' not in text
    (tmp_path / "art.png").unlink()
    assert "art.png is missing" in (text := page())
    assert 'class="tiles"' in text
