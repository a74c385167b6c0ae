"""Works out how high a spring throws."""

import math
from collections.abc import Sequence

from solver_core.formats.importer.items import Item
from solver_core.formats.maps.draft import Draft
from solver_core.formats.maps.properties import FRAMES_A_SECOND, number_of
from solver_core.model import Character, Physics, Spring, Tile, limits

_DEFAULT, _HIGHEST = Spring((0, 0)).height, limits.MAX_SPRING_HEIGHT
HEIGHTS = "height jump_height bounce_height"
VELOCITIES = (
    "power force strength impulse velocity velocity_y dbval bval bounce bounce_velocity "
    "bounce_force jump_force jump_velocity jump_power launch launch_speed launch_velocity "
    "boost speed y"
)
_LIKELY, _USUAL = (0.5, 8), 1.7
"""A spring's velocity, in jumps' velocities."""


def set_spring_height(
    draft: Draft, item: Item, characters: Sequence[Character], cell_pixels: float
) -> None:
    height = item.settings.height or _height(draft, item, characters, cell_pixels)
    if height > _HIGHEST:
        draft.warn(f"springs were cut from {height} cells to {_HIGHEST}", item.label)
    if number_of(item.obj.properties, "x velocity_x"):
        draft.warn("a spring's sideways throw cannot be modelled", item.label)
    for cell in item.cells if height != _DEFAULT else ():
        if draft.tile(cell) == Tile.SPRING:
            item.add(draft, Spring(cell, min(max(height, 1), _HIGHEST)))


def _height(draft: Draft, item: Item, characters: Sequence[Character], cell_pixels: float) -> int:
    if item.is_letter or draft.is_exported:
        return _DEFAULT
    properties = item.obj.properties
    if length := number_of(properties, HEIGHTS):
        return math.floor(abs(length) / (cell_pixels if abs(length) > _HIGHEST else 1))
    velocity = abs(number_of(properties, VELOCITIES) or 0)
    physics = next((it.physics for it in characters if it.physics), None)
    if velocity and physics and (height := _apex(velocity, physics)):
        note = f"springs throw {height} cells, from their power of {velocity:g} and the gravity"
        draft.note(note, item.label)
        return height
    cause = "the file gives no power"
    if velocity:
        unit = "is in no known unit" if physics else "needs a character with physics"
        cause = f"their power of {velocity:g} {unit}"
    draft.warn(f"springs throw {_DEFAULT} cells, as {cause}; a mapping can set it", item.label)
    return _DEFAULT


def _apex(velocity: float, physics: Physics) -> int | None:
    """In whole cells. It is in the jump's unit, or else in the one that gives a usual throw."""
    jump, gravity = physics.launch
    other_time = 1 / physics.fps if physics.fps else FRAMES_A_SECOND
    units = (other_time, jump, physics.tile / (physics.fps or 1))
    others = sorted(
        (velocity * it for it in units), key=lambda it: abs(math.log(it / jump / _USUAL))
    )
    for it in (velocity, *others):
        if _LIKELY[0] <= it / jump <= _LIKELY[1]:
            return max(math.floor(it**2 / (2 * gravity) / physics.tile + 1e-9), 1)
    return None
