"""Writes the sample game, Lanterns, to resources/samples/lanterns as Tiled would."""

from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import lantern_art as art
from lantern_art import COLUMNS, DOWN, LEFT, RIGHT, TILE, TILE_IDS, UP

from solver_core.runtime.folders import resource

_LEVELS = {
    "1-dusk": """
        ........................................
        ........................................
        ........................................
        ........................................
        ........................................
        ...................................L.E..
        ..................ooo.............######
        ...............L......b........H########
        ..............#########...===..H:::#####
        ...............#######.........H::::####
        .........===.....###.......o...H:o:o:###
        ...............................H:::::###
        .....oo...................######::L::###
        .P.L........###......oo...##############
        #######....#####..b......###############
        ########^^^###########^^^###############
        ########################################
        ########################################
    """,
    "2-hollow": """
        ........................................
        ........................................
        ........................................
        ........................................
        ..P.L...............oo..................
        ########..........######.............E.L
        ########::##...b..######.....===....####
        #######:::##############..........H#####
        ####:::::::::########.....o.......H#####
        ###::o::::::::::::::.....===......H:####
        ###:===:::::o:o:::::..............H::###
        ###:::::::L:::::::::..............H:::##
        ####:::::#######::b:.L.......o....H:o:##
        ####:b:::###############....###..#######
        ########################^^^^###^^#######
        ########################################
        ########################################
        ########################################
    """,
}
_CLASSES = {"plank": "platform", "beetle": "enemy"} | {
    name: name for name in ("ladder", "spikes", "coin", "player", "exit")
}
_ITEMS = {"=": "plank", "H": "ladder", "^": "spikes", "o": "coin"}
_ACTORS = {"P": "player", "b": "beetle", "E": "exit"}
_SIDES = {UP: (0, -1), RIGHT: (1, 0), DOWN: (0, 1), LEFT: (-1, 0)}
_GLOW_GID = 101
_VERSIONS = {"version": "1.8", "tiledversion": "1.8.2"}


def write_lanterns() -> None:
    folder = resource("samples", "lanterns")
    folder.mkdir(exist_ok=True)
    images = {"tiles": art.tileset(), "glow": art.glow(), "sky": art.sky(40 * TILE, 18 * TILE)}
    for name, image in images.items():
        image.save(folder / f"{name}.png", optimize=True)
    files = {f"{name}.tmx": _map(text.split()) for name, text in _LEVELS.items()}
    for name, root in (files | {"tiles.tsx": _tileset(*images["tiles"].size)}).items():
        indent(root, " ")
        (folder / name).write_bytes(tostring(root, "UTF-8", xml_declaration=True) + b"\n")


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def _tileset(width: int, height: int) -> Element:
    sizes = {"tilewidth": TILE, "tileheight": TILE, "tilecount": width * height // TILE**2}
    root = _add(Element(""), "tileset", **_VERSIONS, name="lanterns", **sizes, columns=COLUMNS)
    _add(root, "image", source="tiles.png", width=width, height=height)
    for name in sorted(_CLASSES, key=TILE_IDS.__getitem__):
        _add(root, "tile", id=TILE_IDS[name], type=_CLASSES[name])
    edges = _add(_add(root, "wangsets"), "wangset", name="Earth", type="edge", tile=-1)
    _add(edges, "wangcolor", name="Earth", color="#54405f", tile=-1, probability=1)
    for joined in range(1, 16):
        sides = ",".join(f"{int(bool(joined & side))},0" for side in _SIDES)
        _add(edges, "wangtile", tileid=joined, wangid=sides)
    return root


def _map(rows: list[str]) -> Element:
    width, height = len(rows[0]), len(rows)
    size = {"width": width, "height": height}
    root = _add(Element(""), "map", **_VERSIONS, orientation="orthogonal", renderorder="right-down")
    root.attrib |= {
        key: str(it) for key, it in (size | {"tilewidth": TILE, "tileheight": TILE}).items()
    }
    _add(root, "tileset", firstgid=1, source="tiles.tsx")
    glow = _add(
        root,
        "tileset",
        firstgid=_GLOW_GID,
        name="glow",
        tilewidth=64,
        tileheight=64,
        tilecount=1,
        columns=1,
    )
    _add(glow, "image", source="glow.png", width=64, height=64)

    def at(x: int, y: int) -> str:
        return rows[min(max(y, 0), height - 1)][min(max(x, 0), width - 1)]

    def layer(tag: str, name: str, **attributes: object) -> Element:
        return _add(root, tag, id=len(root) - 1, name=name, **attributes)

    def tiles(name: str, id_at: Callable[[int, int], int | None]) -> None:
        ids = ([id_at(x, y) for x in range(width)] for y in range(height))
        lines = (",".join(str(0 if it is None else it + 1) for it in row) for row in ids)
        _add(layer("layer", name, **size), "data", encoding="csv").text = "\n{}\n".format(
            ",\n".join(lines)
        )

    def earth(x: int, y: int) -> int | None:
        joined = sum(side for side, (dx, dy) in _SIDES.items() if at(x + dx, y + dy) == "#")
        return joined if at(x, y) == "#" else None

    def wall(x: int, y: int) -> int | None:
        beside = "".join(at(x + dx, y + dy) for dx, dy in _SIDES.values())
        return TILE_IDS["wall"] if at(x, y) == ":" or (at(x, y) != "." and ":" in beside) else None

    def decor(x: int, y: int) -> int | None:
        if "L" in (at(x, y), at(x, y + 1)):
            return TILE_IDS["post" if at(x, y) == "L" else "lantern"]
        plants = ("grass", "", "flowers", "grass", "", "toadstool", "grass")
        name = plants[(3 * x + y) % 7] if at(x, y + 1) == "#" else "roots" * (at(x, y - 1) == "#")
        return TILE_IDS.get(name) if at(x, y) in ".:" else None

    def objects(name: str, gids: dict[str, int], side: int, shift: tuple[int, int]) -> None:
        group = layer("objectgroup", name)
        for y, row in enumerate(rows):
            for x in (x for x, letter in enumerate(row) if letter in gids):
                place = {"x": x * TILE + shift[0], "y": y * TILE + shift[1]}
                id_ = len(root.findall(".//object")) + 1
                _add(group, "object", id=id_, gid=gids[row[x]], **place, width=side, height=side)

    _add(
        layer("imagelayer", "Sky"),
        "image",
        source="sky.png",
        width=width * TILE,
        height=height * TILE,
    )
    tiles("Background", wall)
    tiles("Decoration", decor)
    tiles("Ground", earth)
    tiles("Features", lambda x, y: TILE_IDS.get(_ITEMS.get(at(x, y), "")))
    objects("Light decoration", {"L": _GLOW_GID}, 64, (-24, 27))
    objects(
        "Actors", {letter: TILE_IDS[name] + 1 for letter, name in _ACTORS.items()}, TILE, (0, TILE)
    )
    root.set("nextlayerid", str(len(root) - 1))
    root.set("nextobjectid", str(len(root.findall(".//object")) + 1))
    return root
