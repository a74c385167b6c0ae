import pytest

from solver_core.formats.importer import import_files
from tests.solver_core.formats.projects import object_layer, tile_layer, tiled_map, tileset, write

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
