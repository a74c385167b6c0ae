"""Small Tiled maps and LDtk projects, written from rows of letters."""

import json

from solver_core.formats.importer import import_files
from solver_core.formats.maps.properties import ObjectId

CELL = 16


def only_level(path, **options):
    [level] = import_files(path, **options).pack.levels
    return level


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str) else json.dumps(content, indent=1)
    path.write_text(text, encoding="utf-8")
    return path


def digits(rows):
    return [0 if letter == "." else int(letter) for row in rows for letter in row]


def properties(**values):
    return [
        {"name": name, "value": value} | ({"type": "object"} if type(value) is ObjectId else {})
        for name, value in values.items()
    ]


def tile_layer(name, *rows, **more):
    size = {"width": len(rows[0]), "height": len(rows)}
    return {"type": "tilelayer", "name": name, **size, "data": digits(rows), **more}


def object_layer(name, *objects, **more):
    return {"type": "objectgroup", "name": name, "objects": list(objects), **more}


def box(x, y, width=1, height=1, **more):
    """An object, placed in cells."""
    return {"x": x * CELL, "y": y * CELL, "width": width * CELL, "height": height * CELL, **more}


def tileset(*tiles, **more):
    size = {"tilewidth": CELL, "tileheight": CELL, "tilecount": 9}
    return {"firstgid": 1, "name": "art", "image": "art.png", **size, "tiles": list(tiles), **more}


def tiled_map(*layers, size=None, tilesets=None, **more):
    width, height = size or next((it["width"], it["height"]) for it in layers if "data" in it)
    return {
        "type": "map",
        "orientation": "orthogonal",
        "width": width,
        "height": height,
        "tilewidth": CELL,
        "tileheight": CELL,
        "tilesets": tilesets or [tileset()],
        "layers": list(layers),
        **more,
    }


def tmx(body, width=3, height=2, more=""):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map orientation="orthogonal" width="{width}" height="{height}" '
        f'tilewidth="{CELL}" tileheight="{CELL}" {more}>\n{body}\n</map>\n'
    )


def ldtk_layer(name, kind, columns, rows, grid=CELL, **more):
    return {
        "__identifier": name,
        "__type": kind,
        "__cWid": columns,
        "__cHei": rows,
        "__gridSize": grid,
        "layerDefUid": 1,
        **more,
    }


def int_grid(name, *rows, **more):
    return ldtk_layer(name, "IntGrid", len(rows[0]), len(rows), intGridCsv=digits(rows), **more)


def entity(name, x, y, *fields, size=(CELL, CELL), pivot=(0.5, 1)):
    """Standing on the bottom of the cell, as LDtk's usual pivot has it."""
    return {
        "__identifier": name,
        "__pivot": pivot,
        "px": [(x + pivot[0]) * CELL, (y + pivot[1]) * CELL],
        "width": size[0],
        "height": size[1],
        "fieldInstances": [
            {"__identifier": key, "__type": kind, "__value": value} for key, kind, value in fields
        ],
    }


def ldtk_level(name, uid, terrain, *entities, more=()):
    columns, rows, grid = terrain["__cWid"], terrain["__cHei"], terrain["__gridSize"]
    actors = ldtk_layer("Entities", "Entities", columns, rows, entityInstances=list(entities))
    return {
        "identifier": name,
        "uid": uid,
        "pxWid": columns * grid,
        "pxHei": rows * grid,
        "layerInstances": [actors, *more, terrain],
    }


def ldtk_project(*levels, values=((1, "walls"),), **more):
    named = [{"value": value, "identifier": name} for value, name in values]
    defs = {"layers": [{"uid": 1, "intGridValues": named}]}
    return {"jsonVersion": "1.5.3", "defs": defs, "levels": list(levels), **more}


def thing(class_name, x, y, width=1, height=1, name="", id=0, gid=None, **values):
    """An object with a class and properties."""
    return box(
        x,
        y,
        width,
        height,
        type=class_name,
        name=name,
        id=id,
        gid=gid,
        properties=properties(**values),
    )


def line(name, *cells, kind="polyline", **more):
    return {"name": name, kind: [{"x": x * CELL, "y": y * CELL} for x, y in cells], **more}


def notes_in(imported):
    return "\n".join(note.text for note in imported.notes)
