"""What a map's own editor draws: parts of images, placed on layers. It holds no pixels."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.formats.maps.meanings import MappingKey
from solver_core.formats.maps.shapes import Shape
from solver_core.formats.maps.transform import Point, Transform
from solver_core.model import Rect

Tint = tuple[float, float, float, float]
"""Red, green, blue and alpha from 0 to 1, by which each pixel is multiplied."""
NO_TINT: Tint = (1, 1, 1, 1)

_COLOUR = re.compile("#?([0-9a-f]{2})?([0-9a-f]{6})", re.IGNORECASE)


class SourceImage(NamedTuple):
    path: Path | None
    """None if it is missing or unreadable."""
    size: tuple[int, int] = (0, 0)
    transparent: Tint | None = None
    """The colour that stands for nothing."""


class Cutout(NamedTuple):
    """A part of an image, as it is drawn around a place."""

    image: SourceImage | None
    """None for a plain colour, which is `tint`."""
    crop: Rect
    transform: Transform
    """From the pixels of `crop` to cells, measured from the place."""
    tint: Tint = NO_TINT
    window: tuple[float, float, float, float] | None = None
    """The x, y, width and height that are drawn, if not just `crop`, which repeats to fill them."""

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom, in cells from the place."""
        return Shape.box(*self.extent).transformed(self.transform).bounds

    @property
    def extent(self) -> tuple[float, float, float, float]:
        return self.window or (0, 0, self.crop.width, self.crop.height)


@dataclass(frozen=True, slots=True)
class CutoutLayer:
    key: MappingKey | None
    """The `MapLayer` that it is the picture of."""
    cutouts: list[Cutout]
    which: NDArray[np.intp]
    """An index into `cutouts` for each thing that is drawn, from back to front."""
    places: NDArray[np.float64]
    """For each, the middle of its cell or of its object, in cells."""
    of_objects: bool = False

    @classmethod
    def of(
        cls,
        key: MappingKey | None,
        placed: Iterable[tuple[Cutout, Point]],
        of_objects: bool = False,
    ) -> "CutoutLayer":
        numbers: dict[Cutout, int] = {}
        rows = [(numbers.setdefault(cutout, len(numbers)), *place) for cutout, place in placed]
        table = np.array(rows, np.float64).reshape(-1, 3)
        return cls(key, list(numbers), table[:, 0].astype(np.intp), table[:, 1:], of_objects)

    def moved(self, shift: Point, scale: Point = (1, 1)) -> "CutoutLayer":
        """Scaled, and then shifted."""
        cutouts = [it._replace(transform=it.transform.scaled(*scale)) for it in self.cutouts]
        return replace(self, cutouts=cutouts, places=self.places * scale + shift)


@dataclass(slots=True)
class Artwork:
    """In the cells of its `SourceMap`."""

    layers: list[CutoutLayer] = field(default_factory=list)
    """From back to front. Hidden layers are left out."""
    background: Tint | None = None


def parse_colour(text: str | None) -> Tint | None:
    """From #RRGGBB or #AARRGGBB. None for anything else, which the editors ignore too."""
    if not (match := _COLOUR.fullmatch((text or "").strip())):
        return None
    red, green, blue, alpha = (it / 255 for it in bytes.fromhex(match[2] + (match[1] or "ff")))
    return red, green, blue, alpha


def multiplied(*tints: Tint | None, opacity: float = 1) -> Tint:
    opaque = (1, 1, 1, min(max(opacity, 0), 1))
    red, green, blue, alpha = np.prod([opaque, *filter(None, tints)], axis=0).tolist()
    return red, green, blue, alpha
