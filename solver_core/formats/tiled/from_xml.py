"""Gives Tiled's XML the shape of its JSON, so that one reader serves both."""

from typing import Any
from xml.etree.ElementTree import Element

from solver_core.errors import InvalidValueError
from solver_core.formats.maps.records import Json
from solver_core.formats.maps.sources import Content

LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}


def as_json(content: Content, expected: str) -> Json:
    """A map, tileset or template, whichever way it is written."""
    if isinstance(content, Element) and content.tag == expected:
        return {"map": _map, "tileset": _tileset, "template": _template}[expected](content)
    if isinstance(content, dict) and content.get("type", expected) == expected:
        return content
    why = (
        f": its type is {content['type']!r:.40}, not {expected!r}"
        if isinstance(content, dict)
        else ""
    )
    raise InvalidValueError(f"it is not a Tiled {expected}{why}")


def _with_properties(element: Element) -> Json:
    properties = [_property(it) for it in element.iterfind("properties/property")]
    return {**element.attrib, "properties": properties}


def _property(element: Element) -> Json:
    value: Any = element.get("value", element.text or "")
    if element.get("type") == "bool":
        value = value in ("true", "1")
    elif element.get("type") == "int" and value.isdecimal() and len(value) < 10:
        value = int(value)
    elif element.get("type") == "class":
        members = map(_property, element.iterfind("properties/property"))
        value = {it.get("name", ""): it["value"] for it in members}
    return {**element.attrib, "value": value}


def _map(element: Element) -> Json:
    tilesets = [_tileset(it) for it in element.iterfind("tileset")]
    return _with_properties(element) | {"tilesets": tilesets, "layers": _layers(element)}


def _layers(parent: Element) -> list[Json]:
    return [layer_as_json(it) for it in parent if it.tag in LAYER_TYPES]


def layer_as_json(element: Element) -> Json:
    layer = _with_image(element) | {
        "type": LAYER_TYPES[element.tag],
        "layers": _layers(element),
        "objects": [_object(it) for it in element.iterfind("object")],
    }
    if (data := element.find("data")) is not None:
        layer |= {key: data.get(key, "") for key in ("encoding", "compression")}
        if chunks := data.findall("chunk"):
            layer["chunks"] = [{**it.attrib, "data": _tile_data(it, layer)} for it in chunks]
        else:
            layer["data"] = _tile_data(data, layer)
    return layer


def _tile_data(element: Element, layer: Json) -> str | list[str]:
    if layer["encoding"]:
        return element.text or ""
    return [tile.get("gid", "0") for tile in element.iterfind("tile")]


def _object(element: Element) -> Json:
    found = _with_properties(element)
    for child in element:
        if child.tag in ("polygon", "polyline"):
            pairs = (pair.partition(",") for pair in child.get("points", "").split())
            found[child.tag] = [{"x": x, "y": y} for x, _, y in pairs]
        elif child.tag in ("ellipse", "text"):
            found[child.tag] = True
    return found


def _with_image(element: Element) -> Json:
    found = _with_properties(element)
    if (image := element.find("image")) is not None:
        found["image"] = image.get("source", "embedded")
        found |= {f"image{key}": image.get(key, 0) for key in ("width", "height")}
        found["transparentcolor"] = image.get("trans")
    return found


def _tileset(element: Element) -> Json:
    found = _with_image(element) | {"tiles": [_tile(it) for it in element.iterfind("tile")]}
    found["wangsets"] = [
        {"wangtiles": [tile.attrib for tile in it.iterfind("wangtile")]}
        for it in element.iterfind("wangsets/wangset")
    ]
    if (offset := element.find("tileoffset")) is not None:
        found["tileoffset"] = offset.attrib
    return found


def _tile(element: Element) -> Json:
    shapes = element.find("objectgroup")
    return _with_image(element) | {
        "objectgroup": None if shapes is None else layer_as_json(shapes),
        "animation": [it.attrib for it in element.iterfind("animation/frame")],
    }


def _template(element: Element) -> Json:
    readers = {"object": _object, "tileset": _tileset}
    return {it.tag: readers[it.tag](it) for it in element if it.tag in readers}
