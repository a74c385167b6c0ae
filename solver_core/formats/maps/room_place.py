"""Where a world file puts one of its maps."""

from pathlib import Path
from typing import NamedTuple

WORLD_PART = "world"
"""`SourceMap.part` of a joined world starts with this."""


class RoomPlace(NamedTuple):
    id: str
    x: int
    y: int
    """In pixels."""
    depth: int = 0


class WorldPlan(NamedTuple):
    name: str
    places: dict[tuple[Path, str], RoomPlace]
    """By the `path` and `part` of each room's `SourceMap`."""
    part: str = WORLD_PART
