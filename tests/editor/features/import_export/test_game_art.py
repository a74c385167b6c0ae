import pytest
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication

from editor.canvas.terrain import TerrainCache
from editor.features.import_export.game_art.upkeep import NOTICE
from editor.features.levels.view import LevelsView
from editor.features.playtest.removed_tiles import RemovedTiles
from editor.state import art_library
from editor.widgets import LIGHT, LevelPainter
from editor.widgets.svg import blank_image
from solver_core.formats.importer import import_files
from solver_core.model import Rect
from solver_core.model.editing.shapes import bounds
from tests.editor.gestures import drag, keys, pixel
from tests.solver_core.formats.projects import box, object_layer, tile_layer
from tests.solver_core.game_art.pictures import BLUE, GOLD, GREEN, RED, game, loaded, plain_tiles

LAYERS = (
    tile_layer("Background", *["333333"] * 4),
    tile_layer("Ground", "......", "......", "....2.", "111111"),
)


@pytest.fixture
def open_game(open_window, qtbot, tmp_path):
    def open_(*features):
        pack = import_files(tmp_path).pack
        workbench = open_window(pack, ["import_export", *features], start_solver=False)
        workbench.canvas.setFocus()
        qtbot.waitUntil(lambda: bool(workbench.art.loaded(pack.levels[0])) and workbench.jobs.idle)
        return workbench

    game(tmp_path, *LAYERS)
    return open_


def colour(workbench, cell):
    while not (image := workbench.canvas.grab().toImage()) or not workbench.canvas.is_complete:
        pass
    return image.pixelColor(pixel(workbench, cell)).getRgb()


def painted(paint, size=(120, 80)):
    image = blank_image(*size)
    with QPainter(image) as painter:
        paint(painter)
    return image


def test_one_key_goes_through_the_art_both_and_the_meanings(open_game):
    workbench, seen = open_game(), []
    for _ in range(4):
        seen.append(colour(workbench, (2, 3)))
        keys("V")
    assert seen[0] == seen[3] == RED
    assert len(set(seen)) == 3


def test_an_edit_shows_at_once_and_undo_brings_the_art_back(open_game):
    workbench = open_game("painting")
    drag(workbench, (1, 1))
    keys("E")
    drag(workbench, (2, 3), (3, 3))
    assert colour(workbench, (1, 1)) != BLUE
    assert colour(workbench, (2, 3)) == BLUE
    keys("Ctrl+Z", "Ctrl+Z")
    assert (colour(workbench, (1, 1)), colour(workbench, (2, 3))) == (BLUE, RED)


def test_a_click_corrects_a_meaning_in_one_step_and_keeps_edits(open_game, qtbot):
    workbench = open_game("painting")
    document = workbench.document
    drag(workbench, (1, 1))
    edited = document.pack
    keys("V")
    drag(workbench, (4, 2))
    menu = QApplication.activePopupWidget()
    assert document.pack is edited
    assert [it.text() for it in menu.actions()[:3]] == [
        "Tile “art#1”: Solid",
        "Layer “Ground”: Solid",
        "Layer “Background”: Scenery: leave out",
    ]
    [spikes] = [it for it in menu.actions()[0].menu().actions() if it.text() == "Spikes"]
    spikes.trigger()
    menu.close()
    qtbot.waitUntil(lambda: document.pack is not edited and workbench.jobs.idle)
    assert document.pack.mapping == {"tiles": {"art#1": "spikes"}}
    assert document.level.rows[1:3] == (".#....", "....^.")
    document.undo()
    assert document.pack == edited
    workbench.actions["tool.brush"].trigger()
    drag(workbench, (2, 1))
    assert document.level.rows[1] == ".##..."


def test_the_art_follows_its_image_and_a_missing_one_gets_a_note(open_game, qtbot, tmp_path):
    workbench = open_game()
    (tmp_path / "art.png").unlink()
    qtbot.waitUntil(lambda: NOTICE in workbench.notices.shown)
    assert colour(workbench, (2, 3)) != RED
    plain_tiles(tmp_path / "art.png", (GOLD, GREEN, BLUE))
    qtbot.waitUntil(lambda: NOTICE not in workbench.notices.shown)
    assert colour(workbench, (2, 3)) == GOLD
    game(tmp_path, tile_layer("Background", *["222222"] * 4), LAYERS[1])  # Only scenery changes.
    qtbot.waitUntil(lambda: colour(workbench, (1, 1)) == GREEN)


