from dataclasses import replace

import numpy as np
import pytest

from solver_core.formats.maps import image_files
from solver_core.game_art import art as art_module
from solver_core.game_art import collage
from solver_core.game_art.level_art import LevelArt
from solver_core.game_art.source_items import items_at
from solver_core.model import Rect
from tests.solver_core.formats.projects import CELL, box, object_layer, tile_layer, tileset, write
from tests.solver_core.game_art.pictures import (
    BLUE,
    CLEAR,
    GOLD,
    GREEN,
    RED,
    drawn,
    game,
    loaded,
    middles,
    plain_tiles,
    save,
)

GROUND = tile_layer("Ground", "...", "111")
BACKDROP = tile_layer("Background", "333", "333")


def art_of(folder, *layers, **more):
    return loaded(game(folder, *layers, **more))[1].art


@pytest.mark.parametrize("size", [1, 3, 11, 20, 24, 37])
@pytest.mark.parametrize("offset", [0, 4, 8, 5.3])
def test_tiles_meet_without_seams_or_blur_at_any_size(tmp_path, size, offset):
    art = art_of(tmp_path, tile_layer("Ground", "1212", "2121", offsetx=-offset))
    pixels = drawn(art, size=size, bare=True)[0][:, : 3 * size]
    assert set(map(tuple, pixels.reshape(-1, 4).tolist())) == {RED, GREEN}


def test_any_block_is_that_part_of_the_whole_picture(tmp_path):
    save(tmp_path / "sky.png", np.random.default_rng(0).integers(0, 256, (170, 190, 4)))
    sky = {"type": "imagelayer", "name": "sky", "image": "sky.png", "offsetx": -5, "repeatx": True}
    tilted = object_layer("decor", box(2, 5, 3, 2, gid=2, rotation=30))
    art = art_of(tmp_path, tile_layer("Ground", *["1.2" * 4] * 9), sky, tilted)
    for size in (5, 21):
        whole = LevelArt(art, art.level).draw(Rect(0, 0, 12, 9), (size, size)).pixels
        part = LevelArt(art, art.level).draw(Rect(3, 4, 5, 2), (size, size)).pixels
        assert np.array_equal(part, whole[4 * size : 6 * size, 3 * size : 8 * size])


def test_an_image_layer_repeats_from_its_offset(tmp_path):
    save(tmp_path / "sky.png", [[RED, GREEN, BLUE]])
    sky = {"type": "imagelayer", "image": "sky.png", "offsetx": 4, "offsety": 2, "repeatx": True}
    pixels, _ = drawn(art_of(tmp_path, GROUND, sky))
    assert list(map(tuple, pixels[2].tolist())) == [BLUE, RED, GREEN] * CELL
    assert not pixels[[1, 3]].any()


def test_an_edit_replaces_the_picture_of_its_tile_and_keeps_the_scenery(tmp_path):
    art = art_of(tmp_path, BACKDROP, GROUND)
    assert drawn(art)[1] == ("...", "...")
    pixels, ours = drawn(art, art.level.with_tiles({(0, 1): ".", (1, 1): "^", (2, 0): "#"}))
    assert middles(pixels) == [[BLUE] * 3, [BLUE, BLUE, RED]]
    assert ours == ("..#", ".^.")


def test_taking_a_coin_removes_all_of_its_picture_and_none_of_the_next(tmp_path):
    coins = object_layer("Items", box(0.3, 1, gid=4), box(1.3, 1, gid=4))
    art = art_of(tmp_path, GROUND, coins)
    taken = art.level.with_tiles({(1, 0): "."})
    pixels, ours = drawn(art, taken)
    assert [tuple(pixels[8, x]) for x in (8, CELL + 2, CELL + 8, 2 * CELL + 2)] == [
        GOLD,
        GOLD,
        CLEAR,
        CLEAR,
    ]
    assert ours == ("...", "...")
    assert LevelArt(art, taken).erased_around((1, 0)) == Rect(1, 0, 2, 1)


@pytest.mark.parametrize(
    "unseen",
    [
        tile_layer("Collision", "1..", "111", visible=False),
        tile_layer("Collision", "1..", "111", opacity=0),
        tile_layer("Collision", "5..", "555"),
        object_layer("Collision", box(0, 0), box(0, 1, 3, 1)),
    ],
)
def test_collision_with_no_picture_is_outlined_over_scenery_and_drawn_elsewhere(tmp_path, unseen):
    art = art_of(tmp_path, tile_layer("Decor", "...", "222"), unseen)
    pixels, ours = drawn(art)
    assert ours == ("#..", "...")
    assert middles(pixels)[1] == [GREEN] * 3
    has_line = [tuple(pixels[CELL, x * CELL + 8]) != GREEN for x in range(3)]
    assert has_line == [False, True, True]
    assert middles(drawn(art, art.level.with_tiles({(2, 1): "."}))[0])[1] == [GREEN, GREEN, CLEAR]


