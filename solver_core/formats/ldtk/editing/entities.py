"""Changes LDtk's entities, with the copies of their values that LDtk keeps for games."""

from collections.abc import Mapping, Sequence
from typing import Any

from solver_core.formats.maps.editable import tidy
from solver_core.formats.maps.records import Json
from solver_core.formats.maps.shapes import nearest
from solver_core.formats.maps.transform import Point
from solver_core.formats.maps.vocabulary import snake_case

_EDITOR_TYPES = {bool: "V_Bool", int: "V_Int", float: "V_Float", str: "V_String"}
_ZEROS = {"Int": 0, "Float": 0, "Bool": False, "Color": "#000000"}


def place(entity: Json, px: Point, level: Json, grid: int) -> None:
    entity["px"] = [round(it) for it in px]
    if "__grid" in entity:  # A pivot on the far edge still belongs to the cell before it.
        pivot = entity.get("__pivot", (0, 0))
        entity["__grid"] = [
            (it - (side == 1)) // grid for it, side in zip(entity["px"], pivot, strict=True)
        ]
    for axis, value in zip("XY", entity["px"], strict=True):
        if entity.get(f"__world{axis}") is not None:
            entity[f"__world{axis}"] = level.get(f"world{axis}", 0) + value


def set_way(entity: Json, way: Sequence[Point], grid: int) -> None:
    """In pixels, from where the entity is. A point field takes one stop, and an array the rest."""
    pivot = entity.get("__pivot", (0, 0))
    left = [
        {
            key: nearest((entity["px"][axis] + stop[axis] - way[0][axis]) / grid - pivot[axis])
            for axis, key in enumerate(("cx", "cy"))
        }
        for stop in way[1:]
    ]
    for field in entity.get("fieldInstances", ()):
        if field.get("__type") == "Point":
            _set(field, left.pop(0) if left else None)
        elif field.get("__type") == "Array<Point>":
            _set(field, left)
            left = []


def set_fields(entity: Json, values: Mapping[str, Any]) -> None:
    for field in entity.get("fieldInstances", ()):
        if (name := snake_case(field["__identifier"])) in values:
            value = values[name]
            _set(field, round(value) if field.get("__type") == "Int" else value)


def clear_links(entity: Json, iids: Sequence[str] | None = None) -> None:
    """Empty the fields that refer to these entities, or to any."""
    for field in entity.get("fieldInstances", ()):
        if "EntityRef" in field.get("__type", "") and (value := field.get("__value")):
            links = value if isinstance(value, list) else [value]
            kept = [it for it in links if it and iids is not None and it["entityIid"] not in iids]
            if kept != links:
                _set(field, kept if isinstance(value, list) else None)


def _set(field: Json, value: Any) -> None:
    """Games read `__value`, and LDtk reads `realEditorValues`."""
    if field.get("__value") != value:
        field["__value"] = value
        if "realEditorValues" in field:
            values = value if isinstance(value, list) else [] if value is None else [value]
            field["realEditorValues"] = [
                _editor_value(it, field.get("__type", "")) for it in values
            ]


def _editor_value(value: Any, type_name: str) -> Json:
    if isinstance(value, dict):
        value = value.get("entityIid") or f"{value['cx']},{value['cy']}"
    kind = "V_Float" if "Float" in type_name else _EDITOR_TYPES[type(value)]
    return {"id": kind, "params": [value]}


def blank_entity(definition: Json, version: list[int]) -> Json:
    """As LDtk places one, with every field at its default."""
    is_old = version < [1]
    pivot = [definition.get("pivotX", 0), definition.get("pivotY", 0)]
    size = {key: definition.get(key, 0) for key in ("width", "height")}
    newer = {
        "__tags": definition.get("tags", []),
        "__smartColor": definition.get("color"),
        "iid": "",
    }
    return {
        "__identifier": definition["identifier"],
        "__grid": [0, 0],
        "__pivot": pivot,
        "__tile": None if is_old else definition.get("tileRect"),
        **({} if is_old else newer),
        **size,
        "defUid": definition["uid"],
        "px": [tidy(side * it) for side, it in zip(pivot, size.values(), strict=True)],
        "fieldInstances": [_blank_field(it, is_old) for it in definition.get("fieldDefs", ())],
        **({"__worldX": 0, "__worldY": 0} if version >= [1, 3, 4] else {}),
    }


def _blank_field(definition: Json, is_old: bool) -> Json:
    kind = definition.get("__type", "")
    value = (
        []
        if definition.get("isArray")
        else None
        if definition.get("canBeNull")
        else _ZEROS.get(kind)
    )
    if value != [] and (default := definition.get("defaultOverride")):
        [value] = default["params"]
        value = f"#{value:06X}" if kind == "Color" else value
    return {
        "__identifier": definition["identifier"],
        "__type": kind,
        "__value": value,
        **({} if is_old else {"__tile": None}),
        "defUid": definition["uid"],
        "realEditorValues": [],
    }


def updated_contents(
    contents: Sequence[Json],
    changed: Mapping[str, tuple[Json, Json] | None],
    defs: Mapping[int, Json],
) -> list[Json]:
    """A project's table of contents, given each changed entity and its iids, or None if removed."""
    tables = []
    for table in contents:
        own = {
            iid: it
            for iid, it in changed.items()
            if it and it[0]["__identifier"] == table["identifier"]
        }
        gone = changed.keys() - own.keys()
        table = dict(table)
        if table.get("instances") or "instancesData" not in table:
            links = {it["entityIid"]: it for it in table.get("instances", ())}
            links |= {iid: iids for iid, (_, iids) in own.items()}
            table["instances"] = [it for iid, it in links.items() if iid not in gone]
        if "instancesData" in table:
            rows = {it["iids"]["entityIid"]: it for it in table["instancesData"]}
            rows |= {iid: _contents_row(*it, defs) for iid, it in own.items()}
            table["instancesData"] = [it for iid, it in rows.items() if iid not in gone]
        tables.append(table)
    return tables


def _contents_row(entity: Json, iids: Json, defs: Mapping[int, Json]) -> Json:
    listed = defs.get(entity.get("defUid", -1), {}).get("fieldDefs", ())
    names = {it["identifier"] for it in listed if it.get("exportToToc")}
    fields = (it for it in entity.get("fieldInstances", ()) if it["__identifier"] in names)
    x, y = (entity.get(f"__world{axis}") for axis in "XY")
    return {
        "iids": iids,
        "worldX": entity["px"][0] if x is None else x,
        "worldY": entity["px"][1] if y is None else y,
        "widPx": entity.get("width"),
        "heiPx": entity.get("height"),
        "fields": {it["__identifier"]: it.get("__value") for it in fields},
    }
