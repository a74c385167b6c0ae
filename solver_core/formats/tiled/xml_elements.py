"""Adds elements to the XML of a Tiled map."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement

Value = str | float | bool


class ObjectId(int):
    """A property that refers to another object, which Tiled draws as an arrow."""


_TYPES = {ObjectId: "object", bool: "bool", int: "int", float: "float"}


def add_element(parent: Element, tag: str, **attributes: Value) -> Element:
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def add_properties(parent: Element, values: Mapping[str, Value | None]) -> None:
    """Those that are None are left out."""
    if given := {name: value for name, value in sorted(values.items()) if value is not None}:
        properties = SubElement(parent, "properties")
        for name, value in given.items():
            if isinstance(value, str):
                add_element(properties, "property", name=name, value=value)
            else:
                kind, text = _TYPES[type(value)], str(value).lower()
                add_element(properties, "property", name=name, type=kind, value=text)