def test_thumbnails_use_the_art_and_memory_is_bounded(open_game, qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(art_library, "MAX_BYTES", 1)
    for name in "nop":
        game(tmp_path, *LAYERS, name=name)
    workbench = open_game("levels")
    thumbnails, levels = (
        workbench.window.findChild(LevelsView).thumbnails,
        workbench.document.pack.levels,
    )

    def sky(level):
        image = thumbnails.get(level, workbench.theme.colours, thumbnails._images[level.id][0].box)
        return image.pixelColor(2, 2).getRgb()

    qtbot.waitUntil(lambda: len(thumbnails._images) == 4 and {*map(sky, levels)} == {BLUE})
    qtbot.waitUntil(lambda: workbench.jobs.idle)
    assert len(list(workbench.art._kept())) == 2
    assert colour(workbench, (2, 3)) == RED


def test_the_import_dialog_previews_the_art(open_window, dialog_of, qtbot, tmp_path):
    workbench = open_window(features=["import_export"])
    workbench.files.open([game(tmp_path, *LAYERS)])
    preview = dialog_of(workbench).preview

    def ground():
        place = preview.picture.box_of(Rect(2, 3, 1, 1)).center()
        return preview.picture.grab().toImage().pixelColor(place).getRgb()

    qtbot.waitUntil(lambda: ground() == RED)
    preview.views.setCurrentText("Meanings")
    assert ground() != RED


def test_a_play_takes_the_game_s_coins_and_moves_its_enemies(qapp, tmp_path):
    actors = object_layer("Actors", box(0.4, 2, gid=4), box(3, 3, gid=2, type="enemy"))
    level, (art, *_) = loaded(game(tmp_path, *LAYERS, actors))
    painter, removed = LevelPainter(LIGHT, 20, art), RemovedTiles(level)
    removed.set(0, frozenset({(0, 1)}))

    def later(on):
        painter.paint_tiles(on, level)
        removed.paint(on, painter, bounds(level), False)
        painter.paint_mover(on, level, level.enemies[0], 2)

    def colours(image):
        return [image.pixelColor(*at).getRgb() for at in ((24, 30), (30, 50), (70, 50))]

    assert colours(painted(lambda on: painter.paint_level(on, level, routes=False))) == [
        GOLD,
        BLUE,
        GREEN,
    ]
    assert colours(painted(later)) == [BLUE, GREEN, BLUE]


def test_chunks_are_finished_over_several_frames_and_follow_new_art(qapp, tmp_path):
    level, (art, *_) = loaded(game(tmp_path, *LAYERS))
    _, (other, *_) = loaded(
        game(tmp_path, LAYERS[0], tile_layer("Ground", "......", "......", "....1.", "111111"))
    )
    kept, finished = TerrainCache(), []

    def frame(terrain, game_, seconds):
        def paint(on):
            painter = LevelPainter(LIGHT, 96, game_)
            finished.append(terrain.paint(on, painter, level, bounds(level), False, seconds))

        return painted(paint, (576, 384))

    whole = frame(TerrainCache(), art, 99)
    assert [frame(kept, art, 0) == whole for _ in range(7)] == [False] * 5 + [True] * 2
    assert finished[-2:] == [False, True]
    # Only one chunk differs, so one frame is enough.
    assert frame(kept, other, 0) == frame(TerrainCache(), other, 99) != whole


def test_the_sample_game_opens_and_every_starter_beats_it(open_window, dialog_of):
    workbench = open_window(features=["import_export"])
    workbench.actions["file.sample.lanterns"].trigger()
    dialog = dialog_of(workbench)
    assert dialog.tally.text() == "Everyone can beat 2 of 2 levels."
    assert dialog.preview.art_note.isHidden()
