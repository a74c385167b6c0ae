import random

import pytest

from editor.features.painting.palette import PALETTE, Palette
from solver_core.formats.pack import dump_pack, parse_pack
from tests.editor import gestures
from tests.editor.gestures import CONTROL, LEFT, PLAIN, RIGHT, SHIFT, keys
from tests.effort import seeds

KEYS = [
    *"BELPFIRRRSGNNNOUHKXY[]",
    *("Del", "Esc", "Return", "Backspace", "Left", "Down", "Shift+Right", "Shift+Up"),
    *(
        f"Ctrl+{key}"
        for key in ("Z", "Y", "C", "X", "V", "Shift+V", "A", "I", "J", "Shift+I", "Shift+J", "/")
    ),
]


@pytest.mark.parametrize("seed", seeds(1))
def test_any_gestures_can_be_saved_and_undone(bench, seed):
    """Keys also come in the middle of drags, and drags stray outside the level."""
    rng, document = random.Random(seed), bench.document
    bench.figures.solver.close()
    palette = bench.window.findChild(Palette)
    first = dump_pack(document.pack)

    def cell():
        return rng.randint(-1, document.level.width), rng.randint(-1, document.level.height)

    for _ in range(120):
        keys(*rng.choices(KEYS, k=2))
        if rng.random() < 0.2:
            palette.setCurrentRow(rng.randrange(len(PALETTE), palette.count()))
        modifiers = rng.choice((PLAIN, PLAIN, SHIFT, CONTROL))
        button = rng.choice((LEFT, LEFT, LEFT, RIGHT))
        gestures.press(bench, cell(), modifiers, button)
        for _ in range(rng.randint(0, 3)):
            gestures.move(bench, cell(), modifiers)
            keys(*rng.choices(KEYS, k=rng.random() < 0.2))
        bench.canvas.repaint()
        gestures.release(bench, cell(), modifiers, button)
        assert parse_pack(dump_pack(document.pack), "saved") == document.pack
    assert document.modified
    while document.undo_text:
        document.undo()
    assert dump_pack(document.pack) == first
