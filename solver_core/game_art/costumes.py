"""Lifts the pictures of enemies, lifts and the player out of the art, so that they can move."""

import math
from collections import defaultdict
from collections.abc import Hashable

import numpy as np
from numpy.typing import NDArray

from solver_core.formats.maps.meanings import ENEMIES, Meaning
from solver_core.game_art.collage import Collage, Flags
from solver_core.game_art.sampling import Sampler
from solver_core.game_art.source_items import MEANINGS
from solver_core.model import Cell, Enemy, Level, Mover, Rect
from solver_core.tile_art import enemy_sprite

Costume = list[tuple[Sampler, Cell]]
"""Pictures, each with its cell relative to the wearer's bottom left cell."""

_WORN_BY = {
    **dict.fromkeys((*ENEMIES, Meaning.MOVING_HAZARD), "enemies"),
    Meaning.MOVING_PLATFORM: "lifts",
}


class Costumes:
    def __init__(self, level: Level, collage: Collage, meanings: NDArray[np.uint8]) -> None:
        self.worn: Flags = np.zeros(len(meanings), bool)
        """For each placed cutout, whether it is part of a costume."""
        self.start: Costume = []
        self._level = level
        by_mover: defaultdict[Mover, Costume] = defaultdict(list)
        movers = {key: getattr(level, key) for key in ("enemies", "lifts")}
        boxes = {key: _boxes(found) for key, found in movers.items()}
        wanted = [MEANINGS.index(it) for it in (*_WORN_BY, Meaning.START)]
        for owner in np.flatnonzero(np.isin(meanings, wanted)).tolist():
            sampler, (x, y) = collage.samplers[collage.kinds[owner]], collage.homes[owner].tolist()
            block, key = (
                Rect(*collage.blocks[owner].tolist()),
                _WORN_BY.get(MEANINGS[meanings[owner]]),
            )
            if sampler.is_large or not sampler.is_visible:
                continue
            if key is None and level.start and block.covers(level.start):
                self.start.append((sampler, (x - level.start[0], y - level.start[1])))
                self.worn[owner] = True
            elif key and (index := _wearer(boxes[key], block, (x, y))) is not None:
                mover = movers[key][index]
                # An enemy that is placed in the air falls to the floor.
                fall = (
                    0
                    if mover.at[1] - mover.height < block.y + block.height - 1
                    else mover.at[1] - y
                )
                part = sampler, (x - mover.at[0], y + fall - mover.at[1])
                if not (fall and by_mover[mover]):
                    by_mover[mover].append(part)
                    self.worn[owner] = True
        self._by_place = {(_look(level, it), it.at): worn for it, worn in by_mover.items()}
        self._by_look = {look: worn for (look, _), worn in reversed(self._by_place.items())}
        self._plain = {(_look(level, it), it.at) for found in movers.values() for it in found}

    def of(self, level: Level, mover: Mover, shift: Cell) -> Costume:
        """A mover that was added here looks like the first of its kind. Empty if there is none."""
        look = _look(level, mover)
        place = look, (mover.at[0] - shift[0], mover.at[1] - shift[1])
        return (
            self._by_place.get(place, []) if place in self._plain else self._by_look.get(look, [])
        )


def _look(level: Level, mover: Mover) -> Hashable:
    return mover.size, isinstance(mover, Enemy) and enemy_sprite(level, mover)


def _boxes(movers: tuple[Mover, ...]) -> NDArray[np.intp]:
    return np.array([it.block_at(it.at) for it in movers], np.intp).reshape(-1, 4)


def _wearer(boxes: NDArray[np.intp], block: Rect, home: Cell) -> int | None:
    """The nearest of the movers that begin at the picture, or straight below it."""
    x, y, width, height = boxes.T
    fits = (x < block.x + block.width) & (block.x < x + width) & (block.y < y + height)
    across = np.maximum(np.maximum(x - home[0], home[0] + 1 - x - width), 0)
    down = np.maximum(np.maximum(y - home[1], home[1] + 1 - y - height), 0)
    return int(np.where(fits, across + down, math.inf).argmin()) if fits.any() else None