def test_a_hidden_hazard_is_drawn_over_scenery(tmp_path):
    art = art_of(tmp_path, BACKDROP, GROUND, tile_layer("Spikes", ".2.", "...", visible=False))
    assert drawn(art)[1] == (".^.", "...")


def test_the_art_follows_a_level_that_was_resized_here(tmp_path):
    art = art_of(tmp_path, tile_layer("Ground", "2..", "111"))
    pixels, ours = drawn(art, replace(art.level, rows=("..#..", "#.###")))
    assert middles(pixels) == [[CLEAR, CLEAR, GREEN, CLEAR, CLEAR], [CLEAR, CLEAR, RED, RED, RED]]
    assert ours == (".....", "#....")


def test_enemies_and_the_player_wear_their_pictures(tmp_path):
    actors = object_layer(
        "Actors",
        box(0, 2, gid=3, type="player"),
        box(2, 1, gid=2, type="enemy"),
        box(4, 2, gid=5, type="enemy"),
    )
    art = art_of(tmp_path, tile_layer("Ground", ".....", ".....", "11111"), actors)
    fallen, blank = art.level.enemies
    assert middles(drawn(art)[0])[:2] == [[CLEAR] * 5] * 2
    assert middles(drawn(art, bare=True)[0])[0][2] == GREEN

    def worn(costume):
        return [(it.cutout.crop.x // CELL + 1, at) for it, at in costume]

    assert worn(art.costumes.start) == [(3, (0, 0))]
    assert fallen.at == (2, 1)
    for enemy in (fallen, fallen.moved(1, 0)):
        assert worn(art.costumes.of(art.level, enemy, (0, 0))) == [(2, (0, 0))]
    for enemy in (blank, replace(fallen, spiky=True)):
        assert not art.costumes.of(art.level, enemy, (0, 0))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "rock.png is missing"),
        (lambda _: b"not an image", "rock.png is not a PNG"),
        (lambda whole: whole[:60], "rock.png cannot be read: it is damaged"),
    ],
)
def test_our_tiles_stand_in_for_an_image_that_cannot_be_used(tmp_path, content, cause):
    if content:
        (tmp_path / "rock.png").write_bytes(content(plain_tiles(tmp_path / "x.png").read_bytes()))
    tilesets = [tileset(name="rock", image="rock.png", tilecount=2), tileset(firstgid=3)]
    _, found = loaded(game(tmp_path, BACKDROP, GROUND, tilesets=tilesets))
    assert cause in found.note
    assert tmp_path / "rock.png" in found.stamps
    for bare in (False, True):
        pixels, ours = drawn(found.art, bare=bare)
        assert (middles(pixels), ours) == ([[RED] * 3] * 2, ("...", "###"))


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [
        (image_files, "MAX_IMAGE_PIXELS", "art.png has more than 2 pixels"),
        (art_module, "MAX_IMAGE_BYTES", "art.png would take the level's images past"),
        (collage, "MAX_PIECES", "parts of pictures"),
    ],
)
def test_art_past_a_limit_is_left_out_with_a_note(tmp_path, monkeypatch, module, limit, cause):
    monkeypatch.setattr(module, limit, 2)
    _, found = loaded(game(tmp_path, GROUND))
    assert found.drawable is None
    assert cause in found.note


def test_each_room_of_a_world_is_drawn_in_its_place(tmp_path):
    game(tmp_path, tile_layer("Ground", "..", "11"), name="a", backgroundcolor="#0000c8")
    game(tmp_path, tile_layer("Ground", "2", "2"), name="b")
    maps = [{"fileName": "a.tmj", "x": 160, "y": 0}, {"fileName": "b.tmj", "x": 192, "y": 0}]
    _, found = loaded(write(tmp_path / "all.world", {"maps": maps}), world=True)
    pixels, ours = drawn(found.art)
    assert middles(pixels) == [[BLUE, BLUE, GREEN], [RED, RED, GREEN]]
    assert ours == ("...", "...")


def test_a_cell_names_what_is_on_every_layer(tmp_path):
    things = object_layer("Things", box(0, 0, 2, 2, name="lamp"), visible=False)
    art = art_of(tmp_path, BACKDROP, GROUND, things)
    found = [(it.layer.name, it.key.name, it.meaning) for it in items_at(art.layers, (1, 1))]
    assert found == [
        ("Things", "Things/lamp", "empty"),
        ("Ground", "art#0", "solid"),
        ("Background", "art#2", "empty"),
    ]
    assert [it.key.name for it in items_at(art.layers, (2, 0))] == ["art#2"]
