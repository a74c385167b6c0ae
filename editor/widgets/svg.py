"""Draws the SVG files under `resources/`, on any thread."""

from functools import cache, lru_cache

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from solver_core.runtime.folders import resource


def blank_image(width: int, height: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


def draw_svg(painter: QPainter, name: str, box: QRectF, colour: str = "#000000") -> None:
    """Draw `resources/NAME.svg` into `box`, with `colour` as its `currentColor`."""
    # A renderer is a QObject, so none is kept: it must die on the thread that made it.
    source = _source(name).replace(b"currentColor", colour.encode())
    QSvgRenderer(QByteArray(source)).render(painter, box)


@lru_cache(maxsize=256)
def svg_image(
    name: str, width: int, height: int, colour: str = "#000000", *, mirror: bool = False
) -> QImage:
    """`draw_svg` into a cached image. The image is shared, so do not paint on it."""
    image = blank_image(width, height)
    with QPainter(image) as painter:
        if mirror:
            painter.translate(width, 0)
            painter.scale(-1, 1)
        draw_svg(painter, name, QRectF(image.rect()), colour)
    return image


@cache
def _source(name: str) -> bytes:
    return resource(f"{name}.svg").read_bytes()
