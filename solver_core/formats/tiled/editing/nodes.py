"""One way to change the parts of a map, whether it is written as XML or as JSON."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self
from xml.etree.ElementTree import Element, SubElement

import msgspec

from solver_core.formats.maps.editable import tidy
from solver_core.formats.maps.properties import ObjectId
from solver_core.formats.maps.records import Json
from solver_core.formats.maps.transform import Point
from solver_core.formats.tiled import own_keys
from solver_core.formats.tiled.from_xml import LAYER_TYPES
from solver_core.formats.tiled.xml_elements import PROPERTY_TYPES, xml_text


class XmlNode:
    def __init__(self, raw: Element) -> None:
        self.raw = raw

    def copy(self) -> Self:
        return type(self)(copy.deepcopy(self.raw))

    def blank(self, kind: str, **values: Any) -> "XmlNode":
        return XmlNode(Element(kind, {key: xml_text(it) for key, it in values.items()}))

    def get(self, key: str) -> Any:
        return self.raw.get(key)

    def set(self, key: str, value: Any) -> None:
        self.raw.set(key, xml_text(value))

    def layers(self) -> Iterator["Node"]:
        for child in self.raw:
            if child.tag == "group":
                yield from XmlNode(child).layers()
            elif child.tag in LAYER_TYPES:
                yield XmlNode(child)

    def insert_layer(self, layer: Any, behind: Sequence[str]) -> None:
        def is_before(it: Element) -> bool:
            return it.tag not in LAYER_TYPES or it.get("name") in behind

        self.raw.insert(_after_last(map(is_before, self.raw)), layer.raw)

    def add_tileset(self, first_gid: int, source: str) -> None:
        entry = Element("tileset", firstgid=str(first_gid), source=source)
        self.raw.insert(_after_last(it.tag not in LAYER_TYPES for it in self.raw), entry)

    def children(self, kind: str) -> list["Node"]:
        """A layer's objects or chunks."""
        return [XmlNode(it) for it in self._parent_of(kind).iterfind(kind)]

    def set_children(self, kind: str, nodes: Sequence[Any]) -> None:
        parent = self._parent_of(kind)
        parent[:] = [it for it in parent if it.tag != kind] + [it.raw for it in nodes]

    def _parent_of(self, kind: str) -> Element:
        data = self.raw.find("data") if kind == "chunk" else None
        return self.raw if data is None else data

    def set_data(self, data: str | Sequence[int]) -> None:
        """Of a layer or a chunk."""
        found = self.raw.find("data")
        holder = self.raw if found is None else found
        if isinstance(data, str):
            holder.text = data
            return
        holder[:] = holder[: len(data)] + [Element("tile") for _ in data[len(holder) :]]
        for tile, gid in zip(holder, data, strict=True):
            if int(tile.get("gid", 0)) != gid:
                tile.set("gid", str(gid))

    def set_points(self, kind: str, points: Sequence[Point]) -> None:
        found = self.raw.find(kind)
        line = SubElement(self.raw, kind) if found is None else found
        line.set("points", " ".join(f"{x},{y}" for x, y in points))

    def links(self) -> list[str]:
        """The names of its properties that refer to objects."""
        found = self.raw.iterfind("properties/property[@type='object']")
        return [it.get("name", "") for it in found]

    def set_property(self, name: str, value: Any) -> None:
        if (parent := self.raw.find("properties")) is None:
            self.raw.insert(0, parent := Element("properties"))
        entry = next((it for it in parent if it.get("name") == name), None)
        if entry is None:
            entry = SubElement(parent, "property", name=name, type=PROPERTY_TYPES[type(value)])
        if entry.get("type") == "int" and isinstance(value, float):
            value = _for_an_int(name, value)
            entry.set("type", PROPERTY_TYPES[type(value)])
        entry.text = None  # Where Tiled keeps text of several lines.
        entry.set("value", xml_text(value))


class JsonNode:
    def __init__(self, raw: Json) -> None:
        self.raw = raw

    def copy(self) -> Self:
        return type(self)(msgspec.json.decode(msgspec.json.encode(self.raw)))

    def blank(self, kind: str, **values: Any) -> "JsonNode":
        usual = {"name": "", "rotation": 0, "visible": True} if kind == "object" else {"data": []}
        return JsonNode(dict(sorted((usual | values).items())))

    def get(self, key: str) -> Any:
        return self.raw.get(key)

    def set(self, key: str, value: Any) -> None:
        self.raw[key] = value

    def layers(self) -> Iterator["Node"]:
        for child in map(JsonNode, self.raw.get("layers", ())):
            yield from child.layers() if child.get("type") == "group" else [child]

    def insert_layer(self, layer: Any, behind: Sequence[str]) -> None:
        layers = self.raw["layers"]
        layers.insert(_after_last(it.get("name") in behind for it in layers), layer.raw)

    def add_tileset(self, first_gid: int, source: str) -> None:
        self.raw.setdefault("tilesets", []).append({"firstgid": first_gid, "source": source})

    def children(self, kind: str) -> list["Node"]:
        return [JsonNode(it) for it in self.raw.get(f"{kind}s") or ()]

    def set_children(self, kind: str, nodes: Sequence[Any]) -> None:
        self.raw[f"{kind}s"] = [it.raw for it in nodes]

    def set_data(self, data: str | Sequence[int]) -> None:
        self.raw["data"] = data

    def set_points(self, kind: str, points: Sequence[Point]) -> None:
        self.raw[kind] = [{"x": x, "y": y} for x, y in points]

    def links(self) -> list[str]:
        listed = self.raw.get("properties") or ()
        return [it["name"] for it in listed if isinstance(it, dict) and it.get("type") == "object"]

    def set_property(self, name: str, value: Any) -> None:
        listed = self.raw["properties"] = self.raw.get("properties") or []
        if isinstance(listed, dict):  # Before Tiled 1.2.
            listed[name] = xml_text(value) if isinstance(listed.get(name), str) else value
            return
        entry = next((it for it in listed if it["name"] == name), None)
        if entry is None:
            listed.append(entry := {"name": name, "type": PROPERTY_TYPES[type(value)]})
        if entry.get("type") == "int" and isinstance(value, float):
            value = _for_an_int(name, value)
            entry["type"] = PROPERTY_TYPES[type(value)]
        value = int(value) if isinstance(value, ObjectId) else value
        entry["value"] = xml_text(value) if entry.get("type") == "string" else value


Node = XmlNode | JsonNode


def node_of(content: object) -> Node:
    if isinstance(content, Element):
        return XmlNode(content)
    assert isinstance(content, dict)
    return JsonNode(content)


def _after_last(found: Iterable[bool]) -> int:
    return max((number for number, it in enumerate(found, 1) if it), default=0)


def _for_an_int(name: str, value: float) -> float:
    """A game may depend on a property's type. Only Leapcount's own speed is either."""
    return tidy(value) if name == own_keys.SPEED else round(value)
