"""Finds and opens the images that maps name."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from solver_core.errors import FileError
from solver_core.formats.maps.artwork import SourceImage, Tint
from solver_core.formats.maps.sources import SourceFiles

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_IMAGE_PIXELS = 8192 * 4096
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA")


@contextmanager
def opened_image(path: Path) -> Iterator["Image"]:
    """Only the header is read until pixels are asked for. Any damage is a `FileError`."""
    from PIL import Image, UnidentifiedImageError  # Most commands never need it.

    too_large = FileError(f"{path.name} has more than {MAX_IMAGE_PIXELS:,} pixels")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(path, formats=_FORMATS)
        with image:
            if image.width * image.height > MAX_IMAGE_PIXELS:
                raise too_large
            yield image
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise FileError(f"{path.name} is not a PNG, JPEG, GIF, BMP, WebP or TGA image") from None
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or "it is damaged"
        raise FileError(f"{path.name} cannot be read: {cause}") from None


class ImageFiles:
    """The images of one level, and why some cannot be used."""

    def __init__(self, sources: SourceFiles) -> None:
        self._sources = sources
        self._found: dict[tuple[Path, str], SourceImage] = {}
        self.notes: list[str] = []

    def find(self, owner: Path, name: str, transparent: Tint | None = None) -> SourceImage:
        if (owner, name) not in self._found:
            try:
                self._found[owner, name] = self._measured(owner, name)
            except FileError as error:
                self._found[owner, name] = SourceImage(None)
                self.notes.append(str(error))
        return self._found[owner, name]._replace(transparent=transparent)

    def _measured(self, owner: Path, name: str) -> SourceImage:
        if not name:
            raise FileError(f"{owner.name} has a tileset with no image file")
        if not (path := self._sources.locate(owner, name)):
            raise FileError(f"{name} is missing")
        with opened_image(path) as image:
            return SourceImage(path, image.size)
