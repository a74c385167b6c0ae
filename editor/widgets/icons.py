"""Icons that take their colour from the theme each time they are drawn."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QIconEngine, QPainter, QPalette, QPixmap

from editor.widgets.svg import svg_image


def icon(name: str, colour: QColor | None = None) -> QIcon:
    """`resources/icons/NAME.svg` in the theme's text colour, or fixed in `colour`."""
    return QIcon(_TintedIcon(name, colour))


def app_icon() -> QIcon:
    result = QIcon()
    for side in (16, 32, 64, 256):
        result.addPixmap(QPixmap.fromImage(svg_image("icons/app", side, side)))
    return result


class _TintedIcon(QIconEngine):
    def __init__(self, name: str, colour: QColor | None) -> None:
        super().__init__()
        self._name = name
        self._colour = colour

    def clone(self) -> QIconEngine:
        return _TintedIcon(self._name, self._colour)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        side = max(min(size.width(), size.height()), 1)
        return QPixmap.fromImage(svg_image(f"icons/{self._name}", side, side, self._tint(mode)))

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        side = min(rect.width(), rect.height())
        square = QRect(0, 0, side, side)
        square.moveCenter(rect.center())
        pixels = square.size() * painter.device().devicePixelRatioF()
        painter.drawPixmap(square, self.pixmap(pixels, mode, state))

    def _tint(self, mode: QIcon.Mode) -> str:
        palette = QGuiApplication.palette()
        if mode == QIcon.Mode.Disabled:
            return palette.color(QPalette.ColorGroup.Disabled, QPalette.ColorRole.Text).name()
        return (self._colour or palette.color(QPalette.ColorRole.Text)).name()
