"""The parts of Tiled's JSON format that an import needs."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from solver_core.formats.maps.records import Count, Integer, Pixels, Size

Gid = Annotated[int, Meta(ge=-(2**31), lt=2**32)]
"""Some tools write flipped tiles as negative numbers."""
TileData = str | list[Gid]


class Property(Struct):
    name: str
    value: Any = ""
    """For a class, the members that differ from its defaults."""
    propertytype: str = ""
    """The name of its class or enum."""
    type: str = ""


class WithProperties(Struct, kw_only=True):
    class_: str = field(default="", name="class")
    properties: list[Property] | dict[str, Any] | None = None
    """A dictionary before Tiled 1.2."""

    @property
    def listed(self) -> list[Property]:
        if isinstance(self.properties, dict):
            return [Property(*item) for item in self.properties.items()]
        return self.properties or []


class Typed(WithProperties):
    """Tiled 1.9 wrote `class` where the versions before and after it write `type`."""

    type: str = ""

    @property
    def class_name(self) -> str:
        return self.type or self.class_


class Vertex(Struct):
    x: Pixels = 0
    y: Pixels = 0


class TiledObject(Typed):
    """A field that is None may come from the template."""

    id: Integer = 0
    x: Pixels = 0
    y: Pixels = 0
    template: str = ""
    name: str | None = None
    gid: Gid | None = None
    width: Pixels | None = None
    height: Pixels | None = None
    rotation: Pixels | None = None
    ellipse: bool | None = None
    polygon: list[Vertex] | None = None
    polyline: list[Vertex] | None = None
    text: Any = None
    visible: bool | None = None
    opacity: Pixels | None = None


class TiledChunk(Struct):
    x: Integer
    y: Integer
    width: Count
    height: Count
    data: TileData


class TiledLayer(WithProperties):
    type: str = "objectgroup"
    name: str = ""
    width: Count | None = None
    height: Count | None = None
    x: Pixels = 0
    y: Pixels = 0
    """With `x`, an offset in tiles that old versions wrote."""
    offsetx: Pixels = 0
    offsety: Pixels = 0
    parallaxx: Pixels = 1
    parallaxy: Pixels = 1
    encoding: str = ""
    compression: str = ""
    data: TileData | None = None
    chunks: list[TiledChunk] | None = None
    objects: list[TiledObject] = []
    layers: list["TiledLayer"] = []
    visible: bool | None = None
    opacity: Pixels | None = None
    tintcolor: str | None = None
    draworder: str | None = None
    image: str | None = None
    transparentcolor: str | None = None
    repeatx: bool | None = None
    repeaty: bool | None = None


class AnimationFrame(Struct):
    tileid: Count = 0


class TiledTile(Typed):
    id: Count = 0
    image: str = ""
    imagewidth: Count = 0
    imageheight: Count = 0
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0
    """With `x`, `y` and `width`, the part of its image that it uses."""
    animation: list[AnimationFrame] | None = None
    objectgroup: TiledLayer | None = None
    terrain: Any = None
    """Before Tiled 1.5. As with `wangsets`, only write-back reads it."""


class Tileset(WithProperties):
    firstgid: Size = 1
    source: str = ""
    name: str = ""
    tilewidth: Count = 0
    tileheight: Count = 0
    tilecount: Count = 0
    image: str = ""
    imagewidth: Count = 0
    imageheight: Count = 0
    transparentcolor: str | None = None
    margin: Integer | None = None
    spacing: Count | None = None
    objectalignment: str = ""
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    tileoffset: Vertex = field(default_factory=Vertex)
    tiles: list[TiledTile] | dict[int, TiledTile] = []
    tileproperties: dict[int, dict[str, Any]] = {}
    """Before Tiled 1.2, as is a dictionary of `tiles`."""
    wangsets: Any = None

    @property
    def by_id(self) -> dict[int, TiledTile]:
        return self.tiles if isinstance(self.tiles, dict) else {it.id: it for it in self.tiles}


class Template(Struct):
    object: TiledObject
    tileset: Tileset | None = None


class TiledMap(WithProperties):
    tilewidth: Size
    tileheight: Size
    layers: list[TiledLayer]
    width: Count = 0
    height: Count = 0
    infinite: bool = False
    orientation: str = "orthogonal"
    renderorder: str | None = None
    backgroundcolor: str | None = None
    tilesets: list[Tileset] = []


class WorldMap(Struct, rename="camel"):
    file_name: str
    x: Integer = 0
    y: Integer = 0


class WorldPattern(Struct, rename="camel"):
    regexp: str
    multiplier_x: Integer = 1
    multiplier_y: Integer = 1
    offset_x: Integer = 0
    offset_y: Integer = 0


class TiledWorld(Struct):
    maps: list[WorldMap] = []
    patterns: list[WorldPattern] = []


class ClassMember(Property, rename={"propertytype": "propertyType"}):
    propertytype: str = ""


class PropertyType(Struct, rename="camel"):
    """A class, which has members, or an enum, which has values."""

    name: str
    members: list[ClassMember] = []
    values: list[str] = []
    values_as_flags: bool = False


class TiledProject(Struct, rename="camel"):
    property_types: list[PropertyType] = []
