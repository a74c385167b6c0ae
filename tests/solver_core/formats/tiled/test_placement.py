"""Cells worked out by hand, for what the installed Tiled may be too old to draw."""

import pytest

from solver_core.formats.importer import import_files
from tests.solver_core.formats.projects import (
    box,
    object_layer,
    only_level,
    tile_layer,
    tiled_map,
    tileset,
    write,
)

CORNER = ("....", "....", "1...")


@pytest.fixture
def rows(tmp_path):
    def imported(art, *layers):
        content = tiled_map(*layers, size=(4, 3), tilesets=[art])
        return only_level(write(tmp_path / "m.tmj", content)).rows

    return imported


def shaped(*shapes, **more):
    return tileset({"id": 0, "objectgroup": object_layer("", *shapes)}, **more)


def test_a_tile_that_keeps_its_aspect_is_centred_in_its_object(rows):
    art = tileset(fillmode="preserve-aspect-fit")
    wall = object_layer("Walls", box(0, 3, 3, 1, gid=1))
    assert rows(art, wall) == ("....", "....", ".#..")


def test_drawing_at_the_size_of_the_grid_scales_the_offset_and_shapes(rows):
    sizes = {"tilewidth": 64, "tileheight": 64, "tileoffset": {"x": 128, "y": -64}}
    art = shaped(box(0, 0, 4, 4), tilerendersize="grid", **sizes)
    assert rows(art, tile_layer("Ground", *CORNER)) == ("....", "..#.", "....")


def test_a_part_of_an_image_is_the_size_of_an_object_that_gives_none(rows):
    part = {"id": 0, "image": "a.png", "imagewidth": 64, "imageheight": 64}
    art = tileset(part | {"x": 16, "y": 16, "width": 32, "height": 16}, image="")
    wall = object_layer("Walls", {"x": 16, "y": 32, "gid": 1})
    assert rows(art, wall) == ("....", ".##.", "....")


@pytest.mark.parametrize("y", [-0.02, 0, 1, 1.02])
def test_a_line_along_the_edge_of_a_tile_stays_in_its_cell(rows, y):
    art = shaped(box(0, y, polyline=[{"x": 0, "y": 0}, {"x": 16, "y": 0}]))
    assert rows(art, tile_layer("Ground", "....", ".1..", "....")) == ("....", ".#..", "....")


def test_a_shape_may_reach_beyond_its_tile(rows):
    assert rows(shaped(box(0, 0, 3, 1)), tile_layer("Ground", *CORNER))[2] == "###."


def test_a_point_in_a_tile_is_not_a_collision_shape(rows):
    art = shaped(box(1, 0, 0, 0, point=True), tilewidth=32)
    assert rows(art, tile_layer("Ground", *CORNER))[2] == "##.."


@pytest.mark.parametrize(
    "layer", [tile_layer("One way", *CORNER), object_layer("One way", box(0, 3, 2, 2, gid=1))]
)
def test_a_large_platform_holds_only_at_its_top(rows, layer):
    assert rows(tileset(tilewidth=32, tileheight=32), layer) == ("....", "==..", "....")


def test_an_offset_moves_items_and_starts_too(tmp_path):
    art = tileset({"id": 0, "type": "key"}, {"id": 1, "type": "player"}, tileoffset={"x": 16})
    content = tiled_map(tile_layer("Things", "1.2."), tilesets=[art])
    level = only_level(write(tmp_path / "m.tmj", content))
    assert (level.rows, level.start) == ((".a..",), (3, 0))


def test_a_layer_at_an_old_x_and_y(rows):
    assert rows(tileset(), tile_layer("Ground", "1", x=2, y=1)) == ("....", "..#.", "....")


def test_shapes_of_different_classes_in_one_tile_are_noted(tmp_path):
    art = shaped(box(0, 0, type="solid"), box(1, 0, type="hazard"), tilewidth=32)
    content = tiled_map(tile_layer("Ground", "1."), tilesets=[art])
    imported = import_files(write(tmp_path / "m.tmj", content))
    assert imported.pack.levels[0].rows == ("^^",)
    assert "shapes of different classes cannot be modelled; made spikes" in imported.warnings[0]


def test_a_tile_object_takes_the_class_of_its_shape_unless_it_has_a_meaning(rows):
    things = object_layer("Things", box(0, 3, gid=1), box(1, 3, gid=1, name="coin"))
    assert rows(shaped(box(0, 0, type="hazard")), things)[2] == "^o.."
