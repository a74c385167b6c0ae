"""Decodes the game's images, once for all the levels that use them."""

import threading
from dataclasses import dataclass
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from solver_core.formats.maps.artwork import Tint
from solver_core.formats.maps.image_files import opened_image
from solver_core.formats.maps.sources import Stamp, stamp_of

ImageKey = tuple[Path, Stamp, Tint | None]


@dataclass(frozen=True, eq=False)
class DecodedImage:
    key: ImageKey | None
    """It changes when the file does."""
    pixels: NDArray[np.uint8]
    """Rows of red, green, blue and alpha."""


WHITE = DecodedImage(None, np.full((1, 1, 4), 255, np.uint8))
_in_use: WeakValueDictionary[ImageKey, DecodedImage] = WeakValueDictionary()
_lock = threading.Lock()


def decoded(path: Path, transparent: Tint | None) -> DecodedImage:
    key = path, stamp_of(path), transparent
    with _lock:
        if not (image := _in_use.get(key)):
            with opened_image(path) as file:
                pixels = np.array(file.convert("RGBA"))
            if transparent:
                pixels[(pixels == np.rint(np.multiply(transparent, 255))).all(axis=2)] = 0
            image = _in_use[key] = DecodedImage(key, pixels)
    return image
