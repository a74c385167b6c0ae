import pytest

from solver_core.formats.importer import import_files
from solver_core.formats.importer.linking import has_changed, reread
from solver_core.runtime.job import Job
from tests.solver_core.formats.projects import (
    box,
    object_layer,
    only_level,
    properties,
    tile_layer,
    tiled_map,
    tileset,
    tmx,
    write,
)

TYPES = [
    {"name": "Ledge", "members": properties(oneWay=True)},
    {
        "name": "Body",
        "members": [
            *properties(lethal=False),
            {"name": "collision", "propertyType": "How", "value": 0},
        ],
    },
    {"name": "Wrap", "members": [{"name": "in", "propertyType": "Ledge", "value": {}}]},
    {"name": "Loop", "members": [{"name": "self", "propertyType": "Loop", "value": {}}]},
    {"name": "How", "values": ["Solid", "Ladder"]},
]


def typed(class_name, **members):
    return [{"name": "body", "type": "class", "propertytype": class_name, "value": members}]


@pytest.fixture
def save(tmp_path):
    """Puts a map in a folder below a project."""
    write(tmp_path / "game.tiled-project", {"propertyTypes": TYPES})
    return lambda content: write(tmp_path / "maps/m.tmj", content)


@pytest.mark.parametrize(
    ("tile", "letter"),
    [
        ({"type": "Ledge"}, "="),
        ({"class": "Ledge", "properties": properties(oneWay=False)}, "#"),
        ({"properties": typed("Ledge")}, "="),
        ({"properties": typed("Wrap")}, "="),
        ({"properties": typed("Wrap", **{"in": {"oneWay": False}})}, "#"),
        ({"properties": typed("Body")}, "#"),
        ({"properties": typed("Body", lethal=True)}, "^"),
        ({"properties": typed("Body", collision=1)}, "H"),
        ({"objectgroup": object_layer("", box(0, 0, type="Ledge"))}, "="),
        ({"type": "Loop"}, "#"),
    ],
)
def test_a_tile_has_the_defaults_of_its_classes(save, tile, letter):
    content = tiled_map(tile_layer("Ground", "1"), tilesets=[tileset({"id": 0, **tile})])
    assert only_level(save(content)).rows == (letter,)


def test_layers_and_objects_have_them_too(save):
    layers = (
        tile_layer("Ground", "1.", **{"class": "Ledge"}),
        object_layer("Walls", box(1, 0, type="Ledge")),
    )
    assert only_level(save(tiled_map(*layers))).rows == ("==",)


def test_the_project_is_followed_like_a_tileset(save, tmp_path):
    pack = import_files(save(tiled_map(tile_layer("Ground", "1", **{"class": "Ledge"})))).pack
    [stamps] = reread(pack, None, Job()).stamps.values()
    write(tmp_path / "game.tiled-project", "{")
    assert has_changed(stamps)
    assert "the defaults of its classes are not used" in reread(pack, None, Job()).notes[0].text


def test_a_class_with_no_project_is_noted(tmp_path):
    art = tileset({"id": 0, "properties": typed("Body", oneWay=True)})
    content = tiled_map(tile_layer("Ground", "1"), tilesets=[art])
    imported = import_files(write(tmp_path / "m.tmj", content))
    assert imported.pack.levels[0].rows == ("=",)
    assert imported.warnings[0].endswith("gives the defaults of these classes: Body")


def test_an_enum_stored_as_a_number_in_xml(save):
    given = '<property name="collision" type="int" propertytype="How" value="1"/>'
    wall = f'<object width="16" height="16"><properties>{given}</properties></object>'
    assert only_level(save(tmx(f"<objectgroup>{wall}</objectgroup>", 1, 1))).rows == ("H",)
