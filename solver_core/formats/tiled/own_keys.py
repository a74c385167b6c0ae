"""The custom properties that hold Leapcount's own settings in a Tiled map."""

from typing import Any

from msgspec import Struct

from solver_core.formats.maps.records import Count, validate

# On the map
ID = "leapcount_id"
NAME = "leapcount_name"
ORDER = "leapcount_order"
CEILING = "leapcount_ceiling"
MOVES = "leapcount_moves"
CHARACTERS = "leapcount_characters"
# On a start
CHARACTER = "leapcount_character"
# On an enemy or a lift
PATROL_X, PATROL_Y = "patrol_x", "patrol_y"
SPEED = "tiles_per_second"
ROUTE = "route"
# On a portal
EXIT = "exit"
# On a spring's height
ROWS = "rows"
# On a checkpoint
NUMBER, KEYS = "number", "keys"


class MapSettings(Struct, rename=lambda field: f"leapcount_{field}"):
    id: str = ""
    name: str | None = None
    order: Count | None = None
    ceiling: bool = False
    moves: Count = 0
    characters: str | None = None
    """One id a line."""

    @classmethod
    def among(cls, properties: dict[str, Any]) -> "MapSettings":
        return validate(properties, cls)

    @property
    def level_fields(self) -> dict[str, Any]:
        meant_for = self.characters
        fields = {
            "ceiling": self.ceiling,
            "moves": self.moves or None,
            "characters": None if meant_for is None else tuple(meant_for.splitlines()),
        }
        return fields if self.name is None else fields | {"name": self.name}
