"""The parts of LDtk's JSON that an import needs. What old versions lack has a default."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from solver_core.formats.maps.records import Count, Integer, Pixels, Size

Ratio = Annotated[float, Meta(ge=-100, le=100)]


class LdtkRecord(Struct, rename="camel"):
    pass


class ValueDef(LdtkRecord):
    value: Count | None = None
    """Absent before 0.8, when the position in the list was the value."""
    identifier: str | None = None
    group_uid: Integer = 0


class ValueGroup(LdtkRecord):
    uid: Integer
    identifier: str | None = None


class LayerDef(LdtkRecord):
    uid: Integer
    int_grid_values: list[ValueDef] = []
    int_grid_values_groups: list[ValueGroup] = []
    parallax_factor_x: Pixels = 0
    parallax_factor_y: Pixels = 0
    tile_pivot_x: Ratio = 0
    tile_pivot_y: Ratio = 0


class EntityDef(LdtkRecord):
    uid: Integer
    tile_opacity: Ratio = 1
    tile_render_mode: str | None = None
    nine_slice_borders: list[Count] = []
    """Top, right, bottom and left."""
    width: Pixels = 0
    height: Pixels = 0
    pivot_x: Ratio = 0
    pivot_y: Ratio = 0
    resizable_x: bool = False
    resizable_y: bool = False
    tags: list[str] = []


class EnumTag(LdtkRecord):
    enum_value_id: str
    tile_ids: list[Count] = []


class CustomData(LdtkRecord):
    tile_id: Count
    data: str = ""


class TilesetDef(LdtkRecord):
    uid: Integer
    identifier: str = ""
    rel_path: str | None = None
    embed_atlas: str | None = None
    tile_grid_size: Count = 0
    spacing: Count = 0
    padding: Count = 0
    enum_tags: list[EnumTag] = []
    custom_data: list[CustomData] = []


class Defs(LdtkRecord):
    layers: list[LayerDef] = []
    entities: list[EntityDef] = []
    tilesets: list[TilesetDef] = []


class LdtkField(LdtkRecord):
    identifier: str = field(name="__identifier")
    type: str = field(name="__type", default="")
    value: Any = field(name="__value", default=None)


class GridPoint(LdtkRecord):
    cx: Integer
    cy: Integer


class TileRect(LdtkRecord):
    tileset_uid: Integer | None = None
    x: Integer = 0
    y: Integer = 0
    w: Integer = 0
    h: Integer = 0
    src_rect: tuple[Integer, Integer, Integer, Integer] | None = None
    """The same four, before 1.0."""

    @property
    def rect(self) -> tuple[int, int, int, int]:
        return self.src_rect or (self.x, self.y, self.w, self.h)


class LdtkEntity(LdtkRecord):
    identifier: str = field(name="__identifier")
    px: tuple[Pixels, Pixels]
    iid: str = ""
    def_uid: Integer = -1
    pivot: tuple[Ratio, Ratio] | None = field(name="__pivot", default=None)
    width: Pixels | None = None
    height: Pixels | None = None
    tile: TileRect | None = field(name="__tile", default=None)
    field_instances: list[LdtkField] = []


class LdtkTile(LdtkRecord):
    px: tuple[Integer, Integer]
    src: tuple[Integer, Integer] | None = None
    """Its corner in the tileset's image."""
    a: Ratio = 1
    """Its opacity."""
    t: Count = 0
    f: Count = 0
    """Bit 0 flips it horizontally, and bit 1 vertically."""


class OldCell(LdtkRecord):
    coord_id: Count
    v: Integer
    """From 0, where today's values start at 1."""


class LdtkLayer(LdtkRecord):
    identifier: str = field(name="__identifier")
    type: str = field(name="__type")
    columns: Count = field(name="__cWid")
    rows: Count = field(name="__cHei")
    grid_size: Size = field(name="__gridSize")
    offset_x: Integer = field(name="__pxTotalOffsetX", default=0)
    offset_y: Integer = field(name="__pxTotalOffsetY", default=0)
    tileset_uid: Integer | None = field(name="__tilesetDefUid", default=None)
    layer_def_uid: Integer = -1
    visible: bool | None = None
    opacity: Ratio = field(name="__opacity", default=1)
    int_grid_csv: list[Count] | None = None
    int_grid: list[OldCell] | None = None
    grid_tiles: list[LdtkTile] = []
    auto_layer_tiles: list[LdtkTile] = []
    entity_instances: list[LdtkEntity] = []


class BackgroundPosition(LdtkRecord):
    crop_rect: tuple[Pixels, Pixels, Pixels, Pixels]
    scale: tuple[Pixels, Pixels]
    top_left_px: tuple[Pixels, Pixels]


class LdtkLevel(LdtkRecord):
    identifier: str
    uid: Integer
    px_wid: Count
    px_hei: Count
    bg_colour: str | None = field(name="__bgColor", default=None)
    bg_rel_path: str | None = None
    bg_pos: str | None = None
    bg_position: BackgroundPosition | None = field(name="__bgPos", default=None)
    bg_pivot_x: Ratio = 0.5
    bg_pivot_y: Ratio = 0.5
    external_rel_path: str | None = None
    layer_instances: list[LdtkLayer] | None = None
    """From front to back. None when they are in the external file."""


class LdtkWorld(LdtkRecord):
    levels: list[LdtkLevel] = []


class Project(LdtkRecord):
    defs: Defs
    default_grid_size: Size = 16
    levels: list[LdtkLevel] = []
    worlds: list[LdtkWorld] = []
