import pytest

from solver_core.errors import FileError
from solver_core.formats.importer import import_files
from solver_core.model import Enemy
from tests.solver_core.formats.projects import (
    entity,
    int_grid,
    ldtk_layer,
    ldtk_level,
    ldtk_project,
    only_level,
    write,
)

ROOM = int_grid("Collisions", ".....", ".....", "11111")


@pytest.fixture
def load(tmp_path):
    return lambda project: only_level(write(tmp_path / "game.ldtk", project))


def test_values_are_matched_by_number_and_may_have_no_name(load):
    level = ldtk_level("A", 0, int_grid("Collisions", "1234", "1111"))
    values = (3, "ladder"), (1, None), (4, "water"), (2, "spikes")
    assert load(ldtk_project(level, values=values)).rows == ("#^H~", "####")


def test_entities_stand_on_their_pivot_and_may_span_cells(load):
    level = load(
        ldtk_project(
            ldtk_level(
                "A",
                0,
                ROOM,
                entity("Player", 0, 1, size=(20, 24)),
                entity("Ladder", 1, 0, size=(16, 32), pivot=(0, 0)),
                entity("Mob", 4, 1, ("patrol", "Array<Point>", [{"cx": 2, "cy": 1}])),
                entity("Item", 2, 0, ("type", "LocalEnum.Item", "Key")),
                entity("Door", 3, 0, ("locked", "Bool", True)),
                entity("Door", 3, 1, ("locked", "Bool", False)),
                entity("Exit", 4, 0),
            )
        )
    )
    assert level.rows == (".HaAG", ".H...", "#####")
    assert (level.start, level.enemies) == ((0, 1), (Enemy((4, 1), (2, 1)),))


def test_each_layer_has_its_own_grid_and_offset(load):
    fine = int_grid("Spikes", "..", ".2", grid=8, __pxTotalOffsetX=64)
    coarse = int_grid("Ladders", "2", grid=32, __pxTotalOffsetX=16)
    level = load(ldtk_project(ldtk_level("A", 0, ROOM, more=[fine, coarse])))
    assert level.rows == (".HH.^", ".HH..", "#####")


def test_tiles_are_classed_by_their_enum_tags(load):
    tiles = [{"px": [0, 0], "t": 0}, {"px": [16, 0], "t": 5}]
    terrain = ldtk_layer("Ground", "Tiles", 2, 1, gridTiles=tiles, __tilesetDefUid=3)
    project = ldtk_project(ldtk_level("A", 0, terrain))
    tags = [{"enumValueId": "OneWay", "tileIds": [5]}]
    project["defs"]["tilesets"] = [{"uid": 3, "identifier": "Art", "enumTags": tags}]
    assert load(project).rows == ("#=",)


def test_a_project_from_before_csv_grids_and_entity_sizes(load):
    cells = [{"coordId": 2, "v": 0}, {"coordId": 3, "v": 1}]
    player = {"__identifier": "Hero", "px": [8, 16], "defUid": 9}
    project = ldtk_project(
        ldtk_level("A", 0, ldtk_layer("Map", "IntGrid", 2, 2, intGrid=cells), player)
    )
    project["defs"] = {
        "layers": [{"uid": 1, "intGridValues": [{"identifier": "wall"}, {"identifier": "lava"}]}],
        "entities": [{"uid": 9, "width": 16, "height": 16, "pivotX": 0.5, "pivotY": 1}],
    }
    level = load(project)
    assert (level.rows, level.start) == (("..", "#^"), (0, 0))


def test_worlds_come_in_order_and_may_repeat_names(tmp_path):
    worlds = [{"levels": [ldtk_level(name, uid, ROOM)]} for uid, name in enumerate("BAB")]
    levels = import_files(write(tmp_path / "g.ldtk", ldtk_project(worlds=worlds))).pack.levels
    assert [(it.id, it.source.part) for it in levels] == [("b", "0"), ("a", "1"), ("b-2", "2")]


