import pytest

from editor.features.view.screen_frame import ScreenDialog, frame_corner
from solver_core.formats.pack import dump_pack, parse_pack
from solver_core.model import Pack
from solver_core.model.editing.screen import screen_of, with_screen
from tests.editor.conftest import FLAT
from tests.editor.gestures import keys, move


def test_the_size_is_asked_for_and_saved_and_the_frame_follows_the_pointer(open_scripted):
    bench = open_scripted(None, ["view"])
    without = bench.canvas.grab().toImage()
    keys("Ctrl+Shift+F")
    dialog = bench.window.findChild(ScreenDialog)
    dialog.sides[0].setValue(8)
    dialog.sides[1].setValue(4.5)
    dialog.accept()
    assert bench.canvas.grab().toImage() != without
    saved = dump_pack(bench.document.pack)
    assert b'"version": 1' in saved
    assert screen_of(parse_pack(saved, "saved")) == (8, 4.5)
    for cell, corner in {(10, 4): (6.5, 2.25), (19, 7): (12, 3.5), (0, 0): (0, 0)}.items():
        move(bench, cell)
        assert frame_corner(bench.canvas, 8, 4.5) == corner


@pytest.mark.parametrize("own", ["wide", [0, 5], [1, 2, 3], [True, True], None])
def test_a_designers_own_key_of_that_name_is_kept(own):
    pack = parse_pack(dump_pack(Pack(levels=(FLAT,), extra={"screen_tiles": own})), "own")
    assert screen_of(pack) is None
    assert with_screen(pack, 16, 15).extra == {"screen_tiles": [16, 15], "x-screen-tiles": own}
