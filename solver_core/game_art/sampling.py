"""Turns a cutout into pixels: blocky when enlarged, averaged when reduced, and with no seams."""

import math
import threading
from collections.abc import Hashable
from functools import cached_property

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray
from PIL import Image

from solver_core.formats.maps.artwork import NO_TINT, Cutout
from solver_core.formats.maps.transform import Point, Transform
from solver_core.game_art.images import DecodedImage
from solver_core.model import Rect

Pixels = NDArray[np.uint32]
"""Each element holds the bytes of red, green, blue and alpha. Alpha is not multiplied in."""
CellSize = tuple[int, int]

CACHE_BYTES = 64 << 20
_ENTRY_BYTES = 600
_LARGEST_CACHED = 64
"""In cells. A larger cutout is sampled only where it is seen."""
_FAINTEST = 24
"""An alpha below which nobody would notice the picture."""
_SLACK = 1e-4
_FARTHEST = 1 << 20

_cache: LRUCache[Hashable, Pixels] = LRUCache(CACHE_BYTES, lambda it: it.nbytes + _ENTRY_BYTES)
_lock = threading.Lock()


class Sampler:
    """Draws one cutout, whose place is `fraction` of a cell from the corner of cell (0, 0)."""

    def __init__(
        self, cutout: Cutout, image: DecodedImage | None, fraction: Point = (0, 0)
    ) -> None:
        self.cutout = cutout = cutout._replace(transform=cutout.transform.moved(*fraction))
        self.image = image
        """None if it is missing, and then nothing is drawn."""
        left, top, right, bottom = (min(max(it, -_FARTHEST), _FARTHEST) for it in cutout.bounds)
        x, y = math.floor(left + _SLACK), math.floor(top + _SLACK)
        self.cells = Rect(x, y, math.ceil(right - _SLACK) - x, math.ceil(bottom - _SLACK) - y)
        self.is_large = self.cells.width * self.cells.height > _LARGEST_CACHED
        self._key = image and image.key, cutout
        self.fingerprint = hash(repr(self._key))
        """The same for any sampler that draws the same. Python's own hash takes -1 for -2."""

    @cached_property
    def is_visible(self) -> bool:
        alpha = self._cropped()[..., 3]
        return bool(alpha.max(initial=0) * self.cutout.tint[3] >= _FAINTEST)

    @cached(_cache, lambda self, size: (self.fingerprint, size), _lock)
    def whole(self, size: CellSize) -> Pixels:
        """`by_cell` of all its cells."""
        return self.by_cell(self.cells, size)

    def by_cell(self, cells: Rect, size: CellSize) -> Pixels:
        """A picture of each cell, row by row."""
        pixels = self.pixels(cells, size).reshape(cells.height, size[1], cells.width, size[0])
        return pixels.swapaxes(1, 2).reshape(-1, size[1], size[0])

    def pixels(self, cells: Rect, size: CellSize) -> Pixels:
        cutout, shape = self.cutout, (cells.height * size[1], cells.width * size[0])
        xx, xy, yx, yy, dx, dy = _snapped(cutout, size)
        if not (determinant := xx * yy - xy * yx) or not self._cropped().size:
            return np.zeros(shape, np.uint32)
        x = (np.arange(shape[1]) + (cells.x * size[0] + 0.5 - dx))[None, :] / determinant
        y = (np.arange(shape[0]) + (cells.y * size[1] + 0.5 - dy))[:, None] / determinant
        # Without rotation one term is absent, so that these stay a single row and column.
        u, v = _mixed(yy, x, -yx, y), _mixed(-xy, x, xx, y)
        source = self._reduced(self._kept_size(math.hypot(xx, xy), math.hypot(yx, yy)))
        rows = _wrapped(v / cutout.crop.height, source.shape[0])
        columns = _wrapped(u / cutout.crop.width, source.shape[1])
        if xy or yx:
            pixels: Pixels = source[rows, columns]
        else:
            pixels = source.take(rows.ravel(), axis=0).take(columns.ravel(), axis=1)
        left, top, width, height = cutout.extent
        for inside in ((left <= u) & (u < left + width), (top <= v) & (v < top + height)):
            if not inside.all():
                pixels *= inside
        return pixels

    def _cropped(self) -> NDArray[np.uint8]:
        x, y, width, height = self.cutout.crop
        if not self.image or min(x, y) < 0:
            return np.zeros((0, 0, 4), np.uint8)
        return self.image.pixels[y : y + height, x : x + width]

    def _kept_size(self, across: float, down: float) -> CellSize:
        """How many pixels of the crop are worth keeping at these scales."""
        if self.is_large:  # Reducing it is slow, so nearby zooms share one size.
            across, down = (2.0 ** round(math.log2(it)) for it in (across, down))
        _, _, width, height = self.cutout.crop
        return max(round(width * min(across, 1)), 1), max(round(height * min(down, 1)), 1)

    @cached(
        _cache, lambda self, kept: (self._key[0], self.cutout.crop, self.cutout.tint, kept), _lock
    )
    def _reduced(self, kept: CellSize) -> Pixels:
        pixels, (_, _, width, height) = self._cropped(), self.cutout.crop
        if pixels.shape[:2] != (height, width):  # The image has shrunk since the map was saved.
            return np.zeros((1, 1), np.uint32)
        if kept != (width, height):
            step = max(min(width // kept[0], height // kept[1]) // 2, 1) if self.is_large else 1
            image = Image.fromarray(pixels[::step, ::step])
            pixels = np.asarray(image.resize(kept, Image.Resampling.BOX))
        if self.cutout.tint != NO_TINT:
            ramps = np.rint(np.outer(self.cutout.tint, np.arange(256))).astype(int)
            pixels = np.asarray(Image.fromarray(pixels).point(ramps.ravel().tolist()))
        return packed(pixels)


def packed(rgba: NDArray[np.uint8]) -> Pixels:
    return rgba.view(np.uint32)[..., 0]


def as_image(pixels: Pixels) -> Image.Image:
    """It shares the memory of `pixels`. Several pictures become one above the other."""
    width = pixels.shape[-1]
    return Image.fromarray(np.ascontiguousarray(pixels).view(np.uint8).reshape(-1, width, 4))


def _snapped(cutout: Cutout, size: CellSize) -> Transform:
    """To pixels. Upright edges fall between pixels, so that neighbours meet exactly."""
    xx, xy, yx, yy, dx, dy = exact = cutout.transform.scaled(*size)
    if max(abs(xy), abs(yx)) < 1e-9:
        exact = Transform(xx, 0, 0, yy, dx, dy)
    elif max(abs(xx), abs(yy)) < 1e-9:
        exact = Transform(0, xy, yx, 0, dx, dy)
    else:
        return exact
    x, y, width, height = cutout.extent
    ends = zip(exact.apply(x, y), exact.apply(x + width, y + height), strict=True)
    fits = []
    for start, end in ends:
        first, last = (math.floor(it + 0.5 + _SLACK) for it in (start, end))
        scale = (last - first) / (end - start) if first != last else 0
        fits.append((scale, first - start * scale))
    (across, left), (down, top) = fits
    return exact.scaled(across, down).moved(left, top)


def _mixed(
    a: float, x: NDArray[np.float64], b: float, y: NDArray[np.float64]
) -> NDArray[np.float64]:
    return a * x + b * y if a and b else a * x if a else b * y


def _wrapped(shares: NDArray[np.float64], length: int) -> NDArray[np.intp]:
    return np.floor(shares * length).astype(np.intp) % length
