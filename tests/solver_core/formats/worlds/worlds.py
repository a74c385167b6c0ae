"""Small worlds, written from rows of digits: 1 is a wall."""

from tests.solver_core.formats.projects import (
    CELL,
    int_grid,
    ldtk_level,
    ldtk_project,
    tile_layer,
    tiled_map,
    write,
)

WEST = ("1111", "1...", "1111")
EAST = ("111", "..1", "111")


def room(name, uid, at, rows, *entities, grid=CELL, **more):
    level = ldtk_level(name, uid, int_grid("Walls", *rows, grid=grid), *entities)
    return level | {"worldX": int(at[0] * CELL), "worldY": int(at[1] * CELL), **more}


def ldtk_world(folder, *rooms, layout="Free", **more):
    return write(folder / "game.ldtk", ldtk_project(*rooms, worldLayout=layout, **more))


def tiled_room(path, rows, *layers):
    return write(path, tiled_map(tile_layer("Walls", *rows), *layers))


def tiled_world(folder, places, **more):
    maps = [{"fileName": name, "x": x * CELL, "y": y * CELL} for name, (x, y) in places.items()]
    return write(folder / "game.world", {"type": "world", "maps": maps, **more})


def areas(level):
    return {room.name: tuple(room.area) for room in level.rooms}
