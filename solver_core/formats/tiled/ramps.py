"""Finds the tiles whose pictures show a slope."""

from contextlib import suppress
from functools import cache

import numpy as np
from numpy.typing import NDArray

from solver_core.errors import FileError
from solver_core.formats.maps.artwork import SourceImage
from solver_core.formats.maps.image_files import ImageFiles, opened_image
from solver_core.formats.tiled.artwork import picture_of
from solver_core.formats.tiled.placement import FLIPPED_DIAGONALLY, FLIPPED_VERTICALLY
from solver_core.formats.tiled.tilesets import FoundTile

_LEAST_RISE, _ROUGHNESS = 0.2, 0.12
"""In heights of the tile."""
_LEAST_FILLED = 0.9
_SMALLEST = 4
"""In pixels."""


class RampFinder:
    """For one map. A tile whose image is missing or unreadable is no slope."""

    def __init__(self, images: ImageFiles) -> None:
        self._images, self._opaque = images, cache(_opaque)

    def is_ramp(self, tile: FoundTile, gid: int) -> bool:
        cutout = picture_of(tile, self._images)
        if not cutout.image or min(cutout.crop[:2]) < 0:
            return False
        x, y, width, height = cutout.crop
        pixels = self._opaque(cutout.image)[y : y + height, x : x + width]
        pixels = pixels.T if gid & FLIPPED_DIAGONALLY else pixels
        return _has_slanting_top(pixels[::-1] if gid & FLIPPED_VERTICALLY else pixels)


def _opaque(source: SourceImage) -> NDArray[np.bool_]:
    if source.path:
        with suppress(FileError), opened_image(source.path) as image:
            pixels = np.asarray(image.convert("RGBA"))
            opaque: NDArray[np.bool_] = pixels[..., 3] > 0
            if source.transparent:
                clear = np.round(np.multiply(source.transparent[:3], 255))
                opaque &= (pixels[..., :3] != clear).any(axis=2)
            return opaque
    return np.zeros((0, 0), np.bool_)


def _has_slanting_top(opaque: NDArray[np.bool_]) -> bool:
    """Whether it is filled up to a straight line from one side to the other."""
    height, width = opaque.shape
    if min(height, width) < _SMALLEST:
        return False
    tops = np.where(opaque.any(axis=0), opaque.argmax(axis=0), height)
    line = np.linspace(tops[0], tops[-1], width)
    return bool(
        abs(tops[0] - tops[-1]) >= _LEAST_RISE * height
        and np.abs(tops - line).max() <= _ROUGHNESS * height
        and opaque.sum() >= _LEAST_FILLED * (height - tops).sum()
    )
