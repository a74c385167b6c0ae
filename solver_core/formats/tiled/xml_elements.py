"""Adds elements to the XML of a Tiled map."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement

from solver_core.formats.maps.properties import ObjectId

Value = str | float | bool
PROPERTY_TYPES = {ObjectId: "object", bool: "bool", int: "int", float: "float", str: "string"}


def xml_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def add_element(parent: Element, tag: str, **attributes: Value) -> Element:
    return SubElement(parent, tag, {key: xml_text(value) for key, value in attributes.items()})


def add_properties(parent: Element, values: Mapping[str, Value | None]) -> None:
    """Those that are None are left out."""
    if given := {name: value for name, value in sorted(values.items()) if value is not None}:
        properties = SubElement(parent, "properties")
        for name, value in given.items():
            kind = {} if isinstance(value, str) else {"type": PROPERTY_TYPES[type(value)]}
            add_element(properties, "property", name=name, **kind, value=value)
