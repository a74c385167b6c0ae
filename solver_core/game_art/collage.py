"""Everything that a source draws, cut along the cells so that any block can be drawn quickly."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from solver_core.formats.maps.artwork import CutoutLayer, SourceImage
from solver_core.formats.maps.records import MAX_LAYER_CELLS
from solver_core.game_art.images import DecodedImage
from solver_core.game_art.sampling import CellSize, Pixels, Sampler, as_image, packed
from solver_core.model import Rect, limits
from solver_core.model.editing.shapes import overlap
from solver_core.runtime.job import Job

MAX_PIECES = 4_000_000
_STEPS = 1024
"""Places are rounded to this fraction of a cell, so that tiles on one grid share their pictures."""

Numbers = NDArray[np.intp]
Flags = NDArray[np.bool_]


class Pieces(NamedTuple):
    """The parts of placed cutouts that lie in single cells."""

    x: Numbers
    y: Numbers
    owner: Numbers
    """The number of the placed cutout. Higher ones are in front."""

    def where(self, kept: Flags | Numbers) -> Self:
        return type(self)(self.x[kept], self.y[kept], self.owner[kept])


class Collage:
    """Its arrays are indexed by the number of a placed cutout, counting through all layers."""

    def __init__(
        self,
        layers: Sequence[CutoutLayer],
        images: Mapping[SourceImage | None, DecodedImage],
        area: Rect,
        job: Job,
    ) -> None:
        self.area = area
        self.samplers: list[Sampler] = []
        homes, kinds = [np.zeros((0, 2), np.intp)], [np.zeros(0, np.intp)]
        for layer in layers:
            home, steps = np.divmod(np.rint(layer.places * _STEPS).astype(np.intp), _STEPS)
            codes = (layer.which * _STEPS + steps[:, 0]) * _STEPS + steps[:, 1]
            _, firsts, kind = np.unique(codes, return_index=True, return_inverse=True)
            homes.append(home)
            kinds.append(kind + len(self.samplers))
            for index, (x, y) in zip(layer.which[firsts], steps[firsts].tolist(), strict=True):
                job.check()
                cutout = layer.cutouts[index]
                fraction = x / _STEPS, y / _STEPS
                self.samplers.append(Sampler(cutout, images.get(cutout.image), fraction))
        self.homes, self.kinds = np.concatenate(homes), np.concatenate(kinds)
        """The cell that holds its place, and its index in `samplers`."""
        self.blocks = np.array([it.cells for it in self.samplers], np.intp).reshape(-1, 4)[
            self.kinds
        ]
        self.blocks[:, :2] += self.homes
        self.fingerprints = np.array([it.fingerprint for it in self.samplers], np.int64)
        self._is_large = self.each([it.is_large for it in self.samplers])
        self._large = np.flatnonzero(self._is_large)
        small = np.flatnonzero(~self._is_large)
        counts = self._clipped(np.arange(len(self.kinds)), area)[1].prod(axis=1)
        limits.require_at_most(int(counts[small].sum()), MAX_PIECES, "parts of pictures in a level")
        limits.require_at_most(
            int(counts[self._large].sum()), MAX_LAYER_CELLS, "cells under large pictures"
        )
        x, y, owner = self._cut(small, area)
        order = np.argsort(cells := y * area.width + x, kind="stable")
        self._cells, self._owners = cells[order].astype(np.int32), owner[order].astype(np.int32)

    @property
    def nbytes(self) -> int:
        arrays = self.homes, self.kinds, self.blocks, self._cells, self._owners
        return sum(it.nbytes for it in arrays) + 1000 * len(self.samplers)

    def each(self, by_sampler: Sequence[bool]) -> Flags:
        return np.array(by_sampler, bool)[self.kinds]

    def pieces_at(self, x: Numbers, y: Numbers) -> Pieces:
        """Those in these cells of the area, leaving out large cutouts."""
        cells = y * self.area.width + x
        return self._between(cells, cells + 1)

    def pieces_in(self, block: Rect) -> Pieces:
        """For a block inside the area, by row and then from back to front."""
        starts = np.arange(block.y, block.y + block.height) * self.area.width + block.x
        small = self._between(starts, starts + block.width)
        if not len(self._large):
            return small
        both = Pieces(*map(np.concatenate, zip(small, self._cut(self._large, block), strict=True)))
        return both.where(np.lexsort((both.owner, both.x, both.y)))

    def draw(self, pieces: Pieces, block: Rect, size: CellSize) -> Pixels:
        """A picture of each cell of `block`, from some of its `pieces_in`."""
        cells = np.zeros((block.height * block.width, size[1], size[0]), np.uint32)
        if len(pieces.owner):
            atlas, pictures = self._atlas(pieces, block, size)
            targets = (pieces.y - block.y) * block.width + pieces.x - block.x
            depths = np.arange(len(targets)) - targets.searchsorted(targets)
            for depth in range(depths.max() + 1):
                at, above = targets[depths == depth], atlas[pictures[depths == depth]]
                cells[at] = _blended(cells[at], above) if depth else above
        return cells.reshape(block.height, block.width, size[1], size[0])

    def _atlas(self, pieces: Pieces, block: Rect, size: CellSize) -> tuple[Pixels, Numbers]:
        """The pictures that the pieces need, and the index of each piece's picture."""
        owner, large = pieces.owner, self._is_large[pieces.owner]
        # Small cutouts of one kind share their pictures. A large one has its own, for this block.
        groups = np.where(large, -1 - owner, self.kinds[owner])
        _, firsts, group = np.unique(groups, return_index=True, return_inverse=True)
        frames, sheets = self.blocks[owner], []
        for first in firsts.tolist():
            sampler = self.samplers[self.kinds[owner[first]]]
            if sampler.is_large:
                seen = overlap(Rect(*frames[first].tolist()), block) or block
                frames[owner == owner[first]] = seen
                x, y = self.homes[owner[first]].tolist()
                sheets.append(sampler.by_cell(seen._replace(x=seen.x - x, y=seen.y - y), size))
            else:
                sheets.append(sampler.whole(size))
        starts = np.cumsum([0, *map(len, sheets)])
        within = (pieces.y - frames[:, 1]) * frames[:, 2] + pieces.x - frames[:, 0]
        return np.concatenate(sheets), starts[group] + within

    def _between(self, starts: Numbers, ends: Numbers) -> Pieces:
        firsts, lasts = (self._cells.searchsorted(it.astype(np.int32)) for it in (starts, ends))
        run, within = _runs(lasts - firsts)
        y, x = np.divmod(self._cells[firsts[run] + within].astype(np.intp), self.area.width)
        return Pieces(x, y, self._owners[firsts[run] + within].astype(np.intp))

    def _clipped(self, owners: Numbers, block: Rect) -> tuple[Numbers, Numbers]:
        """The corner and the size of what lies in the block."""
        corners, sizes = self.blocks[owners, :2], self.blocks[owners, 2:]
        first = np.maximum(corners, block[:2])
        return first, np.maximum(
            np.minimum(corners + sizes, np.add(block[:2], block[2:])) - first, 0
        )

    def _cut(self, owners: Numbers, block: Rect) -> Pieces:
        first, sizes = self._clipped(owners, block)
        run, within = _runs(sizes.prod(axis=1))
        down, across = np.divmod(within, sizes[run, 0])
        return Pieces(first[run, 0] + across, first[run, 1] + down, owners[run])


def _runs(lengths: Numbers) -> tuple[Numbers, Numbers]:
    """For runs laid end to end: each element's run, and its position in it."""
    run = np.arange(len(lengths)).repeat(lengths)
    return run, np.arange(len(run)) - (lengths.cumsum() - lengths)[run]


def _blended(below: Pixels, above: Pixels) -> Pixels:
    image = Image.alpha_composite(as_image(below), as_image(above))
    return packed(np.asarray(image)).reshape(below.shape)
