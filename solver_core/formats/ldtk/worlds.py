"""Where an LDtk project puts its levels."""

from pathlib import Path

from msgspec import field

from solver_core.formats.ldtk.records import LdtkRecord
from solver_core.formats.maps.map_format import ImportContext
from solver_core.formats.maps.records import Count, Integer, validate
from solver_core.formats.maps.room_place import WORLD_PART, RoomPlace, WorldPlan
from solver_core.formats.maps.sources import Content


class _LevelPosition(LdtkRecord):
    uid: Integer
    px_wid: Count
    px_hei: Count
    world_x: Integer | None = None
    world_y: Integer | None = None
    world_depth: Integer = 0


class _WorldLevels(LdtkRecord):
    """One of `worlds`, or the project itself, which has the same keys."""

    identifier: str = ""
    iid: str = ""
    world_layout: str | None = None
    levels: list[_LevelPosition] = field(default_factory=list)
    worlds: "list[_WorldLevels]" = field(default_factory=list)


def ldtk_plans(path: Path, content: Content, _: ImportContext) -> list[WorldPlan]:
    project = validate(content, _WorldLevels)
    return [WorldPlan(path.stem, _places(path, project))] + [
        WorldPlan(it.identifier or path.stem, _places(path, it), f"{WORLD_PART}:{it.iid or index}")
        for index, it in enumerate(project.worlds)
    ]


def _places(path: Path, world: _WorldLevels) -> dict[tuple[Path, str], RoomPlace]:
    """In a linear layout only the order counts: positions are -1, or leave gaps for display."""
    places, left, top = {}, 0, 0
    for level in world.levels:
        x, y = level.world_x, level.world_y
        if world.world_layout == "LinearVertical":
            x, y = 0, top
        elif world.world_layout == "LinearHorizontal" or x is None or y is None:
            x, y = left, 0
        places[path, str(level.uid)] = RoomPlace(str(level.uid), x, y, level.world_depth)
        left, top = left + level.px_wid, top + level.px_hei
    return places