def test_external_levels(tmp_path, load):
    whole = ldtk_level("A", 4, ROOM)
    project = ldtk_project(whole | {"layerInstances": None, "externalRelPath": "game/A.ldtkl"})
    with pytest.raises(
        FileError, match=r"game\.ldtk: its external level 'game/A.ldtkl' is missing"
    ):
        load(project)
    file = write(tmp_path / "game/A.ldtkl", whole)
    assert load(project).rows[2] == "#####"
    assert only_level(file) == only_level(tmp_path) == load(project)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (
            {"intGridCsv": [1, 1]},
            "level 'A': layer 'Collisions': 5×3 needs 15 values, but it has 2",
        ),
        ({"__gridSize": 0}, "__gridSize: expected int >= 1"),
        ({"__cWid": 10**6, "__cHei": 10**6}, "cells in all layers is over the limit"),
    ],
)
def test_a_bad_layer(load, change, cause):
    level = ldtk_level("A", 0, ROOM) | {"layerInstances": [ROOM | change]}
    with pytest.raises(FileError, match=rf"game\.ldtk: .*{cause}"):
        load(ldtk_project(level))


def tile_project(tiles, layer=None, **tileset):
    """A level of 4 by 3 cells, whose layer "Ground" has tiles given as x, y, id and flips."""
    placed = [{"px": [16 * x, 16 * y], "t": id_, "f": flips} for x, y, id_, flips in tiles]
    terrain = ldtk_layer("Ground", "Tiles", 4, 3, gridTiles=placed, __tilesetDefUid=3)
    project = ldtk_project(ldtk_level("A", 0, terrain))
    project["defs"] = {"layers": [{"uid": 1, **(layer or {})}], "tilesets": [{"uid": 3, **tileset}]}
    return project


@pytest.mark.parametrize(
    ("size", "pivot", "flips", "rows"),
    [
        (32, (0, 0), 0, ("....", ".##.", ".##.")),
        (32, (0, 0), 1, ("....", "##..", "##..")),
        (32, (1, 1), 0, ("##..", "##..", "....")),
        (48, (0.5, 0.5), 0, ("###.", "###.", "###.")),
        (8, (0, 0), 3, ("....", ".#..", "....")),
    ],
)
def test_a_tile_has_the_size_of_its_tileset(load, size, pivot, flips, rows):
    layer = {"tilePivotX": pivot[0], "tilePivotY": pivot[1]}
    assert load(tile_project([(1, 1, 0, flips)], layer, tileGridSize=size)).rows == rows


@pytest.mark.parametrize(
    ("data", "letter"),
    [
        ('{"physics": {\n "oneWay":\n true}}', "="),
        ('{"type": "ladder", "solid": false}', "H"),
        ('{"lethal": false, "friction": 0.5}', "#"),
        ("solid=false", "."),
        ("damage: 0.5\nsolid: true", "^"),
        ("spike", "^"),
    ],
)
def test_custom_data_is_tested_by_value(load, data, letter):
    project = tile_project([(0, 0, 0, 0)], customData=[{"tileId": 0, "data": data}])
    assert load(project).rows[0][0] == letter


def test_every_tile_of_a_stack_counts(load):
    tags = [{"enumValueId": "Ladder", "tileIds": [1]}]
    project = tile_project([(0, 0, 1, 0), (0, 0, 0, 0), (1, 0, 0, 0), (1, 0, 1, 0)], enumTags=tags)
    assert load(project).rows[0] == "HH.."


def test_every_value_of_a_finer_layer_counts(load):
    fine = int_grid("Things", "23", "33", grid=8)
    level = ldtk_level("A", 0, ROOM, more=[fine])
    assert load(ldtk_project(level, values=[(2, "spikes"), (3, "grass")])).rows[0] == "^...."


@pytest.mark.parametrize("front", ["Lighting", "Triggers"])
def test_the_cell_is_that_of_the_layer_with_walls(load, front):
    fine = int_grid(front, *["2" * 10] * 6, grid=8)
    level = ldtk_level("A", 0, ROOM | {"__identifier": "Map"}, more=[fine])
    assert load(ldtk_project(level)).rows == (".....", ".....", "#####")


def test_a_missing_level_file_is_noted_and_a_damaged_one_refused(tmp_path):
    listed = [
        ldtk_level(name, uid, ROOM) | {"layerInstances": None, "externalRelPath": f"g/{name}.ldtkl"}
        for uid, name in enumerate("AB")
    ]
    path = write(tmp_path / "g.ldtk", ldtk_project(*listed))
    write(tmp_path / "G/b.ldtkl", ldtk_level("B", 1, ROOM))
    imported = import_files(path)
    assert [level.name for level in imported.pack.levels] == ["B"]
    assert any("'g/A.ldtkl' is missing, so it is left out" in it for it in imported.warnings)
    assert ["'g/A.ldtkl' is missing" in it for it in imported.skipped] == [True]
    write(tmp_path / "G/A.ldtkl", "{")
    with pytest.raises(FileError, match=r"A\.ldtkl: "):
        import_files(path)
