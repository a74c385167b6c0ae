import pytest

from solver_core.formats.importer import import_files
from tests.solver_core.formats.projects import (
    int_grid,
    ldtk_level,
    ldtk_project,
    object_layer,
    tile_layer,
    tiled_map,
    tileset,
    write,
)

ROOM = (*["............"] * 7, "111111111111")


@pytest.fixture
def game(tmp_path):
    """Imports `cave.tmj`, which has these objects on a floor or other ground."""

    def imported(*objects, ground=ROOM, layer="Things", layers=(), tiles=(), **options):
        content = tiled_map(
            tile_layer("Ground", *ground),
            object_layer(layer, *objects),
            *layers,
            tilesets=[tileset(*tiles)],
        )
        return import_files(write(tmp_path / "cave.tmj", content), **options)

    return imported


@pytest.fixture
def level_of(game):
    return lambda *objects, **options: game(*objects, **options).pack.levels[0]


@pytest.fixture
def ldtk_game(tmp_path):
    """Imports an LDtk level with these entities."""

    def imported(*entities, ground=ROOM, values=((1, "walls"),), **options):
        level = ldtk_level("Cave", 0, int_grid("Collisions", *ground), *entities)
        path = write(tmp_path / "game.ldtk", ldtk_project(level, values=values))
        return import_files(path, **options)

    return imported
